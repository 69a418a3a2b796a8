//! The moves of a game that cost points, each with a reason.
