//! A needed card that was meant to be discarded.

use super::finding::{FindingKind, Judged, Remark, Warning};
use super::inquiry::Inquiry;
use crate::game::{Card, CardSet, Move, Slot, Slots};

impl Inquiry<'_, '_> {
    pub(super) fn lost_card(&mut self, slot: Slot, card: Card) -> Judged {
        if let Some(warning) = self.warning(slot) {
            // A stall is always safer than a discard, so it proves nothing against this one.
            let stall = self.seen.stall().filter(|_| self.seen.unclued().is_empty());
            let others = self.plays().chain(self.discard()).chain(stall);
            let better = (self.scales).seat_choice(&self.seen, (self.event.action, None), others);
            return self.on_mover(FindingKind::WrongDiscard, warning, better);
        }
        let excuse = match self.missed_save(slot, card) {
            Ok(judged) => return judged,
            Err(excuse) => excuse,
        };
        let mut round = self.game.last_round(self.index);
        let twin_went = round.any(|index| self.game.events[index].card() == Some(card));
        if twin_went && self.before().critical().contains(card) && self.seen.stall().is_some() {
            let chance = self.seen.chance(slot, CardSet::of(card));
            return self.on_mover(
                FindingKind::DoubleDiscard,
                Warning::Twin(card, chance),
                None,
            );
        }
        let blameless = |remark: Remark| self.unclear(remark);
        self.wasted_token().unwrap_or_else(|| blameless(excuse))
    }

    /// What the mover could see against this discard. There is nothing if it was a normal one.
    fn warning(&self, slot: Slot) -> Option<Warning> {
        let (seen, view) = (&self.seen, self.seen.view());
        let others = |slots: Slots| (slots - Slots::of(slot)).oldest();
        if let Some(play) = seen.surely(view.playable()).oldest() {
            return Some(Warning::HadPlay(play, 1.0));
        } else if let Some(trash) = others(seen.surely(view.trash())) {
            return Some(Warning::HadTrash(trash));
        }
        let is_forced = view.tokens() == 0;
        if !seen.unclued().contains(slot) {
            let is_locked = is_forced && seen.unclued().is_empty();
            return (!is_locked).then(|| Warning::Clued(seen.chance(slot, view.critical())));
        }
        // Keeping a last copy, or a card that the team has seen kept before, is a chop move that works.
        let last_copies = self.before().hand(self.event.seat).slots(view.critical());
        let skipped = (seen.unclued() & Slots::below(slot.index()))
            - self.game.passed_over(self.index)
            - last_copies;
        let chop = seen
            .unclued()
            .oldest()
            .filter(|_| !skipped.is_empty() && !is_forced);
        chop.filter(|&it| Move::Discard(it) != self.event.action)
            .map(Warning::OffChop)
    }
}
