//! A responder's part: from the sum and the earlier responders' moves to every value.

use super::cases::{Among, Choice, Traits};
use super::scene::Scene;
use crate::game::{CardSet, MAX_PLAYERS, Rules, Slot, Slots};
use crate::hat::code::Code;
use crate::hat::kinds::Kinds;
use crate::hat::meaning::Action;

/// The move with which a player responded, by the slot that its card had at the clue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Response {
    Play(Slot),
    Discard(Slot),
    /// A clue, or the move of a card drawn since.
    #[default]
    Other,
}

impl Scene<'_> {
    /// Every responder's value as the seat at `own` steps works it out, and the total of those
    /// that it did not get by subtraction. It needs the responses of those before it alone.
    #[inline]
    pub(crate) fn read(
        &self,
        own: usize,
        sum: u8,
        response: impl Fn(usize) -> Response,
    ) -> ([u8; MAX_PLAYERS], u32) {
        let (mut values, mut taken, mut seen) = ([0; MAX_PLAYERS], CardSet::EMPTY, 0);
        // A seat that does not respond sees every hand, and lacks only the free choice.
        let unknown = Some(own)
            .filter(|&it| self.responds(it))
            .or(self.responders().next());
        let mut earlier = false;
        for steps in self.responders().rev() {
            if Some(steps) == unknown {
                earlier = true;
            } else if earlier {
                values[steps] = self.read_back(steps, response(steps), taken);
                taken |= self.told(steps, values[steps], Action::Play);
            } else {
                values[steps] = self.assign(steps, &mut taken).value;
            }
            seen += u32::from(values[steps]);
        }
        if let Some(steps) = unknown {
            values[steps] = self.code.clues.remainder(sum, seen);
        }
        (values, seen)
    }

    /// The value of an earlier responder. `taken` lacks any play of the reader's own.
    #[inline]
    fn read_back(&self, steps: usize, response: Response, taken: CardSet) -> u8 {
        let (in_turn, is_free) = (self.in_turn, self.free() == Some(steps));
        // A later clue may have called the play, but not one that this clue could have called.
        let could_call = |slot: Slot, taken| {
            let plays =
                in_turn.cases(steps, &self.calls[steps]) & !in_turn.among(Among::NoPlay, slot);
            self.look(steps, taken, CardSet::EMPTY).fits[slot.index()] & plays != 0
        };
        let shown = match response {
            Response::Play(slot)
                if is_free
                    || could_call(slot, CardSet::EMPTY)
                    || could_call(slot, CardSet::ALL) =>
            {
                in_turn.says(Action::Play, slot, self.open(steps))
            }
            Response::Discard(slot) if is_free => {
                in_turn.says(Action::Discard, slot, self.open(steps))
            }
            _ => None,
        };
        let among = if is_free {
            Among::NoMove
        } else {
            Among::NoPlay
        };
        shown.unwrap_or_else(|| {
            self.usual(&self.look(steps, taken, CardSet::EMPTY), among)
                .value
        })
    }
}

impl Code {
    /// Whether its form alone shows that a responder who obeys is read back rightly: each value is
    /// below the modulus and speaks of the card that it was given for, each play is of a playable
    /// card and has one value, and no other value depends on a later responder's play.
    pub(crate) fn reads_back(&self, rules: &Rules) -> bool {
        let Some(in_turn) = &self.in_turn else {
            return false;
        };
        let is_plain = |(index, choice): (usize, &Choice)| {
            let is_case = in_turn.free.iter().all(|it| it.choices >> index & 1 == 0);
            let opens = Slots::below(rules.hand_size()).iter().flat_map(|slot| {
                let open =
                    (0..=slot.index()).map(move |older| Slots::below(older) | Slots::of(slot));
                open.chain([Slots::EMPTY]).map(move |open| (slot, open))
            });
            let mut sayable = opens.filter(|&(slot, open)| {
                in_turn.sayable(open, Slots::EMPTY)(slot.index()) >> index & 1 != 0
            });
            sayable.all(|(slot, open)| {
                let value = in_turn.value(index, slot, open);
                let action = self.meaning(value).map(|it| it.action).unwrap_or_default();
                let is_own =
                    !action.calls_for_a_move() || in_turn.says(action, slot, open) == Some(value);
                let is_read = match action {
                    Action::Play => choice
                        .phrase
                        .0
                        .iter()
                        .all(|it| *it & !Kinds::playable() == Kinds::NONE),
                    _ => choice.phrase.reads() & Traits::TAKEN == 0,
                };
                value < self.modulus() && is_own && (is_read || !is_case)
            })
        };
        let otherwise = self
            .meaning(self.otherwise)
            .is_none_or(|it| !it.action.calls_for_a_move());
        self.otherwise < self.modulus()
            && otherwise
            && in_turn.choices.iter().enumerate().all(is_plain)
    }
}
