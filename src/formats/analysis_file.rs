//! Analysis files.
