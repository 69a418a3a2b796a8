//! The list of conventions.
