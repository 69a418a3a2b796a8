//! Exhaustive checks of a hat code.
