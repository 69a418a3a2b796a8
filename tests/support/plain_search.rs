//! The best score by trying every legal move: slow, and too simple to share a fault with the solver.

use hanahat::game::{Card, CardSet, Move, Position};
use hashbrown::HashMap;

/// Sorted hands, the stacks, and the counters.
type Key = ([[Option<Card>; 6]; 6], CardSet, [usize; 6]);

/// Best scores of the positions of one game.
pub struct PlainSearch {
    known: HashMap<Key, u8>,
    limit: usize,
}

impl Default for PlainSearch {
    /// Small enough for thousands of cases in a quick test.
    fn default() -> Self {
        Self::with_limit(10_000)
    }
}

impl PlainSearch {
    /// A case with more positions than this is too large.
    pub fn with_limit(limit: usize) -> Self {
        let known = HashMap::new();
        Self { known, limit }
    }

    /// The most cards that can be on the stacks when the game ends, unless the case is too large.
    pub fn best(&mut self, position: &Position) -> Option<u8> {
        let key = key(position);
        if let Some(&best) = self.known.get(&key) {
            return Some(best);
        } else if self.known.len() > self.limit {
            return None;
        }
        let mut best = position.cards_played();
        for action in position.legal_moves() {
            let next = position.after(&[action]).unwrap();
            if ceiling(&next) > best {
                best = best.max(self.best(&next)?);
            }
            // Clues come last, and all lead to the same position, unless their kinds alternate.
            if matches!(action, Move::Clue(..)) && next.last_clue().is_none() {
                break;
            }
        }
        self.known.insert(key, best);
        Some(best)
    }
}

/// No lost card is played, and each play takes a draw or a turn of the last round.
fn ceiling(position: &Position) -> u8 {
    let last_round = position.turns_left().unwrap_or(position.rules().players());
    position.cards_played()
        + position
            .needed()
            .len()
            .min(position.deck_left() + last_round) as u8
}

fn key(position: &Position) -> Key {
    let mut hands = [[None; 6]; 6];
    for (seat, hand) in position.rules().seats().zip(&mut hands) {
        for (slot, card) in hand.iter_mut().zip(position.hand(seat).cards()) {
            *slot = Some(card);
        }
        hand.sort_unstable();
    }
    let counters = [
        position.deck_left(),
        position.turns_left().unwrap_or(0),
        position.mover().index(),
        position.half_tokens().into(),
        position.strikes().into(),
        position.last_clue().map_or(2, |kind| kind as usize),
    ];
    (hands, position.played(), counters)
}
