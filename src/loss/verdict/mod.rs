//! From the ledger's last straw to its cause, by what each seat could see.
//!
//! The only convention assumed is the chop. Hindsight may excuse a player, but what they are told
//! comes from [`seen`] alone.

mod bomb;
mod discard;
mod finding;
mod inquiry;
mod seen;
mod teammate;
mod timing;
mod weigh;

pub(crate) use finding::{Advice, Better, Danger, Flaw, Judged, Remark, Warning};
pub use finding::{FindingKind, MoveVerdict};
pub(crate) use weigh::Scales;

use super::game::Game;
use super::{Cause, Loss};
use crate::game::{Event, Move, Outcome, Position};
use inquiry::Inquiry;
use seen::Seen;

/// The share of the lost points below which a move's cost with the deck hidden makes it luck.
const LUCK: f64 = 0.25;

/// Judges each of a game's losses and each of its strikes, in order, as they are asked for.
pub(crate) fn judge<'r>(
    scales: &mut Scales<'r>,
    start: &Position<'r>,
    moves: &[Move],
    losses: &[Loss],
) -> impl Iterator<Item = Judged> {
    let game = Game::replay(start, moves).expect("a game's moves are legal");
    (0..=moves.len()).filter_map(move |index| {
        let loss = losses.iter().find(|loss| loss.turn == start.turn() + index);
        let Some(&event) = game.events.get(index) else {
            return loss.map(|loss| stop(&game, loss));
        };
        (loss.is_some() || matches!(event.outcome, Outcome::Misplayed(_))).then(|| {
            examine(Inquiry {
                seen: Seen::new(&game, index),
                game: &game,
                index,
                event,
                loss,
                scales,
            })
        })
    })
}

/// Whether all can see that the maximum is gone, by the discards or by the pace.
fn is_lost(position: &Position) -> bool {
    let faces = position.rules().variant().faces();
    position.played() | position.needed() != faces || position.pace().is_some_and(|it| it < 0)
}

fn stop(game: &Game, loss: &Loss) -> Judged {
    let kind = match is_lost(&game.positions[game.events.len()]) {
        true => FindingKind::GaveUp,
        false => FindingKind::Stopped,
    };
    Judged::new(loss.turn, loss.points(), MoveVerdict::Unclear, kind)
}

/// Whether the player made the gesture of a play, which discards an orange card.
fn means_to_play(position: &Position, event: &Event) -> bool {
    let is_orange =
        (event.card()).is_some_and(|it| position.rules().variant().inverted().contains(it));
    matches!(event.action, Move::Play(_) | Move::PlayDeck) != is_orange
}

fn examine(mut inquiry: Inquiry) -> Judged {
    let (before, event, loss) = (inquiry.before(), inquiry.event, inquiry.loss);
    // A player who knows that a card is orange, or that it cannot fit, gets what they meant.
    let is_deliberate = |slot| {
        let inverted = before.rules().variant().inverted();
        inquiry.seen.candidates(slot).is_subset(inverted) || inquiry.seen.fit(slot) == Some(0.0)
    };
    let is_play = match event.action {
        Move::Discard(slot) if is_deliberate(slot) => false,
        Move::Play(slot) if is_deliberate(slot) && inquiry.seen.clued().contains(slot) => true,
        _ => means_to_play(before, &event),
    };
    let spent = event.slot().zip(event.card());
    if let Outcome::Misplayed(card) = event.outcome {
        return match event.slot() {
            None => inquiry.deck_bomb(),
            Some(_) if gives_up(&inquiry) => {
                inquiry.blameless(MoveVerdict::Unclear, FindingKind::GaveUp)
            }
            Some(slot) if is_play => inquiry.bomb(slot, card),
            Some(slot) => inquiry.lost_card(slot, card, None),
        };
    }
    let (cost, best) = inquiry.scales.table_cost(before, event.action);
    let (points, reason) = loss.map_or((0, Cause::Other), |it| (it.points(), it.reason));
    let lost_card = spent.filter(|&(_, card)| match reason {
        Cause::DoubleDiscard | Cause::LastCopy | Cause::LateTwin => true,
        Cause::ForcedDiscard => {
            before.needed().contains(card)
                && (before.critical().contains(card) || before.pace() > Some(0))
        }
        _ => false,
    });
    // If every other discard and a clue would have lost as much, the turn was needed for a play.
    let mut others = before
        .distinct_moves()
        .filter(|&it| it != event.action && !matches!(it, Move::Play(_)));
    let lost_card = lost_card.filter(|_| {
        is_play
            || !matches!(best, Move::Play(_))
            || others.any(|it| inquiry.would_help(inquiry.index, it))
    });
    let judged = match lost_card {
        _ if cost < LUCK * f64::from(points) => {
            let twin_is_undrawn = lost_card.is_some_and(|it| before.deck().contains(&it.1));
            let kind = if twin_is_undrawn {
                FindingKind::BottomDeck
            } else {
                FindingKind::Draws
            };
            let chop = inquiry
                .seen
                .chop()
                .filter(|&chop| lost_card.is_some_and(|it| it.0 != chop));
            Judged {
                remark: chop.map(Remark::NotChop),
                ..inquiry.blameless(MoveVerdict::Luck, kind)
            }
        }
        Some((slot, card)) if is_play => inquiry.bomb(slot, card),
        Some((slot, card)) => inquiry.lost_card(slot, card, Some(best)),
        None => inquiry.timing(best),
    };
    Judged {
        cost: Some(cost),
        ..judged
    }
}

/// Whether a bomb is one of the unasked plays with which a team ends a game that it has lost.
fn gives_up(inquiry: &Inquiry) -> bool {
    let (game, index) = (inquiry.game, inquiry.index);
    let end = &game.positions[game.events.len()];
    let ends_so = (end.struck_out() || !end.is_over())
        && (index..game.events.len())
            .all(|it| means_to_play(&game.positions[it], &game.events[it]));
    let is_wild =
        |slot| inquiry.seen.unclued().contains(slot) || inquiry.seen.fit(slot) == Some(0.0);
    is_lost(inquiry.before())
        && inquiry.before().deck_left() > 0
        && ends_so
        && inquiry.event.slot().is_some_and(is_wild)
        && inquiry.may_have_asked().is_none()
}
