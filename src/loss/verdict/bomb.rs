//! A card that was meant to be played, and did not reach its stack.

use super::finding::{Advice, FindingKind, Flaw, Judged, MoveVerdict, Remark, Warning};
use super::inquiry::{Inquiry, worth_saving};
use super::seen::Seen;
use crate::game::{Card, CardSet, Move, Outcome, Seat, Slot, Slots};

/// A smaller gain than this is within the noise of the samples.
const BARELY: f64 = 0.1;

impl Inquiry<'_, '_> {
    pub(super) fn bomb(&mut self, slot: Slot, card: Card) -> Judged {
        let fit = self.seen.fit(slot);
        let asking = self.game.asking_clue(self.index, slot);
        let clue = asking.or_else(|| self.may_have_asked());
        let mut judged = match fit {
            Some(0.0) => self.gamble(slot, fit, None),
            _ => match self.misleading_clue(slot, card, asking) {
                Ok(judged) => judged,
                Err(remark) => Judged {
                    remark,
                    ..self.gamble(slot, fit, clue)
                },
            },
        };
        judged.fit = fit;
        judged.clue_turn = match (judged.verdict, judged.fault) {
            (_, Some((turn, Advice::Spare(..)))) => Some(turn),
            (MoveVerdict::Risk, Some(_)) => {
                let on_card = self.game.clues_on(self.index, self.event.seat, slot).pop();
                asking
                    .or(clue.filter(|&it| on_card.is_none() || !self.speaks_of_last_copy(it)))
                    .or(on_card)
                    .map(|it| it + 1)
            }
            _ => None,
        };
        judged
    }

    /// A clue of the last round that a convention may read as a call on the mover: one to them, or
    /// one on a card that has to wait for another. A plain save is neither.
    pub(super) fn may_have_asked(&self) -> Option<usize> {
        self.game.last_round(self.index).rfind(|&index| {
            let (position, action) = (&self.game.positions[index], self.game.events[index].action);
            let (Some((to, fresh)), Move::Clue(_, clue)) = (self.game.fresh(index), action) else {
                return false;
            };
            let (saved, spare) = (
                self.game.chop_touched(index),
                position.needed() - position.critical(),
            );
            if to == self.event.seat {
                // The mover cannot see the card, but a clue such as 5 touches only last copies.
                let faces = position
                    .rules()
                    .variant()
                    .touched_by(clue)
                    .unwrap_or_default();
                return saved.is_none() || faces.meets(spare | position.playable());
            }
            let slots = |faces| position.hand(to).slots(faces) & fresh;
            let waits =
                slots(position.playable()).is_empty() && !slots(position.needed()).is_empty();
            waits && saved.is_none_or(|it| !position.critical().contains(it.1))
        })
    }

    /// The verdict on a failed play of the deck's last card.
    pub(super) fn deck_bomb(&mut self) -> Judged {
        let (others, warning) = (
            self.sound_moves(),
            Warning::Gamble {
                fit: None,
                maybe_save: false,
            },
        );
        match (self.scales).seat_choice(&self.seen, (self.event.action, None), others) {
            better @ Some(it) if it.gain >= BARELY => {
                self.on_mover(FindingKind::BlindBomb, warning, better)
            }
            _ => self.blameless(MoveVerdict::Risk, FindingKind::LastGuess),
        }
    }

    fn speaks_of_last_copy(&self, clue: usize) -> bool {
        let position = &self.game.positions[clue];
        (self.game.fresh(clue))
            .is_some_and(|(to, fresh)| fresh.meets(position.hand(to).slots(position.critical())))
    }

    /// The verdict on a mover who could see that the card might not fit.
    fn gamble(&mut self, slot: Slot, fit: Option<f64>, clue: Option<usize>) -> Judged {
        let kind = match self.seen.unclued().contains(slot) {
            true => FindingKind::BlindBomb,
            false => FindingKind::CluedBomb,
        };
        let others = self.sound_moves();
        let better = (self.scales).seat_choice(&self.seen, (self.event.action, None), others);
        let is_pressed = self.before().pace().is_none_or(|pace| pace <= 0);
        if fit == Some(0.0) {
            return self.on_mover(kind, Warning::SureBomb, better);
        } else if is_pressed && better.is_none_or(|it| it.gain < BARELY) && self.seen.can_weigh() {
            let mut missed = self.held(self.before().playable()).iter();
            let told = self
                .loss
                .and_then(|_| missed.find_map(|it| self.unclued_play(it)));
            return told
                .unwrap_or_else(|| self.blameless(MoveVerdict::Risk, FindingKind::LastGuess));
        }
        let first = self
            .game
            .clues_on(self.index, self.event.seat, slot)
            .first()
            .copied();
        let maybe_save = first.is_some_and(|clue| {
            self.was_on_chop(clue, slot)
                && (self.seen.candidates(slot)).meets(worth_saving(&self.game.positions[clue]))
        });
        // The literal odds say nothing of a play that a convention called for.
        let better = better.filter(|_| clue.is_none());
        self.on_mover(kind, Warning::Gamble { fit, maybe_save }, better)
    }

    /// The slot that one of the mover's cards had at an earlier turn.
    fn slot_at(&self, index: usize, slot: Slot) -> Option<Slot> {
        let seat = self.event.seat;
        (self.game).slot_of(index, seat, self.before().order(seat, slot)?)
    }

    fn was_on_chop(&self, index: usize, slot: Slot) -> bool {
        self.game.chop(index, self.event.seat) == self.slot_at(index, slot)
    }

    /// The verdict on a clue that made the play a normal one, or else what can be said for its giver.
    fn misleading_clue(
        &self,
        slot: Slot,
        card: Card,
        asking: Option<usize>,
    ) -> Result<Judged, Option<Remark>> {
        let (game, before, holder) = (self.game, self.before(), self.event.seat);
        let first = game.clues_on(self.index, holder, slot).first().copied();
        // A clued card is taken to be of use, so one that fits unless it is trash will be played.
        // In the last round that is a guess like any other.
        let fits_if_needed =
            (self.seen.candidates(slot) & before.needed()).is_subset(before.playable());
        let clue = asking
            .or(first.filter(|_| fits_if_needed && before.deck_left() > 0))
            .ok_or(None)?;
        let (then, slot_then) = (&game.positions[clue], self.slot_at(clue, slot).ok_or(None)?);
        let hand = then.hand(holder);
        let fresh = game.fresh(clue).map_or(Slots::EMPTY, |it| it.1);
        let chop = game.chop(clue, holder);
        let is_likelier =
            |&it: &Slot| Some(it) == chop || it > slot_then && chop != Some(slot_then);
        let meant = (fresh & hand.slots(then.playable() - CardSet::of(card)))
            .iter()
            .find(is_likelier);
        if let Some(meant) = meant.filter(|_| !fits_if_needed) {
            return Err(Some(Remark::MeantFor(hand.card(meant))));
        } else if then.trash().contains(card) {
            return Ok(self.on_clue(clue, holder, slot_then, Flaw::Trash));
        } else if before.trash().contains(card) {
            let twin = self.twin_clued(first.unwrap_or(clue), slot, card);
            let fix = twin.or_else(|| self.missed_fix(slot));
            return Ok(fix.unwrap_or_else(|| self.unclear(Remark::Overtaken)));
        } else if chop == Some(slot_then) && worth_saving(then).contains(card) {
            return Err(None);
        }
        let below =
            (CardSet::of(card).predecessors().first()).filter(|&it| before.playable().contains(it));
        if let Some(below) = below {
            let others = || {
                before
                    .rules()
                    .seats()
                    .filter(|&it| it != game.events[clue].seat)
            };
            if let Some(seat) =
                others().find(|&it| game.clued_faces(self.index, it).contains(below))
            {
                return Err(Some(Remark::Waiting(seat, below)));
            }
            let newest = |seat| Some(then.hand(seat).card(game.unclued(clue, seat).newest()?));
            if let Some(seat) = others().find(|&it| it != holder && newest(it) == Some(below)) {
                return Ok(self.on_clue(clue, holder, slot_then, Flaw::Finesse(seat, below)));
            }
        }
        Ok(self.on_clue(clue, holder, slot_then, Flaw::Early))
    }

    /// The verdict on the clue that touched the second copy of a card, where both were clued.
    fn twin_clued(&self, clue: usize, slot: Slot, card: Card) -> Option<Judged> {
        let (game, holder) = (self.game, self.event.seat);
        let played =
            (clue..self.index).find(|&it| game.events[it].outcome == Outcome::Played(card))?;
        let rival = game.events[played].seat;
        let twin = game.events[played].slot().and_then(|slot| {
            let clue = *game.clues_on(played, rival, slot).first()?;
            let order = game.positions[played].order(rival, slot)?;
            Some((clue, game.slot_of(clue, rival, order)?))
        });
        // The later of the two clues is the one that made a pair.
        let (index, to, slot, other) = match (twin, self.slot_at(clue, slot)) {
            (Some((later, slot)), _) if later > clue => (later, rival, slot, holder),
            (Some(_), Some(slot)) => (clue, holder, slot, rival),
            _ => return None,
        };
        let flaw = match game.events[index].seat == other {
            true => Flaw::OwnTwin,
            false => Flaw::Twin(other),
        };
        Some(self.on_clue(index, to, slot, flaw))
    }

    fn on_clue(&self, index: usize, to: Seat, slot: Slot, flaw: Flaw) -> Judged {
        let seen = Seen::new(self.game, index);
        if !seen.knows_stacks() {
            return self.unclear(Remark::Unweighed);
        }
        let danger = seen.danger(to, slot).expect("nobody clues their own hand");
        self.on_teammate(
            FindingKind::MisleadingClue,
            index,
            Advice::Spare(danger, flaw),
        )
    }
}
