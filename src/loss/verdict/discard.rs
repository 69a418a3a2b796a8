//! A needed card that was meant to be discarded.

use super::finding::{FindingKind, Judged, Remark, Warning};
use super::inquiry::{Inquiry, worth_saving};
use crate::game::{Card, CardSet, Move, Slot, Slots};

impl Inquiry<'_, '_> {
    /// `best` is the best move with every hand in view, if the move was weighed.
    pub(super) fn lost_card(&mut self, slot: Slot, card: Card, best: Option<Move>) -> Judged {
        if let Some(warning) = self.warning(slot) {
            return self.wrong_discard(warning);
        }
        // Teammates may count on a player to answer a sound play clue before discarding.
        let playable = self.held(self.before().playable());
        if playable
            .iter()
            .any(|it| self.game.asking_clue(self.index, it).is_some())
            && let Some(warning) = self.likeliest_asked()
        {
            return self.on_mover(FindingKind::WrongDiscard, warning, None);
        }
        // Nobody saves a spare card that has long to wait, so the fault can only be in the timing.
        let is_wanted = (worth_saving(self.before()) | self.before().playable()).contains(card);
        if let Some(best) = best.filter(|_| !is_wanted) {
            return self.timing(best);
        }
        let chop = self.seen.chop().filter(|&it| it != slot);
        let excuse = match (self.missed_save(slot, card), chop) {
            (Ok(judged), _) => {
                return Judged {
                    remark: chop.map(Remark::NotChop),
                    ..judged
                };
            }
            (Err(_), Some(chop)) => return self.wrong_discard(Warning::OffChop(chop)),
            (Err(excuse), None) => excuse,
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
        self.wasted_token().unwrap_or_else(|| self.unclear(excuse))
    }

    fn wrong_discard(&mut self, warning: Warning) -> Judged {
        // A stall is always safer than a discard, so it counts only where there is no chop to discard.
        let stall = self.seen.stall().filter(|_| self.seen.unclued().is_empty());
        let others = self.plays().chain(self.discard()).chain(stall);
        let better = (self.scales).seat_choice(&self.seen, (self.event.action, None), others);
        // Whoever keeps a last copy on the chop has, as a rule, been told to by a convention.
        let last_copies = self.held(self.before().critical());
        let was_moved = matches!(warning, Warning::OffChop(chop) if last_copies.contains(chop));
        Judged {
            remark: was_moved.then_some(Remark::ChopMove),
            ..self.on_mover(FindingKind::WrongDiscard, warning, better)
        }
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
        let chop = seen.chop().filter(|&it| it != slot && !is_forced);
        chop.map(Warning::OffChop)
    }
}
