//! Reviews of recorded games.
