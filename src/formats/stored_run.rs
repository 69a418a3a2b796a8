//! Runs saved to disk.
