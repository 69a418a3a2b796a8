//! Every deal of a small deck.
