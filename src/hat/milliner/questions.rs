//! Hand to value and back: the questions that a value answers.

use super::forecast::Forecast;
use super::weights::CodeWeights;
use crate::game::{CardSet, Copies, Seat, Slot, Slots};
use crate::knowledge::Known;

/// The most cards in a hand that the code serves.
pub const SLOTS: usize = 5;

/// The values that are still possible for a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: u8,
    pub(crate) room: u8,
}

impl Interval {
    /// The values for yes and for no. Yes gets `share` of them, but each side gets at least one.
    #[inline]
    pub(crate) fn split(self, share: u8) -> [Self; 2] {
        let room = share.min(self.room - 1).max(1);
        let no = Self {
            low: self.low + room,
            room: self.room - room,
        };
        [Self { room, ..self }, no]
    }

    #[inline]
    pub(crate) fn contains(self, value: u8) -> bool {
        value.wrapping_sub(self.low) < self.room
    }
}

/// "Is the card in this slot one of these faces?"
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub(super) slot: Slot,
    pub(super) faces: CardSet,
    /// The values that mean yes.
    pub(super) yes: Interval,
}

/// Weighs sets of faces by their free copies, of which at most two count.
#[derive(Clone, Copy)]
pub(super) struct FreeCopies(u64);

impl FreeCopies {
    #[inline]
    pub(super) fn new(free: Copies) -> Self {
        Self(u64::from(free.any().bits()) << 32 | u64::from(free.several().bits()))
    }

    #[inline]
    pub(super) fn weigh(self, faces: CardSet) -> f32 {
        ((u64::from(faces.bits()) * 0x1_0000_0001) & self.0).count_ones() as f32
    }
}

/// The questioning of one hand. It is handed public facts only, so every seat asks alike.
pub(super) struct Questions<'a> {
    known: &'a mut Known,
    free: FreeCopies,
    forecast: &'a Forecast,
    weights: &'a CodeWeights,
    /// The faces that will fit on this hand's turn.
    playable: CardSet,
    /// One over each card's weight; zero once there is nothing more to ask of the card.
    unit: [f32; SLOTS],
}

impl<'a> Questions<'a> {
    #[inline]
    pub(super) fn new(
        known: &'a mut Known,
        free: FreeCopies,
        forecast: &'a Forecast,
        weights: &'a CodeWeights,
        seat: Seat,
    ) -> Self {
        let mut questions = Self {
            known,
            free,
            forecast,
            weights,
            playable: forecast.playable[seat.index()],
            unit: [0.0; SLOTS],
        };
        (0..SLOTS).for_each(|slot| questions.reweigh(slot));
        questions
    }

    /// Asks until the values or the questions run out, narrows the sets by the answers, and returns
    /// the hand's value: the lowest that is left.
    #[inline]
    pub(super) fn run(mut self, modulus: u8, answer: impl Fn(&Question) -> bool) -> u8 {
        let mut values = Interval {
            low: 0,
            room: modulus,
        };
        while values.room > 1 {
            let Some((slot, faces)) = self.choose() else {
                break;
            };
            // As in arithmetic coding, the likelier answer keeps more values for later questions.
            let share = self.chance(slot, faces) * f32::from(values.room) + 0.5;
            let [yes, no] = values.split(share as u8);
            let is_yes = answer(&Question {
                slot: Slot::new(slot),
                faces,
                yes,
            });
            values = if is_yes { yes } else { no };
            let left = if is_yes { faces } else { CardSet::ALL - faces };
            self.known.restrict(Slot::new(slot), left);
            self.reweigh(slot);
        }
        values.low
    }

    #[inline]
    fn set(&self, slot: usize) -> CardSet {
        self.known[Slot::new(slot)]
    }

    #[inline]
    fn reweigh(&mut self, slot: usize) {
        let set = self.set(slot);
        self.unit[slot] = if set.single().is_none() && set.meets(self.forecast.sought) {
            1.0 / self.free.weigh(set).max(1.0)
        } else {
            0.0
        };
    }

    #[inline]
    fn chance(&self, slot: usize, faces: CardSet) -> f32 {
        self.free.weigh(self.set(slot) & faces) * self.unit[slot]
    }

    /// The open card that scores most, and more than `least`; the oldest of equals.
    #[inline]
    fn best(&self, mut least: f32, score: impl Fn(usize) -> f32) -> Option<usize> {
        let mut best = None;
        for slot in (0..SLOTS).filter(|&slot| self.unit[slot] > 0.0) {
            let score = score(slot);
            if score > least {
                (least, best) = (score, Some(slot));
            }
        }
        best
    }

    /// The question about `faces`, for the card likeliest to be one of them.
    #[inline]
    fn likeliest(&self, faces: CardSet, least: f32) -> Option<(usize, CardSet)> {
        let slot = self.best(least, |slot| self.chance(slot, faces))?;
        Some((slot, faces))
    }

    /// The next question. A hand needs a play first, then a safe discard, then names for its cards.
    #[inline]
    fn choose(&self) -> Option<(usize, CardSet)> {
        let &Forecast {
            needed,
            sought,
            frontier,
            ..
        } = self.forecast;
        let plays = self.known.known_as(self.playable);
        if plays.is_empty()
            && let Some(question) = self.likeliest(self.playable & sought, 0.0)
        {
            return Some(question);
        }
        let is_spare = |set: &CardSet| {
            let kept = set.single().is_some() && set.meets(needed);
            !set.is_empty() && !set.meets(sought) && !kept
        };
        if !self.known.cards().iter().any(is_spare)
            && let Some(question) = self.likeliest(CardSet::ALL - sought, self.weights.spare_chance)
        {
            return Some(question);
        }
        let open = |slots: Slots| (slots.iter().map(Slot::index)).filter(|&i| self.unit[i] > 0.0);
        let coming = open(plays).next();
        let near = self.known.known_as(frontier | self.playable);
        if let Some(slot) = open(near).find(|&slot| Some(slot) != coming) {
            return Some((slot, lower_half(self.set(slot))));
        }
        let second = frontier.successors() & sought;
        let slot = self.best(0.0, |slot| {
            if Some(slot) == coming {
                return self.weights.coming_worth;
            }
            self.weights.frontier_worth * self.chance(slot, frontier)
                + self.weights.second_worth * self.chance(slot, second)
                + self.chance(slot, sought)
        })?;
        Some((slot, self.cut(slot)))
    }

    /// The faces that best divide a card's set.
    #[inline]
    fn cut(&self, slot: usize) -> CardSet {
        let (set, frontier, weights) = (self.set(slot), self.forecast.frontier, self.weights);
        if !set.is_subset(frontier) && self.chance(slot, frontier) > weights.frontier_cut {
            return frontier;
        }
        let live = set & self.forecast.sought;
        let worth_asking = || self.chance(slot, set - live) > weights.spare_cut;
        if live != set && (live.single().is_some() || worth_asking()) {
            return live;
        }
        // The half of the sought faces that is nearer to the frontier.
        let mut wanted = live.len() / 2;
        let (mut near, mut tier) = (CardSet::EMPTY, frontier);
        while wanted > 0 && !tier.is_empty() {
            for card in (live & tier).iter().take(wanted) {
                near |= CardSet::of(card);
                wanted -= 1;
            }
            tier = tier.successors();
        }
        if near.is_empty() {
            lower_half(set)
        } else {
            near
        }
    }
}

#[inline]
fn lower_half(set: CardSet) -> CardSet {
    set.iter().take((set.len() / 2).max(1)).collect()
}
