//! The table's view of a standard game by a plain memoised search. It takes all trash as alike and
//! discards it first, and stops at a lost card, at too few turns and at a certain win.

use hanahat::game::{Card, Position, Suit};
use hashbrown::HashMap;

/// It gives up after this many positions.
const LIMIT: usize = 20_000_000;

/// Cards count from 1, five to a suit, and 0 is trash.
const TRASH: u8 = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    stacks: [u8; 5],
    /// Each in sorted order.
    hands: [[u8; 5]; 5],
    /// The copies of each card.
    deck: [u8; 26],
    left: u8,
    last_turns: u8,
    mover: u8,
    tokens: u8,
    strikes: u8,
}

struct Search {
    players: u8,
    hand_size: usize,
    known: HashMap<State, u64>,
}

/// The orders of the deck in which the best play scores 25, unless that takes too many positions.
pub fn wins(position: &Position) -> Option<u64> {
    let (rules, mut state) = (position.rules(), State::default());
    let number = |card: Card| match position.needed().contains(card) {
        true => 5 * card.suit().index() as u8 + card.rank().number(),
        false => TRASH,
    };
    state.stacks = std::array::from_fn(|suit| position.stack(Suit::new(suit)));
    for (seat, hand) in rules.seats().zip(&mut state.hands) {
        (hand.iter_mut().zip(position.hand(seat).cards()))
            .for_each(|(it, card)| *it = number(card));
        hand[..rules.hand_size()].sort_unstable();
    }
    position
        .deck()
        .iter()
        .for_each(|&card| state.deck[usize::from(number(card))] += 1);
    (state.left, state.last_turns) = (position.deck_left() as u8, rules.players() as u8);
    (state.mover, state.tokens) = (position.mover().index() as u8, position.tokens());
    state.strikes = position.strikes();
    let (players, hand_size, known) = (rules.players() as u8, rules.hand_size(), HashMap::new());
    Search {
        players,
        hand_size,
        known,
    }
    .wins(state)
}

impl Search {
    fn wins(&mut self, state: State) -> Option<u64> {
        let (to_play, orders) = (
            25 - state.stacks.iter().sum::<u8>(),
            (1..=state.left.into()).product(),
        );
        if to_play == 0 || to_play > state.left + state.last_turns {
            return Some(orders * u64::from(to_play == 0));
        } else if let Some(&wins) = self.known.get(&state) {
            return Some(wins);
        }
        (self.known.len() < LIMIT).then_some(())?;
        let (mut next, mut best) = (state, 0);
        next.mover = (state.mover + 1) % self.players;
        next.last_turns -= u8::from(state.left == 0);
        let (seat, hand) = (
            usize::from(state.mover),
            &state.hands[usize::from(state.mover)][..self.hand_size],
        );
        let fits =
            |card: u8| card != TRASH && state.stacks[usize::from(card - 1) / 5] == (card - 1) % 5;
        for (slot, &card) in hand.iter().enumerate().filter(|it| fits(*it.1)) {
            let mut next = next;
            next.stacks[usize::from(card - 1) / 5] += 1;
            next.tokens = 8.min(next.tokens + u8::from(card % 5 == 0));
            next.deck[0] += std::mem::take(&mut next.deck[usize::from(card)]);
            for hand in &mut next.hands {
                hand.iter_mut()
                    .filter(|it| **it == card)
                    .for_each(|it| *it = TRASH);
            }
            if best < orders {
                best = best.max(self.draw(next, seat, slot)?);
            }
        }
        if state.tokens > 0 && best < orders {
            let tokens = state.tokens - 1;
            best = best.max(self.wins(State { tokens, ..next })?);
        }
        // At 8 tokens a misplay stands in for the discard.
        next.strikes += u8::from(state.tokens == 8);
        next.tokens = 8.min(state.tokens + 1);
        let slots = if hand[0] == TRASH { 1 } else { self.hand_size };
        for (slot, &card) in hand[..slots].iter().enumerate() {
            let held = state
                .hands
                .as_flattened()
                .iter()
                .filter(|&&it| it == card)
                .count();
            let is_spare = card == TRASH
                || held + usize::from(state.deck[usize::from(card)]) > 1
                || state.left == 0;
            if is_spare && next.strikes < 3 && !(state.tokens == 8 && fits(card)) && best < orders {
                best = best.max(self.draw(next, seat, slot)?);
            }
        }
        self.known.insert(state, best);
        Some(best)
    }

    /// The wins once a card has left this slot.
    fn draw(&mut self, state: State, seat: usize, slot: usize) -> Option<u64> {
        let mut wins = 0;
        for (card, copies) in (0..).zip(state.deck) {
            if copies > 0 || card == TRASH && state.left == 0 {
                let mut next = state;
                next.hands[seat][slot] = card;
                next.hands
                    .iter_mut()
                    .for_each(|hand| hand[..self.hand_size].sort_unstable());
                next.deck[usize::from(card)] = copies.saturating_sub(1);
                next.left = state.left.saturating_sub(1);
                wins += u64::from(copies.max(1)) * self.wins(next)?;
            }
        }
        Some(wins)
    }
}
