//! The hands on which a sum has no legal clue, for any table of clues.
//!
//! Once the focus card is fixed, so are the clues that stand for a sum, and it is blocked if none of
//! them touches a card. So the blocked hands are those whose other cards all come from one set.

use super::{Fault, Faults};
use crate::game::{Card, CardSet, Hand, Rules};
use crate::hat::{Age, Block, ClueTable};

/// The hands with one focus card on which a sum cannot go to one receiver.
#[derive(Clone, Copy)]
pub(super) struct Blocked {
    pub(super) cause: Block,
    pub(super) focus: Card,
    pub(super) others: CardSet,
    age: Age,
}

impl Blocked {
    pub(super) fn all(clues: &ClueTable, rules: &Rules, sum: u8, steps: usize) -> Vec<Self> {
        let (faces, age) = (rules.variant().faces(), clues.focus);
        let of_focus = |focus: Card| {
            let mut blocked = Self {
                cause: Block::Missing,
                focus,
                others: CardSet::EMPTY,
                age,
            };
            blocked.cause = clues.send_to(rules, sum, steps, blocked.hand(&[])).err()?;
            let blocks = |&other: &Card| {
                clues
                    .send_to(rules, sum, steps, blocked.hand(&[other]))
                    .is_err()
            };
            Some(Self {
                others: faces.iter().filter(blocks).collect(),
                ..blocked
            })
        };
        faces.iter().filter_map(of_focus).collect()
    }

    /// The hand of the focus card and these others.
    pub(super) fn hand(&self, others: &[Card]) -> Hand {
        let mut hand = Hand::EMPTY;
        let (before, after) = match self.age {
            Age::Newest => (others, &[][..]),
            Age::Oldest => (&[][..], others),
        };
        (before.iter().chain([&self.focus]).chain(after)).for_each(|&card| hand.push(card));
        hand
    }

    /// One such hand of `len` cards, if the deck has enough.
    fn example(&self, rules: &Rules, len: usize) -> Option<Hand> {
        let left = rules.variant().copies().without(self.focus);
        let others = Vec::from_iter(
            left.cards()
                .filter(|&it| self.others.contains(it))
                .take(len - 1),
        );
        (others.len() + 1 == len).then(|| self.hand(&others))
    }
}

/// A way in which a sum may fail, with a receiver and a hand on which it does, if that matters.
pub(super) struct Suspect {
    pub(super) fault: Fault,
    pub(super) hand: Option<(usize, Hand)>,
}

/// Every way in which a sum may lack a clue. With `needs_a_turn`, it cannot come up once nobody
/// but the giver has a turn left.
pub(super) fn suspects(
    clues: &ClueTable,
    rules: &Rules,
    sum: u8,
    needs_a_turn: bool,
) -> Vec<Suspect> {
    let (size, mut found) = (rules.hand_size(), Vec::new());
    let receivers = clues.receivers(rules, sum);
    if receivers.is_empty() {
        return vec![Suspect {
            fault: Fault::NoClue,
            hand: None,
        }];
    }
    for steps in receivers {
        // A player who has had their last turn may hold one card fewer.
        let lens = size - usize::from(steps > 1 || !needs_a_turn)..=size;
        let (blocked, before) = (Blocked::all(clues, rules, sum, steps), found.len());
        for len in lens.rev() {
            let hands = match len {
                0 => Vec::from_iter(
                    clues
                        .send_to(rules, sum, steps, Hand::EMPTY)
                        .err()
                        .map(|it| (it, Hand::EMPTY)),
                ),
                _ => Vec::from_iter(
                    blocked
                        .iter()
                        .filter_map(|it| Some((it.cause, it.example(rules, len)?))),
                ),
            };
            found.extend(hands.into_iter().map(|(cause, hand)| Suspect {
                fault: Fault::of_block(cause),
                hand: Some((steps, hand)),
            }));
        }
        if found.len() == before {
            return Vec::new();
        }
    }
    found
}

/// The failures of `expressible` that some hand allows, whatever the values.
pub(super) fn possible(clues: &ClueTable, rules: &Rules) -> Faults {
    let all = (0..clues.modulus()).flat_map(|sum| suspects(clues, rules, sum, false));
    all.map(|it| it.fault).collect()
}
