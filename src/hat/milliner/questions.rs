//! Hand to value and back: the questions that a value answers.

use super::forecast::Forecast;
use super::knowledge::{SLOTS, Sets, surely, told};
use crate::game::{CardSet, Copies, Seat, Slot};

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
pub(super) struct Scale(u64);

impl Scale {
    #[inline]
    pub(super) fn new(free: Copies) -> Self {
        Self(u64::from(free.any().bits()) << 32 | u64::from(free.several().bits()))
    }

    #[inline]
    pub(super) fn weigh(self, faces: CardSet) -> f32 {
        ((u64::from(faces.bits()) * 0x1_0000_0001) & self.0).count_ones() as f32
    }
}

const SURE_PLAY_CHANCE: f32 = 0.0;
const TRASH_CHANCE: f32 = 0.2;
const FRONTIER_WORTH: f32 = 4.0;
const SECOND_WORTH: f32 = 1.0;
const FRONTIER_CHANCE: f32 = 0.15;
const SPLIT_TRASH_CHANCE: f32 = 0.25;
const PLAY_ROUNDING: f32 = 0.5;
const NEXT_IDENTITY: i32 = 0;
const LATER_IDENTITY: i32 = 1;
const TRASH_FIRST: i32 = 1;

/// The questioning of one hand. It is handed public facts only, so every seat asks alike.
pub(super) struct Inquiry<'a> {
    sets: &'a mut Sets,
    scale: Scale,
    playable: CardSet,
    frontier: CardSet,
    sought: CardSet,
    moves_next: bool,
    /// One over each card's weight; zero once there is nothing more to ask of the card.
    unit: [f32; SLOTS],
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub(super) fn new(
        sets: &'a mut Sets,
        scale: Scale,
        forecast: &Forecast,
        seat: Seat,
        moves_next: bool,
    ) -> Self {
        let mut inquiry = Self {
            sets,
            scale,
            playable: forecast.playable[seat.index()],
            frontier: forecast.frontier,
            sought: forecast.sought,
            moves_next,
            unit: [0.0; SLOTS],
        };
        (0..SLOTS).for_each(|slot| inquiry.reweigh(slot));
        inquiry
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
            let Some((slot, faces, rounding)) = self.choose() else {
                break;
            };
            let share = self.chance(slot, faces) * f32::from(values.room) + rounding;
            let [yes, no] = values.split(share as u8);
            let is_yes = answer(&Question {
                slot: Slot::new(slot),
                faces,
                yes,
            });
            values = if is_yes { yes } else { no };
            self.sets[slot] = told(self.sets[slot], faces, is_yes);
            self.reweigh(slot);
        }
        values.low
    }

    #[inline]
    fn reweigh(&mut self, slot: usize) {
        let set = self.sets[slot];
        self.unit[slot] = if set.single().is_none() && set.meets(self.sought) {
            1.0 / self.scale.weigh(set).max(1.0)
        } else {
            0.0
        };
    }

    #[inline]
    fn chance(&self, slot: usize, faces: CardSet) -> f32 {
        self.scale.weigh(self.sets[slot] & faces) * self.unit[slot]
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

    #[inline]
    fn choose(&self) -> Option<(usize, CardSet, f32)> {
        let plays = surely(self.sets, self.playable);
        if plays.is_empty() {
            let faces = self.playable & self.sought;
            if let Some(slot) = self.best(SURE_PLAY_CHANCE, |slot| self.chance(slot, faces)) {
                return Some((slot, faces, PLAY_ROUNDING));
            }
        }
        let spare = CardSet::ALL - self.sought;
        let find_trash = || {
            let has = (0..SLOTS).any(|i| {
                let set = self.sets[i];
                !set.is_empty()
                    && set.is_subset(spare)
                    && (set.single().is_none()
                        || !set.meets(self.frontier.and_above() | self.playable))
            });
            if has {
                return None;
            }
            let slot = self.best(TRASH_CHANCE, |slot| self.chance(slot, spare))?;
            Some((slot, spare, 0.5))
        };
        if (plays.is_empty() || TRASH_FIRST == 1)
            && let Some(it) = find_trash()
        {
            return Some(it);
        }
        let skip = if self.moves_next {
            NEXT_IDENTITY == 0
        } else {
            LATER_IDENTITY == 0
        };
        let mut done = None;
        for slot in surely(self.sets, self.frontier | self.playable).iter() {
            if self.unit[slot.index()] > 0.0 {
                if skip && done.is_none() && plays.contains(slot) {
                    done = Some(slot.index());
                    continue;
                }
                return Some((slot.index(), lower_half(self.sets[slot.index()]), 0.5));
            }
        }
        if TRASH_FIRST == 2
            && let Some(it) = find_trash()
        {
            return Some(it);
        }
        let second = self.frontier.successors() & self.sought;
        let slot = self.best(0.0, |slot| {
            if done == Some(slot) {
                return 0.01;
            }
            FRONTIER_WORTH * self.chance(slot, self.frontier)
                + SECOND_WORTH * self.chance(slot, second)
                + self.chance(slot, self.sought)
        })?;
        Some((slot, self.cut(slot), 0.5))
    }

    /// The faces that best divide a card's set.
    #[inline]
    fn cut(&self, slot: usize) -> CardSet {
        let set = self.sets[slot];
        if !set.is_subset(self.frontier) && self.chance(slot, self.frontier) > FRONTIER_CHANCE {
            return self.frontier;
        }
        let live = set & self.sought;
        if live != set
            && (live.single().is_some() || self.chance(slot, set - live) > SPLIT_TRASH_CHANCE)
        {
            return live;
        }
        // The nearer half of the faces that are sought.
        let mut wanted = live.len() / 2;
        let (mut near, mut tier) = (CardSet::EMPTY, self.frontier);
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
