//! The table's view by trying every legal move and every draw, on the engine alone.

use hanahat::game::{Card, Move, Position, Setup, Suit};
use hashbrown::HashMap;

/// The same position with other hands and another deck.
pub fn dealt<'r>(position: &Position<'r>, hands: Vec<Vec<Card>>, deck: Vec<Card>) -> Position<'r> {
    let (rules, mut setup) = (position.rules(), Setup::new(hands, deck));
    setup.stacks =
        Vec::from_iter((0..rules.variant().suits()).map(|it| position.stack(Suit::new(it))));
    (setup.half_tokens, setup.strikes) = (position.half_tokens(), position.strikes());
    (setup.mover, setup.last_clue) = (position.mover(), position.last_clue());
    setup.turns_left = position.turns_left();
    setup.position(rules).unwrap()
}

pub fn hands(position: &Position) -> Vec<Vec<Card>> {
    let seats = position.rules().seats();
    seats
        .map(|seat| position.hand(seat).cards().collect())
        .collect()
}

/// The position with each card of the deck on top, if the move draws one, and otherwise as it is.
pub fn draws<'r>(position: &Position<'r>, action: Move) -> Vec<Position<'r>> {
    if matches!(action, Move::Clue(..)) || position.deck_left() < 2 {
        return vec![*position];
    }
    let on_top = |place| {
        let mut deck = position.deck().to_vec();
        deck.swap(0, place);
        dealt(position, hands(position), deck)
    };
    (0..position.deck_left()).map(on_top).collect()
}

/// Whether the target is reached, once that is decided.
pub fn result(position: &Position, target: u8) -> Option<bool> {
    let is_safe = !position.rules().options().speedrun || target == 0;
    match position.is_over() {
        true => Some(position.score() >= target),
        false => (is_safe && position.cards_played() >= target).then_some(true),
    }
}

/// Each play takes a draw or a turn of the last round, and no lost card is played.
pub fn is_hopeless(position: &Position, target: u8) -> bool {
    let turns = position.deck_left() + position.turns_left().unwrap_or(position.rules().players());
    usize::from(position.cards_played()) + position.needed().len().min(turns) < target.into()
}

/// Everything but the hands.
pub type Table = (Vec<Card>, u32, [usize; 5]);

pub fn table(position: &Position) -> Table {
    let mut deck = position.deck().to_vec();
    deck.sort_unstable();
    let counters = [
        position.turns_left().unwrap_or(0),
        position.mover().index(),
        position.half_tokens().into(),
        position.strikes().into(),
        position.last_clue().map_or(2, |kind| kind as usize),
    ];
    (deck, position.played().bits(), counters)
}

pub struct PlainOdds {
    target: u8,
    known: HashMap<(Vec<Vec<Card>>, Table), u128>,
}

impl PlainOdds {
    /// A case with more positions than this is too large.
    const LIMIT: usize = 1_500;

    pub fn new(target: u8) -> Self {
        let known = HashMap::new();
        Self { target, known }
    }

    /// The orders of the deck that the best play wins.
    pub fn wins(&mut self, position: &Position) -> Option<u128> {
        let orders = (1..=position.deck_left() as u128).product::<u128>();
        if let Some(won) = result(position, self.target) {
            return Some(orders * u128::from(won));
        } else if is_hopeless(position, self.target) {
            return Some(0);
        }
        let mut key = (hands(position), table(position));
        key.0.iter_mut().for_each(|hand| hand.sort_unstable());
        if let Some(&wins) = self.known.get(&key) {
            return Some(wins);
        }
        (self.known.len() < Self::LIMIT).then_some(())?;
        let mut best = 0;
        for action in position.legal_moves() {
            if best < orders {
                best = best.max(self.after(position, action)?);
            }
        }
        self.known.insert(key, best);
        Some(best)
    }

    pub fn after(&mut self, position: &Position, action: Move) -> Option<u128> {
        let draws = draws(position, action);
        draws
            .iter()
            .map(|it| self.wins(&it.after(&[action]).unwrap()))
            .sum()
    }
}
