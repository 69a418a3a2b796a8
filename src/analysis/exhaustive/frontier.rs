//! Everything that two players could have made of the cards drawn so far.
//!
//! A team that knows the deck picks the best of all lines, so a deal's best score is the best over
//! the states that any line reaches. Those depend only on the cards drawn, which lets deals share a
//! prefix, and few of them are worth keeping.
//!
//! States are compared in an easier game, where a player may discard at 8 tokens, since there more
//! of anything never hurts. That gives an upper bound. Each state also counts its tokens under the
//! real rules, and those that a legal line reaches give a lower bound.

use crate::game::{Card, CardSet, Copies, Rules};

const PLAYERS: usize = 2;
const FULL: i8 = 8;
/// Tokens enough for every pass that the rest of the game could want.
const PLENTY: i8 = 100;
/// In place of the real tokens, where no legal line is known.
const ILLEGAL: i8 = -100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    played: CardSet,
    needed: CardSet,
    /// The needed faces that each seat holds. Its other slots hold trash.
    hands: [CardSet; PLAYERS],
    seat: usize,
    /// Tokens in the easier game.
    tokens: i8,
    real_tokens: i8,
}

/// The states worth keeping just after a draw, on a deck of plain suits.
pub(super) struct Frontier<'r> {
    rules: &'r Rules,
    undrawn: Copies,
    left: u8,
    states: Vec<State>,
}

impl<'r> Frontier<'r> {
    /// The frontier once these cards are dealt and drawn.
    pub(super) fn new(rules: &'r Rules, cards: &[Card]) -> Self {
        let (dealt, drawn) = cards.split_at(PLAYERS * rules.hand_size());
        let undrawn = dealt
            .iter()
            .copied()
            .fold(rules.variant().copies(), Copies::without);
        let mut hands = [CardSet::EMPTY; PLAYERS];
        for (hand, cards) in hands.iter_mut().zip(dealt.chunks(rules.hand_size())) {
            *hand = cards.iter().copied().collect();
        }
        let start = State {
            played: CardSet::EMPTY,
            needed: rules.variant().faces(),
            hands,
            seat: rules.options().first_seat.index(),
            tokens: FULL,
            real_tokens: FULL,
        };
        let opening = Self {
            rules,
            undrawn,
            left: undrawn.total(CardSet::ALL) as u8,
            states: vec![start],
        };
        drawn
            .iter()
            .fold(opening, |frontier, &card| frontier.draw(card))
    }

    pub(super) fn undrawn(&self) -> Copies {
        self.undrawn
    }

    pub(super) fn states(&self) -> &[State] {
        &self.states
    }

    /// The frontier of one of these states alone.
    pub(super) fn only(&self, state: State) -> Self {
        Self {
            states: vec![state],
            ..*self
        }
    }

    /// The frontier once some player has drawn this card.
    pub(super) fn draw(&self, card: Card) -> Self {
        let mut next = Self {
            left: self.left - 1,
            states: Vec::with_capacity(2 * self.states.len() + 4),
            ..*self
        };
        next.undrawn.remove(CardSet::of(card));
        for state in &self.states {
            self.moves(state, card, |state| next.keep(state));
        }
        next
    }

    /// The lower and upper bound on the best score, with the deck empty.
    pub(super) fn score(&self) -> [u8; 2] {
        let (mut lower, mut upper) = (0, 0);
        for state in &self.states {
            let score = state.last_round(state.played, 0);
            upper = upper.max(score);
            if state.real_tokens >= 0 {
                lower = lower.max(score);
            }
        }
        [lower, upper]
    }

    /// Each way to draw the next card: a clue or none, then a play or a discard.
    fn moves(&self, state: &State, drawn: Card, mut visit: impl FnMut(State)) {
        let options = self.rules.options();
        let tops = CardSet::of_rank(self.rules.variant().top_rank());
        let (playable, drawn) = (playable(state.played), CardSet::of(drawn));
        for clues in 0..=state.tokens.min(1) {
            let seat = (state.seat + clues as usize) % PLAYERS;
            let (tokens, real) = (state.tokens - clues, state.real_tokens - clues);
            let hand = state.hands[seat];
            let mut act = |hand, played, gain, real| {
                let mut next = State {
                    played: state.played | played,
                    seat: (seat + 1) % PLAYERS,
                    tokens: gained(tokens, gain),
                    real_tokens: gained(real, gain),
                    ..*state
                };
                next.hands[seat] = hand;
                visit(next);
            };
            for card in (hand & playable).iter().map(CardSet::of) {
                act((hand - card) | drawn, card, card.meets(tops), real);
            }
            if options.deck_plays && self.left == 1 {
                let fits = drawn.meets(playable);
                let survives = fits || options.strikes > 1;
                act(
                    hand,
                    drawn & playable,
                    false,
                    if survives { real } else { ILLEGAL },
                );
            }
            // At 8 tokens a round of clues must come before the discard.
            let blocked = real == FULL && !options.discard_at_max;
            let real = if blocked { real - PLAYERS as i8 } else { real };
            if hand.len() < self.rules.hand_size() {
                act(hand | drawn, CardSet::EMPTY, true, real);
            } else {
                for card in hand.iter().map(CardSet::of) {
                    act((hand - card) | drawn, CardSet::EMPTY, true, real);
                }
            }
        }
    }

    /// Adds a state, unless another is as good, and drops those that it makes needless.
    fn keep(&mut self, mut state: State) {
        if self.left == 0 {
            return self.states.push(state);
        }
        let alive = state.played | self.undrawn.any();
        let alive = state.hands.iter().fold(alive, |all, &hand| all | hand);
        state.needed = alive - state.played - (CardSet::ALL - alive).and_above();
        state.hands = state.hands.map(|hand| hand & state.needed);
        for tokens in [&mut state.tokens, &mut state.real_tokens] {
            if *tokens >= self.left as i8 {
                *tokens = PLENTY;
            }
        }
        if state.real_tokens == PLENTY {
            (state.seat, state.tokens) = (0, PLENTY);
        }
        if !self.states.iter().any(|it| it.covers(&state)) {
            self.states.retain(|it| !state.covers(it));
            self.states.push(state);
        }
    }
}

impl State {
    /// The best score with the deck empty, after so many `turns` have left these cards `played`.
    fn last_round(&self, played: CardSet, turns: usize) -> u8 {
        if turns == PLAYERS {
            return played.len() as u8;
        }
        let plays = self.hands[(self.seat + turns) % PLAYERS] & playable(played);
        let after = |played| self.last_round(played, turns + 1);
        let best = plays
            .iter()
            .map(|card| after(played | CardSet::of(card)))
            .max();
        best.unwrap_or_else(|| after(played))
    }

    /// Whether this state does as well as the other by following its line. Where the other plays
    /// a card that this one cannot, this one discards, so its lead must pay for all such cards.
    fn covers(&self, other: &Self) -> bool {
        let Some(lead) = self.played.len().checked_sub(other.played.len()) else {
            return false;
        };
        let hands = self.hands.iter().zip(&other.hands);
        let lacks = hands.fold(other.played, |all, (&ours, &theirs)| all | (theirs - ours));
        let unfollowed = other.needed & (self.played | (lacks - self.played).and_above());
        let clues = i8::from(self.seat != other.seat);
        let affords = |ours, theirs| ours == PLENTY || theirs == ILLEGAL || ours - clues >= theirs;
        unfollowed.len() <= lead
            && affords(self.tokens, other.tokens)
            && affords(self.real_tokens, other.real_tokens)
    }
}

fn playable(played: CardSet) -> CardSet {
    CardSet::ALL - played - (CardSet::ALL - played).successors()
}

fn gained(tokens: i8, gain: bool) -> i8 {
    match tokens {
        ..0 => ILLEGAL,
        0..FULL => tokens + i8::from(gain),
        _ => tokens,
    }
}
