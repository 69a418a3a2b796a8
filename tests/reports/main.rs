//! Analysis files, their reports, and runs that are stored, resumed and merged.
#![cfg(unix)]

mod analyses;
#[path = "../support/command.rs"]
mod command;
mod long_runs;
