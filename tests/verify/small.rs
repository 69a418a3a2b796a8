//! The built-in codes on small decks, against plain enumeration.

use hanahat::conventions::Recipe;
use hanahat::game::{Deal, Position};
use hanahat::verify::Verifier;

use crate::plain::{self, Reads};
use crate::random::Deck;

const CODES: [(&str, bool, bool); 6] = [
    ("mod20", false, false),
    ("mod20:repair=true", false, false),
    ("modbot", true, true),
    ("mod30", true, false),
    ("cox-recommend", false, false),
    ("cox-recommend:tie-breaks=paper", false, false),
];

/// Checks the verdicts over every position of some decks, and the opening counts of others.
pub fn check_built_in_codes(everywhere: &[Deck], openings: &[Deck]) {
    for (name, marks, last_token) in CODES {
        let recipe: Recipe = name.parse().unwrap();
        for (place, deck) in everywhere.iter().chain(openings).enumerate() {
            let rules = plain::small_rules(deck.0, deck.1, deck.2, deck.3, false);
            let verifier = Verifier::of(&recipe, &rules).unwrap().unwrap();
            if place < everywhere.len() {
                plain::assert_verdicts(&verifier, &rules, Reads { marks, last_token });
            }
            let opening = Position::new(&rules, &Deal::random(rules.variant(), 0, 0));
            plain::assert_counts(&verifier, &opening, &[]);
        }
    }
}

#[test]
fn built_in_codes_get_the_verdicts_and_counts_of_plain_enumeration() {
    check_built_in_codes(
        &[
            (2, &[2, 2], 3, 2),
            (2, &[3, 1], 4, 1),
            (1, &[3, 2, 2], 5, 1),
        ],
        &[
            (2, &[3, 2], 4, 2),
            (1, &[3, 2, 2, 2, 1], 3, 3),
            (3, &[3, 2], 5, 1),
        ],
    );
}
