//! The `endings` command.
