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
    pub(super) steps: usize,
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
                steps,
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

    /// Whether the deck has enough cards for such a hand of `len`.
    pub(super) fn fills(&self, rules: &Rules, len: usize) -> bool {
        rules
            .variant()
            .copies()
            .without(self.focus)
            .total(self.others) as usize
            + 1
            >= len
    }
}

/// Every way in which a sum may lack a clue, and the hands that block it. With `needs_a_turn`, it
/// cannot come up once nobody but the giver has a turn left.
pub(super) fn suspects(
    clues: &ClueTable,
    rules: &Rules,
    sum: u8,
    needs_a_turn: bool,
) -> (Faults, Vec<Blocked>) {
    let receivers = clues.receivers(rules, sum);
    let (mut faults, mut hands) = (
        Faults::from_iter(receivers.is_empty().then_some(Fault::NoClue)),
        Vec::new(),
    );
    for steps in receivers {
        // A player who has had their last turn may hold one card fewer.
        let fewest = rules.hand_size() - usize::from(steps > 1 || !needs_a_turn);
        let mut blocked = Blocked::all(clues, rules, sum, steps);
        blocked.retain(|it| it.fills(rules, fewest));
        let no_card = clues
            .send_to(rules, sum, steps, Hand::EMPTY)
            .err()
            .filter(|_| fewest == 0);
        let causes: Faults = blocked
            .iter()
            .map(|it| it.cause)
            .chain(no_card)
            .map(Fault::of_block)
            .collect();
        if causes.is_empty() {
            return Default::default();
        }
        faults |= causes;
        hands.extend(blocked);
    }
    (faults, hands)
}

/// The failures of `expressible` that some hand allows, whatever the values.
pub(super) fn possible(clues: &ClueTable, rules: &Rules) -> Faults {
    (0..clues.modulus())
        .map(|sum| suspects(clues, rules, sum, false).0)
        .collect()
}
