//! One loss or strike under examination.

use super::super::Loss;
use super::super::game::Game;
use super::finding::{Advice, Better, FindingKind, Judged, MoveVerdict, Remark, Warning};
use super::seen::Seen;
use super::weigh::Scales;
use crate::game::{CardSet, Event, Move, Outcome, Position, Rank, Slots};

/// The points by which another move must be better, from the mover's seat, to make an error.
pub(super) const CLEARLY: f64 = 0.25;

/// The cards that players save when they reach a chop: last copies, and 2s.
pub(super) fn worth_saving(position: &Position) -> CardSet {
    (position.critical() | position.needed() & CardSet::of_rank(Rank::new(2))) - position.playable()
}

pub(super) struct Inquiry<'a, 'r> {
    pub(super) game: &'a Game<'r>,
    pub(super) index: usize,
    pub(super) event: Event,
    pub(super) loss: Option<&'a Loss>,
    pub(super) seen: Seen<'r>,
    pub(super) scales: &'a mut Scales<'r>,
}

impl<'a, 'r> Inquiry<'a, 'r> {
    /// The real position before the move.
    pub(super) fn before(&self) -> &'a Position<'r> {
        &self.game.positions[self.index]
    }

    /// The mover's cards that really are one of these faces.
    pub(super) fn held(&self, faces: CardSet) -> Slots {
        self.before().hand(self.event.seat).slots(faces)
    }

    /// Whether another move at `index` may have kept some of the points that were lost.
    pub(super) fn would_help(&mut self, index: usize, action: Move) -> bool {
        let score = self.loss.map_or(0, |loss| loss.after + 1);
        self.scales
            .may_keep(&self.game.positions[index], action, score)
    }

    /// A verdict that blames nobody.
    pub(super) fn blameless(&self, verdict: MoveVerdict, kind: FindingKind) -> Judged {
        let points = self.loss.map_or(0, Loss::points);
        Judged {
            strike: matches!(self.event.outcome, Outcome::Misplayed(_)),
            ..Judged::new(self.index + 1, points, verdict, kind)
        }
    }

    pub(super) fn unclear(&self, remark: Remark) -> Judged {
        Judged {
            remark: Some(remark),
            ..self.blameless(MoveVerdict::Unclear, FindingKind::Unforeseen)
        }
    }

    /// A verdict on the teammate who moved at `index`.
    pub(super) fn on_teammate(&self, kind: FindingKind, index: usize, advice: Advice) -> Judged {
        Judged {
            fault: Some((index + 1, advice)),
            ..self.blameless(MoveVerdict::Team, kind)
        }
    }

    /// A verdict on the mover: an error if the move was sure to fail or another was clearly better.
    pub(super) fn on_mover(
        &self,
        kind: FindingKind,
        warning: Warning,
        better: Option<Better>,
    ) -> Judged {
        let is_sure = match warning {
            Warning::SureBomb | Warning::Clued(1.0) => true,
            Warning::HadPlay(_, 1.0) => self.before().deck_left() == 0,
            _ => false,
        };
        let better = better.filter(|it| it.gain >= CLEARLY);
        let verdict = if is_sure || better.is_some() {
            MoveVerdict::Error
        } else {
            MoveVerdict::Risk
        };
        Judged {
            fault: Some((self.index + 1, Advice::Own(warning, better))),
            ..self.blameless(verdict, kind)
        }
    }

    /// The plays that the mover can be advised to make: of cards known to fit and, on their last
    /// turn, of clued cards that may.
    pub(super) fn plays(&self) -> impl Iterator<Item = Move> + use<> {
        let view = self.seen.view();
        let may_fit =
            |&slot: &_| view.deck_left() == 0 && self.seen.candidates(slot).meets(view.playable());
        let guesses = self.seen.clued().iter().filter(may_fit);
        let slots = guesses.fold(self.seen.surely(view.playable()), |all, it| {
            all | Slots::of(it)
        });
        (slots & self.seen.of_known_gesture())
            .iter()
            .map(Move::Play)
    }

    /// The discard that they can be advised to make: of known trash, or else of the chop.
    pub(super) fn discard(&self) -> Option<Move> {
        let view = self.seen.view();
        let slot = (self.seen.surely(view.trash()).oldest()).or(self.seen.chop());
        slot.filter(|_| view.may_discard()).map(Move::Discard)
    }

    /// Every move that they can be advised to make.
    pub(super) fn sound_moves(&self) -> Vec<Move> {
        (self.plays().chain(self.discard()).chain(self.seen.stall())).collect()
    }
}
