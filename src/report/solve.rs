//! Solved deals and positions.
