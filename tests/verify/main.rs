//! The verifier, code files, and the `verify` and `decode` commands.

mod broken;
mod built_in;
mod cancel;
mod commands;
mod files;
mod in_turn;
mod plain;
mod random;
mod small;
mod spec;
