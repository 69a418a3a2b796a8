//! The search for a teammate who saw a danger and could have prevented it.

use super::finding::{Advice, FindingKind, Judged, Remark};
use super::inquiry::Inquiry;
use super::seen::Seen;
use crate::game::{Card, CardSet, Move, Slot};

/// The rounds that the search goes back.
const ROUNDS: usize = 3;

impl Inquiry<'_, '_> {
    /// The teammates' turns on which the mover already held this card, latest first, each with its slot then.
    fn turns_in_sight(&self, slot: Slot) -> Vec<(usize, Slot)> {
        let (game, holder) = (self.game, self.event.seat);
        let order = self
            .before()
            .order(holder, slot)
            .expect("the mover holds it");
        let earlier = (0..self.index)
            .rev()
            .take(ROUNDS * self.before().rules().players());
        earlier
            .map_while(|index| Some((index, game.slot_of(index, holder, order)?)))
            .filter(|&(index, _)| game.events[index].seat != holder)
            .collect()
    }

    /// Whether the move at `index` is a clue that saved a last copy on a chop, and could not be left
    /// to a player who moves after the mover and before that card's holder.
    fn is_urgent_save(&self, index: usize) -> bool {
        let (position, rules) = (&self.game.positions[index], self.before().rules());
        let steps = |seat| rules.distance(position.mover(), seat);
        let saved = self.game.chop_touched(index);
        saved.is_some_and(|(to, card)| {
            position.critical().contains(card) && steps(to) <= steps(self.event.seat) + 1
        })
    }

    /// Whether the only token at `index` was also needed for a last copy on the chop of a player who
    /// moves before the mover.
    fn is_torn(&self, index: usize) -> bool {
        let position = &self.game.positions[index];
        let others = position
            .rules()
            .seats()
            .filter(|&it| it != position.mover());
        let steps = |seat| position.rules().distance(position.mover(), seat);
        let mut sooner = others.filter(|&it| steps(it) < steps(self.event.seat));
        position.tokens() == 1
            && sooner.any(|seat| {
                let chop = self.game.chop(index, seat);
                chop.is_some_and(|it| position.critical().contains(position.hand(seat).card(it)))
            })
    }

    /// Whether it is a clue that touched a card to play, got one played blind, or spoke of a last copy.
    fn gets_a_card(&self, index: usize) -> bool {
        let position = &self.game.positions[index];
        let clue = self.game.clue_at(index).zip(self.game.fresh(index));
        clue.is_some_and(|((to, touched), (_, fresh))| {
            let hand = position.hand(to);
            self.game.got_blind_play(index)
                || touched.meets(hand.slots(position.playable()))
                || fresh.meets(hand.slots(position.critical()))
        })
    }

    /// Whether the move at `index` spent a token, and there has been none since.
    fn spends_last_token(&self, index: usize) -> bool {
        let since = &self.game.positions[index + 1..=self.index];
        self.game.clue_at(index).is_some() && since.iter().all(|it| it.tokens() == 0)
    }

    /// The latest teammate who could have saved a card that the mover let go as a matter of course.
    pub(super) fn missed_save(&mut self, slot: Slot, card: Card) -> Result<Judged, Remark> {
        let (game, holder) = (self.game, self.event.seat);
        let (was_last, mut excuse) = (self.before().critical().contains(card), None);
        for (index, slot) in self.turns_in_sight(slot) {
            let seen = Seen::new(game, index);
            let danger = seen.danger(holder, slot).expect("a teammate's card");
            // The teammate's own clue may be what moves the chop onto the card.
            let is_next = game.chop(index + 1, holder) == Some(slot)
                || danger.is_clued && game.last_round(self.index).contains(&index);
            let leaves_none = self.spends_last_token(index);
            let copies_seen = seen
                .view()
                .others()
                .flat_map(|it| it.1.cards())
                .filter(|&it| it == card);
            if (was_last || !seen.knows_stacks()) && !danger.is_last || copies_seen.count() > 1 {
                break;
            } else if self.is_urgent_save(index) {
                let is_theirs = game.clue_at(index).is_some_and(|it| it.0 == holder)
                    && !danger.is_clued
                    && !danger.on_chop;
                if let Some(clue) = seen
                    .clue_with_chop(holder, slot)
                    .filter(|&it| is_theirs && it != game.events[index].action)
                {
                    return Ok(self.on_teammate(
                        FindingKind::MissedSave,
                        index,
                        Advice::Save(danger, Some(clue)),
                    ));
                }
                excuse.get_or_insert(Remark::OtherSave(index + 1));
            } else if self.is_torn(index) {
                excuse.get_or_insert(Remark::Torn(index + 1));
            } else if (is_next || leaves_none)
                && let Some(clue) =
                    seen.clue_for(holder, slot, seen.view().critical() | CardSet::of(card))
                && self.would_help(index, clue)
            {
                let kind = match leaves_none {
                    true => FindingKind::LastToken,
                    false => FindingKind::MissedSave,
                };
                // Off the chop, a clue on the card would read as a call to play it.
                let clue = Some(clue).filter(|_| danger.on_chop || !leaves_none);
                return Ok(self.on_teammate(kind, index, Advice::Save(danger, clue)));
            }
        }
        Err(excuse.unwrap_or(Remark::Unseen))
    }

    /// The latest teammate who had a token and nothing as urgent to do, while the mover held a card
    /// that fit and did not know it.
    pub(super) fn unclued_play(&mut self, slot: Slot) -> Option<Judged> {
        let (game, holder) = (self.game, self.event.seat);
        for (index, slot) in self.turns_in_sight(slot) {
            let seen = Seen::new(game, index);
            let (danger, playable) = (seen.danger(holder, slot)?, seen.view().playable());
            let was_busy = matches!(game.events[index].action, Move::Play(_))
                || self.gets_a_card(index)
                || self.is_torn(index);
            if !playable.contains(danger.card) {
                break;
            } else if !was_busy
                && seen.knows_stacks()
                && let Some(clue) = seen.clue_for(holder, slot, playable)
                && self.would_help(index, clue)
            {
                return Some(self.on_teammate(
                    FindingKind::UncluedPlay,
                    index,
                    Advice::Tell(danger, clue),
                ));
            }
        }
        None
    }

    /// The latest teammate who could have told the mover that a clued card had become trash.
    pub(super) fn missed_fix(&self, slot: Slot) -> Option<Judged> {
        let mut turns = self.turns_in_sight(slot).into_iter();
        turns.find_map(|(index, slot)| {
            let seen = Seen::new(self.game, index);
            let (danger, trash) = (seen.danger(self.event.seat, slot)?, seen.view().trash());
            (danger.is_clued
                && seen.knows_stacks()
                && trash.contains(danger.card)
                && !self.is_urgent_save(index))
            .then_some(())?;
            let clue = seen.clue_for(danger.holder, slot, trash)?;
            Some(self.on_teammate(FindingKind::MissedFix, index, Advice::Fix(danger, clue)))
        })
    }

    /// The teammate who left the mover without a token, by a clue that spoke of trash alone.
    pub(super) fn wasted_token(&mut self) -> Option<Judged> {
        let index = (self.game.last_round(self.index)).rfind(|&it| self.spends_last_token(it))?;
        let (then, (to, fresh)) = (&self.game.positions[index], self.game.fresh(index)?);
        let is_idle = !self.gets_a_card(index) && !fresh.meets(then.hand(to).slots(then.needed()));
        (is_idle && Seen::new(self.game, index).knows_stacks()).then_some(())?;
        let mut others = then
            .distinct_moves()
            .filter(|it| !matches!(it, Move::Clue(..)));
        let advice = Advice::KeepToken(self.event.seat);
        (others.any(|it| self.would_help(index, it)))
            .then(|| self.on_teammate(FindingKind::LastToken, index, advice))
    }
}
