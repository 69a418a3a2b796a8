//! What a release stored opens in every later one, and is mixed only with what was played alike.
#![cfg(unix)]

#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod counts;
mod mixing;
mod releases;
mod revisions;
