//! A hat code written as TOML.
