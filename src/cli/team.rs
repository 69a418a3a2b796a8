//! Arguments that choose who plays.
