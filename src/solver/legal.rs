//! From a win in the search's easier game to legal moves.
//!
//! Almost every line is legal as it stands. The others discard at 8 tokens, misplay from the deck
//! or pass where no clue touches a card; if they do not replay, a search over the engine's own
//! moves decides, with the fast search as its bound.

use hashbrown::HashSet;

use super::cpu::Cpu;
use super::memory;
use super::meter::Spent;
use super::node::{Act, Node, Step};
use super::search::Run;
use crate::game::{CardSet, Clue, MAX_PLAYERS, Move, Position, Slot, Tokens};

/// How many discards at 8 tokens a line from this position can get away with: a misplay can
/// stand in for one.
pub(super) fn cap_discards(position: &Position) -> u8 {
    let options = position.rules().options();
    if options.discard_at_max {
        u8::MAX
    } else {
        options.strikes.saturating_sub(position.strikes() + 1)
    }
}

/// Whether the steps are sure to replay.
pub(super) fn is_sure_to_replay(
    position: &Position,
    mut steps: impl Iterator<Item = Step>,
) -> bool {
    let options = position.rules().options();
    position.rules().every_card_takes_a_clue()
        && steps.all(|step| match step.act {
            Act::Play(_) => true,
            Act::Trash | Act::Discard(_) => {
                options.discard_at_max || step.half_tokens < Tokens::FULL
            }
            Act::Deck => false,
        })
}

/// The steps as legal moves, and where they lead, if the engine accepts them and they reach the goal.
pub(super) fn replay<'r>(
    start: &Position<'r>,
    goal: CardSet,
    steps: impl Iterator<Item = Step>,
) -> Option<(Vec<Move>, Position<'r>)> {
    let mut position = *start;
    let mut line = Vec::with_capacity(96);
    for step in steps {
        while position.mover().index() != usize::from(step.seat)
            || position.half_tokens() == Tokens::FULL && step.half_tokens < Tokens::FULL
        {
            line.push(position.apply(pass(&position)?).ok()?.action);
        }
        let action = as_move(&position, goal, step.act)?;
        line.push(position.apply(action).ok()?.action);
    }
    goal.is_subset(position.played())
        .then_some((line, position))
}

fn as_move(position: &Position, goal: CardSet, act: Act) -> Option<Move> {
    let hand = position.hand(position.mover());
    let slot_of = |card| hand.slots(CardSet::of(card)).oldest();
    let slot = match act {
        Act::Play(card) => {
            // A card thrown at 8 tokens may have fitted. The misplay that it saved is made now.
            let trash = CardSet::only_if(position.played().contains(card), position.trash());
            return slot_of(card).or(hand.slots(trash).oldest()).map(Move::Play);
        }
        Act::Deck => return Some(Move::PlayDeck),
        Act::Discard(card) => slot_of(card),
        Act::Trash => (hand.slots(position.trash()).oldest())
            .or_else(|| hand.slots(CardSet::ALL - goal).oldest())
            .or_else(|| {
                let mut copies = hand.cards().map(|card| hand.slots(CardSet::of(card)));
                copies.find(|copies| copies.len() > 1)?.oldest()
            }),
    }?;
    // At 8 tokens a misplay is the only way to be rid of a card.
    Some(if position.may_discard() {
        Move::Discard(slot)
    } else {
        Move::Play(slot)
    })
}

/// A move that gives up the turn. Until the deck is empty only a clue does.
fn pass(position: &Position) -> Option<Move> {
    clue(position).or_else(|| throw_away(position).filter(|_| position.deck_left() == 0))
}

/// Any legal clue. The rank of the next player's oldest card nearly always is one.
fn clue(position: &Position) -> Option<Move> {
    let next = position.rules().after(position.mover(), 1);
    let oldest = position.hand(next).cards().next();
    (oldest.map(|card| Move::Clue(next, Clue::Rank(card.rank().number()))))
        .filter(|&clue| position.preview(clue).is_ok())
        .or_else(|| position.legal_clues().next())
}

/// A discard, or failing that a misplay that does not end the game.
fn throw_away(position: &Position) -> Option<Move> {
    let hand = position.hand(position.mover());
    if position.may_discard() {
        let trash = hand.slots(position.trash()).oldest();
        return Some(Move::Discard(trash.unwrap_or(Slot::new(0))));
    }
    let survives = position.strikes() + 1 < position.rules().options().strikes;
    hand.slots(CardSet::ALL - position.playable())
        .oldest()
        .filter(|_| survives)
        .map(Move::Play)
}

/// Extends the line that led to `position` to the end of the game without changing the stacks.
pub(super) fn pass_to_the_end(mut position: Position, line: &mut Vec<Move>) {
    while !position.is_over() {
        let discard =
            throw_away(&position).filter(|_| position.may_discard() && position.deck_left() > 0);
        let action = discard
            .or_else(|| clue(&position))
            .or_else(|| throw_away(&position));
        let Some(event) = action.and_then(|action| position.apply(action).ok()) else {
            return;
        };
        line.push(event.action);
    }
}

/// A legal line to a goal that the search has just reached, or `None` if there is none.
pub(super) fn find(
    run: Run<impl Cpu>,
    position: &Position,
    goal: CardSet,
    bytes: u64,
) -> Result<Option<Vec<Move>>, Spent> {
    let mut walk = Walk {
        run,
        goal,
        seen: HashSet::new(),
        most_seen: memory::entries::<Identity>(bytes, MAX_SEEN),
    };
    walk.line(position)
}

type Identity = ([u64; MAX_PLAYERS], CardSet, [usize; 5]);

/// The set only saves work, and this many positions take 6 MB.
const MAX_SEEN: usize = 50_000;

struct Walk<'a, C> {
    run: Run<'a, C>,
    goal: CardSet,
    seen: HashSet<Identity>,
    most_seen: usize,
}

impl<C: Cpu> Walk<'_, C> {
    fn line(&mut self, position: &Position) -> Result<Option<Vec<Move>>, Spent> {
        if let Some((line, _)) = replay(position, self.goal, self.run.search.steps()) {
            return Ok(Some(line));
        }
        let cards = position
            .legal_moves()
            .filter(|action| !matches!(action, Move::Clue(..)));
        for action in position.legal_clues().take(1).chain(cards) {
            self.run.search.meter.spend(self.run.limit)?;
            let Ok(child) = position.after(&[action]) else {
                continue;
            };
            if self.seen.len() == self.most_seen {
                self.seen.clear();
            }
            let node = Node::new(&child, self.goal);
            if self.seen.insert(identity(&child))
                && self.run.wins(&node)?
                && let Some(mut line) = self.line(&child)?
            {
                line.insert(0, action);
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// Everything that the rest of the game depends on, with each hand sorted.
fn identity(position: &Position) -> Identity {
    let mut hands = [0; MAX_PLAYERS];
    for seat in position.rules().seats() {
        let hand = position.hand(seat);
        for card in hand.faces().iter() {
            let copies = hand.slots(CardSet::of(card)).len() as u64;
            hands[seat.index()] = hands[seat.index()] << 8 | copies << 5 | card.index() as u64;
        }
    }
    let counters = [
        position.deck_left(),
        position.turns_left().unwrap_or(0),
        position.mover().index(),
        position.half_tokens().into(),
        position.strikes().into(),
    ];
    (hands, position.played(), counters)
}
