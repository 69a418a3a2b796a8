//! The cards that earlier clues have named in one hand.

use crate::game::{MAX_HAND, MAX_PLAYERS, Slot, Slots};
use crate::hat::meaning::{Action, Advice};

/// Those of each hand, by steps from the giver.
pub(crate) type Calls = [Called; MAX_PLAYERS];

/// A card is in at most one of the queue, `discard` and `hold`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Called {
    /// The slots to play, four bits each from the lowest, and their number in the top byte.
    queue: u32,
    queued: Slots,
    pub(crate) discard: Slots,
    pub(crate) hold: Slots,
    /// The cards that all know not to be critical.
    pub(crate) safe: Slots,
}

impl Called {
    pub(super) const NONE: Self = Self {
        queue: 0,
        queued: Slots::EMPTY,
        discard: Slots::EMPTY,
        hold: Slots::EMPTY,
        safe: Slots::EMPTY,
    };

    /// The queued card with so many before it.
    #[inline(always)]
    pub(crate) fn nth(&self, place: usize) -> Option<Slot> {
        (place < self.len()).then(|| Slot::new(self.queue as usize >> (4 * place) & 0xf))
    }

    pub(crate) fn queue(&self) -> impl Iterator<Item = Slot> + Clone {
        (0..).map_while(|place| self.nth(place))
    }

    /// The length of the queue.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.queue as usize >> 24
    }

    #[inline(always)]
    fn push(&mut self, slot: usize) {
        self.queue += (slot as u32) << (4 * self.len()) | 1 << 24;
    }

    #[inline(always)]
    pub(crate) fn queued(&self) -> Slots {
        self.queued
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> Slots {
        self.queued | self.discard | self.hold
    }

    /// The cards of a hand of `len` that are neither called nor known not to be critical.
    #[inline(always)]
    pub(crate) fn open(&self, len: usize) -> Slots {
        Slots::below(len) - self.any() - self.safe
    }

    /// Calls a card, in place of any call to discard or hold it. A queued card stays queued.
    #[inline]
    pub(crate) fn call(&mut self, action: Action, slot: Slot) {
        if slot.index() >= MAX_HAND || self.queued.contains(slot) || action == Action::Nothing {
            return;
        }
        let card = Slots::of(slot);
        self.discard -= card;
        self.hold -= card;
        match action {
            Action::Play => {
                self.push(slot.index());
                self.queued |= card;
            }
            Action::Discard => self.discard |= card,
            _ => self.hold |= card,
        }
    }

    /// Takes in what a value says, unless it names a card that a hand of `len` lacks.
    #[inline]
    pub(crate) fn hear(&mut self, advice: Advice, len: usize) {
        if let Some(slot) = advice.slot.filter(|it| it.index() < len) {
            self.call(advice.action, slot);
        }
    }

    /// Takes any call off a card.
    pub(crate) fn forget(&mut self, slot: Slot) {
        let (before, card) = (std::mem::take(self), Slots::of(slot));
        (before.queue().filter(|&it| it != slot)).for_each(|it| self.call(Action::Play, it));
        (self.discard, self.hold, self.safe) = (
            before.discard - card,
            before.hold - card,
            before.safe - card,
        );
    }

    /// Counts as called the cards that are plainly trash or critical.
    #[inline(always)]
    pub(super) fn with_obvious(mut self, [trash, critical, safe]: [Slots; 3]) -> Self {
        self.discard = (self.discard - critical) | (trash - self.queued);
        self.hold = (self.hold - trash) | (critical - self.queued - self.discard);
        self.safe = safe;
        self
    }

    /// Follows a card out of the hand.
    #[inline]
    pub(super) fn spend(&mut self, slot: Slot) {
        for slots in [&mut self.queued, &mut self.discard, &mut self.hold] {
            *slots = slots.after_removing(slot);
        }
        let before = *self;
        self.queue = 0;
        for queued in before.queue().filter(|&it| it != slot) {
            self.push(queued.index() - usize::from(queued > slot));
        }
    }
}
