//! The chances with the deck hidden, against plain searches and known answers.

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../support/cases.rs"]
mod cases;
#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../support/command.rs"]
mod command;
mod commands;
mod plain;
mod seat;
mod shared;
mod story;
mod table;
