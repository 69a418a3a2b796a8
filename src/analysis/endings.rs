//! Every order of the undrawn cards.
