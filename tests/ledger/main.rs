//! The loss ledger, the split between luck and error, and endings, against plain search.

mod balance;
#[path = "../support/cases.rs"]
mod cases;
mod causes;
mod command;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../support/command.rs"]
mod folder;
#[cfg(unix)]
mod mishaps;
mod orders;
#[path = "../support/plain_search.rs"]
mod plain_search;
#[cfg(unix)]
mod reviews;
