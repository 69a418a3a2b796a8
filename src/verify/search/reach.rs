//! The search for a legal game that reaches a failing table.
//!
//! The deal is free, so any player can be given whichever card is to go next. That leaves the order
//! of plays, discards and clues, which is drawn at random until the engine arrives at the failure.

use crate::game::{Card, Deal, Move, Outcome, Position, Rules, Shuffler, Slot, Tokens};
use crate::hat::{Code, Facts, Marks};
use crate::verify::clue::MarkedSetup;
use crate::verify::{Fault, Property};

const ATTEMPTS: u64 = 3_000;
const PURPOSE: u64 = 0x72_6561_6368;

/// A game up to the turn of a failing clue, and the table then.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) deal: Deal,
    pub(crate) moves: Vec<Move>,
    pub(crate) table: MarkedSetup,
}

/// A game that reaches the stacks, discards and hands of `table` and fails there. With `same_tokens`
/// it also has the table's tokens; without, it leaves room for the receivers' moves if it can.
pub(crate) fn reach(
    code: &Code,
    rules: &Rules,
    table: &MarkedSetup,
    fault: Fault,
    same_tokens: bool,
) -> Option<Route> {
    let target = table.position(rules);
    let same_tokens = same_tokens || (code.reads_last_token() && Facts::on(&target).last_token);
    let same_tokens =
        same_tokens || (code.in_turn.is_some() && target.half_tokens() < Tokens::FULL);
    let can_clue = !table.check_clue(code, rules).line(target).is_empty();
    let mut fallback = None;
    for attempt in 0..ATTEMPTS {
        let mut shuffler = Shuffler::new(0, PURPOSE, attempt);
        // Early attempts give as few clues as they can.
        let spent = (attempt / 8 % 8) as u8 * Tokens::CLUE;
        let tokens = if same_tokens {
            target.half_tokens()
        } else {
            Tokens::FULL - spent
        };
        let Some((mut route, end)) = Plan::draw(&target, tokens, &mut shuffler)
            .and_then(|plan| plan.play(code, &target, table.marks))
            .filter(|(_, end)| !same_tokens || end.half_tokens() == tokens)
        else {
            continue;
        };
        route.table.calls = table.calls;
        let check = route.table.check_clue_at(code, &end);
        if !check.faults.contains(fault) {
            continue;
        }
        let mut receivers = check.receivers().iter();
        let failing = receivers.position(|it| it.faults.contains(fault));
        let shown = fault.property() != Property::Safety
            || failing.is_some_and(|place| check.line(end).len() > place + 1);
        if shown || same_tokens || !can_clue {
            return Some(route);
        }
        fallback.get_or_insert(route);
    }
    fallback
}

/// A deal, and for each turn a play, a discard or `None` for some clue.
struct Plan {
    cards: Vec<Option<Card>>,
    turns: Vec<Option<Move>>,
    /// By seat, the places in the deal of the cards held at the end.
    hands: Vec<Vec<usize>>,
    mover: usize,
}

impl Plan {
    /// A random order of the moves that lead to `target`, aimed at ending on `goal` half tokens.
    fn draw(target: &Position, goal: u8, shuffler: &mut Shuffler) -> Option<Self> {
        let (rules, variant) = (target.rules(), target.rules().variant());
        let (players, size, gains) = (rules.players(), rules.hand_size(), variant.tokens());
        let mut plays: Vec<_> = target.played().iter().collect();
        plays.reverse();
        let mut discards: Vec<_> = target.discards().collect();
        let mut plan = Self {
            cards: vec![None; variant.deck_size()],
            turns: Vec::new(),
            hands: (0..players)
                .map(|i| (i * size..(i + 1) * size).collect())
                .collect(),
            mover: rules.options().first_seat.index(),
        };
        let (mut tokens, mut next) = (Tokens::FULL, players * size);
        while !plays.is_empty() || !discards.is_empty() || tokens > goal {
            let tasks = plays.len() + discards.len();
            let due = usize::from(tokens) + discards.len() * usize::from(gains.per_discard);
            let clues = due
                .saturating_sub(goal.into())
                .div_ceil(Tokens::CLUE.into());
            let roll = shuffler.below((tasks + clues) as u32) as usize;
            let plays_now = roll < plays.len();
            let must_clue = !plays_now && tokens == Tokens::FULL;
            if must_clue || roll >= tasks {
                let Some(left) = tokens.checked_sub(Tokens::CLUE) else {
                    (tasks > 0).then_some(())?;
                    continue;
                };
                tokens = left;
                plan.turns.push(None);
            } else {
                let hand = &mut plan.hands[plan.mover];
                let slot = shuffler.below(hand.len().max(1) as u32) as usize;
                let card = if plays_now {
                    plays.pop()
                } else {
                    discards.pop()
                }?;
                plan.cards[*hand.get(slot)?] = Some(card);
                hand.remove(slot);
                hand.extend((next < variant.deck_size()).then_some(next));
                next += 1;
                let (action, after): (fn(Slot) -> Move, _) = if plays_now {
                    (
                        Move::Play,
                        gains.after_play(tokens, card.rank() == variant.top_rank()),
                    )
                } else {
                    (Move::Discard, gains.after_discard(tokens))
                };
                tokens = after;
                plan.turns.push(Some(action(Slot::new(slot))));
            }
            plan.mover = (plan.mover + 1) % players;
        }
        Some(plan)
    }

    /// Puts the target's hands and deck in place, and plays the turns out.
    fn play<'r>(
        mut self,
        code: &Code,
        target: &Position<'r>,
        wanted: Marks,
    ) -> Option<(Route, Position<'r>)> {
        let rules = target.rules();
        // By place in the deal, the worth of a clue that touches the card.
        let mut worth = vec![0; self.cards.len()];
        for steps in 0..rules.players() {
            let seat = rules.after(target.mover(), steps);
            let places = &self.hands[(self.mover + steps) % rules.players()];
            (places.len() == target.hand_len(seat)).then_some(())?;
            for (slot, (&place, card)) in places.iter().zip(target.hand(seat).cards()).enumerate() {
                self.cards[place] = Some(card);
                let marked = wanted.of(seat).contains(Slot::new(slot));
                worth[place] = if marked { 1 } else { -9 * i32::from(steps > 0) };
            }
        }
        let mut deck = target.deck().iter().copied();
        let cards = self.cards.iter().map(|card| card.or_else(|| deck.next()));
        let deal = Deal::new(rules.variant(), &cards.collect::<Option<Vec<_>>>()?).ok()?;

        let (mut position, mut marks) = (Position::new(rules, &deal), Marks::NONE);
        let mut moves = Vec::new();
        for turn in self.turns {
            let gain =
                |action: &Move| match (*action, position.preview(*action).map(|it| it.outcome)) {
                    (Move::Clue(to, _), Ok(Outcome::Clued(touched))) => (touched - marks.of(to))
                        .iter()
                        .filter_map(|slot| position.order(to, slot))
                        .map(|order| worth[order.index()])
                        .sum(),
                    _ => 0,
                };
            let action = turn.or_else(|| position.legal_clues().max_by_key(gain))?;
            let event = position.preview(action).ok()?;
            marks.observe(code.marking, &position, &event);
            position.commit(&event);
            moves.push(action);
        }
        let table = MarkedSetup::of(
            &position,
            if code.reads_marks() {
                marks
            } else {
                Marks::NONE
            },
        );
        (!position.is_over() && position.tokens() > 0)
            .then_some((Route { deal, moves, table }, position))
    }
}
