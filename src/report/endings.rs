//! The moves of one turn over every order of the deck.
