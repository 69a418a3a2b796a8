//! The best score from a position, with a line or a reason.
