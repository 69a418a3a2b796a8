//! A move that lost no card, but spent a turn, a token or a draw that the team needed.

use super::finding::{FindingKind, Judged, Remark, Warning};
use super::inquiry::{CLEARLY, Inquiry};
use crate::game::{Move, Outcome};

impl Inquiry<'_, '_> {
    /// `best` is the best move with every hand in view.
    pub(super) fn timing(&mut self, best: Move) -> Judged {
        let (game, made, before) = (self.game, self.event.action, self.before());
        let was_asked = matches!(made, Move::Play(slot) if game.asking_clue(self.index, slot).is_some()
            || self.seen.unclued().contains(slot) && self.may_have_asked().is_some());
        // Only the timing is weighed, not the choice of card: a finesse that works is no gamble.
        let given = match self.event.outcome {
            Outcome::Played(_) => Some(before.playable()),
            Outcome::Discarded(_) if before.deck_left() > 0 => Some(before.trash()),
            _ => None,
        };
        let is_other = |it: &Move| {
            std::mem::discriminant(it) != std::mem::discriminant(&made)
                || matches!(it, Move::Play(_))
        };
        let others = self.sound_moves().into_iter().filter(is_other);
        let better = (self.scales).seat_choice(&self.seen, (made, given), others);
        // A play that a clue asked for is a normal move, which it takes more to call an error.
        let margin = if was_asked { 2.0 * CLEARLY } else { CLEARLY };
        let better = better.filter(|it| it.gain >= margin);
        // Hindsight may withhold that advice, where it would have lost as well or the clue was a
        // finesse that worked, but may not put other advice to the mover in its place.
        if let Some(better) = better
            .filter(|it| !game.got_blind_play(self.index) && self.would_help(self.index, it.action))
        {
            let kind = match better.action {
                Move::Play(_) if !matches!(made, Move::Play(_)) => FindingKind::MissedPlay,
                _ => FindingKind::Timing,
            };
            return self.on_mover(kind, Warning::Pace, Some(better));
        }
        let unplayed = best.slot().filter(|_| matches!(best, Move::Play(_)));
        if let Some(slot) =
            unplayed.filter(|&it| self.seen.fit(it) != Some(1.0) || !matches!(made, Move::Play(_)))
        {
            if better.is_none()
                && !matches!(made, Move::Play(_))
                && game.asking_clue(self.index, slot).is_some()
                && let Some(warning) = self.likeliest_asked()
            {
                return self.on_mover(FindingKind::MissedPlay, warning, None);
            } else if let Some(judged) = self.unclued_play(slot) {
                return judged;
            }
        }
        let excuse = match unplayed {
            _ if game.got_blind_play(self.index) => Remark::Finesse,
            _ if better.is_some() => Remark::InVain,
            _ if !self.seen.can_weigh() => Remark::Unweighed,
            Some(slot) if self.seen.fit(slot) != Some(1.0) => {
                Remark::Untold(before.hand(self.event.seat).card(slot))
            }
            _ => Remark::OwnCards,
        };
        let wasted = matches!(made, Move::Discard(_)).then(|| self.wasted_token());
        wasted.flatten().unwrap_or_else(|| self.unclear(excuse))
    }

    /// Of the cards that a clue still asks for, the likeliest to fit.
    pub(super) fn likeliest_asked(&self) -> Option<Warning> {
        let asked = self
            .seen
            .clued()
            .iter()
            .filter(|&it| self.game.asking_clue(self.index, it).is_some());
        let rated = asked.filter_map(|slot| Some((slot, self.seen.fit(slot)?)));
        let (slot, fit) = rated.max_by(|a, b| a.1.total_cmp(&b.1))?;
        // Nobody is faulted for declining a guess that could end the game.
        let may_strike = self.before().strikes() + 1 < self.before().rules().options().strikes;
        (may_strike || fit == 1.0).then_some(Warning::HadPlay(slot, fit))
    }
}
