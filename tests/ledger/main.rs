//! The loss ledger, the split between luck and error, and endings, against plain search.

mod balance;
#[path = "../support/cases.rs"]
mod cases;
mod causes;
mod command;
mod orders;
#[path = "../support/plain_search.rs"]
mod plain_search;
