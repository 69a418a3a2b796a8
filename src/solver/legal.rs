//! From a win in the search's easier game to legal moves.
//!
//! Almost every line is legal as it stands. The others discard at 8 tokens, misplay from the deck
//! pass where no clue is legal, play an orange card at 8 tokens or fail a speedrun. If they do not replay, a search over the engine's own
//! moves decides, with the fast search as its bound.

use hashbrown::HashSet;

use super::cpu::Cpu;
use super::memory;
use super::meter::Spent;
use super::node::{Act, Node, Step};
use super::search::Run;
use super::speedrun;
use crate::game::{Card, CardSet, Clue, MAX_PLAYERS, Move, Outcome, Position, Slot, Tokens};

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

/// No fewer than a line can make, as a proof needs. Orange cards are discarded there for nothing.
pub(super) fn most_cap_discards(position: &Position) -> u8 {
    match position.rules().variant().inverted().is_empty() {
        true => cap_discards(position),
        false => u8::MAX,
    }
}

/// Whether the steps are sure to replay.
pub(super) fn is_sure_to_replay(
    position: &Position,
    mut steps: impl Iterator<Item = Step>,
) -> bool {
    let options = position.rules().options();
    position.rules().cards_move_alike()
        && !options.speedrun
        && steps.all(|step| match step.act {
            Act::Play(_) => true,
            Act::Trash | Act::Discard(_) => {
                options.discard_at_max || step.half_tokens < Tokens::FULL
            }
            Act::Deck => false,
        })
}

/// The steps as legal moves, and where they lead, if the engine accepts them and they reach the goal.
/// A speedrun must get to its end as well.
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
    if position.rules().options().speedrun {
        position = pass_to_the_end(position, &mut line);
        (position.is_over() && position.score() == position.cards_played()).then_some(())?;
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
        Act::Trash => spare_slot(position, goal),
    }?;
    // At 8 tokens a misplay is the only way to be rid of most cards.
    Some(match position.preview(Move::Discard(slot)) {
        Ok(_) => Move::Discard(slot),
        Err(_) => Move::Play(slot),
    })
}

/// The card that the mover can best do without, on the way to a goal.
fn spare_slot(position: &Position, goal: CardSet) -> Option<Slot> {
    let (hand, rules) = (position.hand(position.mover()), position.rules());
    let twice = |&card: &Card| hand.slots(CardSet::of(card)).len() > 1;
    let kept = CardSet::only_if(rules.options().speedrun, position.critical());
    let free = CardSet::only_if(!position.may_discard(), rules.variant().inverted());
    let kinds = [
        ((CardSet::ALL - goal - kept) | position.trash()) & free,
        position.trash(),
        CardSet::ALL - goal - kept,
    ];
    (kinds.iter().find_map(|&faces| hand.slots(faces).oldest()))
        .or_else(|| hand.slots(CardSet::of(hand.cards().find(twice)?)).oldest())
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

/// A discard, or failing that a misplay that does not end the game. A speedrun keeps its last copies.
fn throw_away(position: &Position) -> Option<Move> {
    let (hand, options) = (position.hand(position.mover()), position.rules().options());
    let kept = CardSet::only_if(options.speedrun, position.critical());
    let legal = |action: &Move| position.preview(*action).is_ok();
    let slots = (hand.slots(position.trash()).iter()).chain(hand.slots(CardSet::ALL - kept).iter());
    let survives = position.strikes() + 1 < options.strikes;
    let misplays = hand.slots(CardSet::ALL - position.playable() - kept).iter();
    (slots.map(Move::Discard).find(legal))
        .or_else(|| misplays.map(Move::Play).find(legal).filter(|_| survives))
}

/// Extends the line that led to `position` to the end of the game without changing the stacks, as far
/// as that is possible.
pub(super) fn pass_to_the_end<'r>(
    mut position: Position<'r>,
    line: &mut Vec<Move>,
) -> Position<'r> {
    while !position.is_over() {
        let discard =
            throw_away(&position).filter(|_| position.may_discard() && position.deck_left() > 0);
        let action = discard
            .or_else(|| clue(&position))
            .or_else(|| throw_away(&position));
        let Some(event) = action.and_then(|action| position.apply(action).ok()) else {
            break;
        };
        line.push(event.action);
    }
    position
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

type Identity = ([u64; MAX_PLAYERS], CardSet, [usize; 6]);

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
        let mut moves = Vec::from_iter(position.distinct_moves());
        if position.rules().options().speedrun {
            // Its fault comes late, so follow the line that far, and spend no token or strike idly.
            let first = self.run.search.steps().next();
            let hint =
                first.and_then(
                    |step| match usize::from(step.seat) == position.mover().index() {
                        true => as_move(position, self.goal, step.act),
                        false => position.distinct_clues().next(),
                    },
                );
            moves.sort_by_cached_key(|&it| (Some(it) != hint, waste(position, it)));
        } else {
            moves.sort_by_key(|action| !matches!(action, Move::Clue(..)));
        }
        for action in moves {
            self.run.search.meter.spend(self.run.limit)?;
            let Ok(child) = position.after(&[action]) else {
                continue;
            };
            if self.seen.len() == self.most_seen {
                self.seen.clear();
            }
            let node = Node::new(&child, self.goal);
            if self.seen.insert(identity(&child))
                && speedrun::allows(&child, self.goal)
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

/// Roughly how much a legal move gives up.
fn waste(position: &Position, action: Move) -> u8 {
    match position.preview(action).map(|event| event.outcome) {
        Ok(Outcome::Played(_)) => 0,
        Ok(Outcome::Discarded(card)) if position.trash().contains(card) => 1,
        Ok(Outcome::Clued(_)) => 2,
        Ok(Outcome::Discarded(_)) => 3,
        _ => 4,
    }
}

/// Everything that the rest of the game depends on, with each hand sorted.
fn identity(position: &Position) -> Identity {
    // Only a speedrun's proofs are long enough to gain by taking all trash as one.
    let rules = position.rules();
    let merges = rules.options().speedrun && rules.cards_move_alike();
    let alike = CardSet::only_if(merges, position.trash());
    let mut hands = [0; MAX_PLAYERS];
    for seat in rules.seats() {
        let hand = position.hand(seat);
        for card in (hand.faces() - alike).iter() {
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
        position.last_clue().map_or(2, |kind| kind as usize),
    ];
    (hands, position.played(), counters)
}
