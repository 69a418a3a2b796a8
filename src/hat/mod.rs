//! Hat codes: hand to value, sum to clue, clue to meaning.
