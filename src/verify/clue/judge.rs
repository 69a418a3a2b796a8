//! The one definition of each failure, shared by real tables and by classes of them.

use crate::game::{Card, CardSet, Copies, Move, Slot, Table};
use crate::hat::{Advice, Code, Kinds, Pick, Picks, Reading, Since, Status};
use crate::verify::{Fault, Faults};

/// A card in a hand, with all that the stacks and discards say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Held {
    pub(crate) card: Card,
    pub(crate) status: Status,
    /// The copies that are not in the discards, a played one included.
    pub(crate) kept: u8,
}

impl Held {
    #[inline]
    pub(crate) fn on(table: &Table, card: Card) -> Self {
        let status = if table.playable().contains(card) {
            Status::Playable
        } else if table.needed().contains(card) {
            Status::Later
        } else if table.played().contains(card) {
            Status::Played
        } else {
            Status::CutOff
        };
        let kept = table.undiscarded().count(card);
        Self { card, status, kept }
    }

    #[inline]
    pub(crate) fn is_in(self, kinds: &Kinds) -> bool {
        kinds.with(self.status, self.kept > 1).contains(self.card)
    }

    pub(crate) fn kind(self) -> Kinds {
        Kinds::one(self.card, self.status, self.kept > 1)
    }

    #[inline]
    pub(crate) fn is_worthless(self) -> bool {
        matches!(self.status, Status::Played | Status::CutOff)
    }
}

/// What one receiver made of a clue, and the card that this speaks of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard {
    pub(crate) reading: Reading,
    pub(crate) card: Option<Held>,
}

/// The failures of `recovery` and `truth` for the receiver at `steps`. `picks` are the giver's.
#[inline]
pub(crate) fn understand(
    code: &Code,
    picks: &Picks,
    assigned: u8,
    steps: usize,
    heard: &Heard,
) -> Faults {
    let advice = heard.reading.advice;
    let named_in = |others: &[Pick], faces| others.iter().any(|other| other.shared.meets(faces));
    let (earlier, later) = (&picks[..steps], &picks[steps + 1..]);
    let mut faults = Faults::EMPTY;
    if advice.value != assigned {
        let own = picks[steps].shared;
        faults.insert(if assigned >= code.modulus() {
            Fault::Overflow
        } else if code.duplicates.is_some() && named_in(later, own) && !named_in(earlier, own) {
            Fault::FirstHolder
        } else {
            Fault::Misread
        });
    }
    match (code.meaning(advice.value), advice.slot, heard.card) {
        (None, ..) => faults.insert(Fault::NoMeaning),
        (_, None, _) => {}
        (_, _, None) => faults.insert(Fault::NoSuchCard),
        (Some(meaning), _, Some(held)) => {
            if !held.is_in(&meaning.kinds) {
                faults.insert(Fault::FalseClaim);
            }
            let face = CardSet::of(held.card);
            if meaning.duplicate && !named_in(earlier, face) && !named_in(later, face) {
                faults.insert(Fault::NoDuplicate);
            }
        }
    }
    faults
}

/// The receivers following their instructions in turn, with tokens and draws ignored.
#[derive(Default)]
pub(crate) struct Round {
    /// The plays that would complete every stack and end the game.
    to_finish: usize,
    played: CardSet,
    cut_off: CardSet,
    spent: Copies,
    since: Since,
}

impl Round {
    #[inline]
    pub(crate) fn new(to_finish: usize) -> Self {
        Self {
            to_finish,
            ..Self::default()
        }
    }

    /// The plays that would end the game on this table.
    #[inline]
    pub(crate) fn to_finish(table: &Table) -> usize {
        (table.rules().variant().max_score() - table.cards_played()).into()
    }

    /// Whether the stacks are complete.
    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.played.len() >= self.to_finish
    }

    /// The move of the receiver at `steps`, if it makes one, and how that fails.
    #[inline]
    pub(crate) fn follow(
        &mut self,
        code: &Code,
        steps: usize,
        heard: &Heard,
    ) -> Option<(Move, Faults)> {
        let held = heard.card.filter(|_| !self.is_finished())?;
        let action = code.follow(&heard.reading, self.since)?;
        let plays = matches!(action, Move::Play(_));
        if held.is_worthless() {
            return Some((action, plays.then_some(Fault::Strike).into_iter().collect()));
        }
        let face = CardSet::of(held.card);
        let is_next = held.status == Status::Playable || self.played.successors().meets(face);
        let fits = is_next && !self.played.meets(face);
        if plays && fits {
            self.played |= face;
            return Some((action, Faults::EMPTY));
        }
        let mut faults = Faults::EMPTY;
        let was_needed = !(self.played | self.cut_off).meets(face);
        self.spent.add(face);
        if was_needed && self.spent.count(held.card) == held.kept {
            self.cut_off |= face.and_above();
            faults.insert(match held.kept {
                1 => Fault::LastCopy,
                _ => Fault::DoubleDiscard,
            });
        }
        if plays {
            return Some((action, Fault::Strike.into()));
        }
        self.since.discarded_playable |= u8::from(fits) << steps;
        Some((action, faults))
    }
}

/// What the receiver at `steps` hears when every receiver values the hands as the giver does.
#[inline]
pub(crate) fn hear(
    code: &Code,
    picks: &Picks,
    (steps, players): (usize, usize),
    advise: impl Fn(u8) -> Advice,
    card: impl Fn(Slot) -> Option<Held>,
) -> Heard {
    let sum = code.clues.reduce(code.total(picks));
    let mut seen = *picks;
    seen[steps] = Default::default();
    let mut reading = code.decode(&seen, steps, players, sum);
    reading.advice = advise(reading.advice.value);
    Heard {
        reading,
        card: reading.advice.slot.and_then(card),
    }
}
