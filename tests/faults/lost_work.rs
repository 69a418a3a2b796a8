//! No command loses a file or the work that it has done.
