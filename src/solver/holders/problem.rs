//! One goal laid out by turn, and the holders that each of its cards may still have.

use super::states::{Seats, TurnOrder};
use crate::game::{Card, CardSet, MAX_DECK, Tokens};
use crate::solver::deck::Deck;
use crate::solver::node::Node;

/// A *turn* here is a play or a discard with the passes before it, or a turn of the last round.
pub(super) struct Problem {
    pub(super) root: Node,
    pub(super) order: TurnOrder,
    pub(super) hand_size: usize,
    /// The *tops*: the cards that return a token, by completing a suit.
    pub(super) tops: CardSet,
    /// How many discards at 8 tokens the rules let pass, as they are or as misplays.
    pub(super) cap_discards: u8,
    /// The turns that draw a card, and all turns.
    pub(super) draws: usize,
    pub(super) turns: usize,
    /// The card that each turn draws, if the goal can use it.
    drawn: [Option<Card>; MAX_DECK],
    /// For each card, a bit for each turn that draws it.
    draws_of: [u64; 32],
}

impl Problem {
    /// `None` where the states cannot stand for the game: with half tokens, plays from the deck, or
    /// nothing left to draw.
    pub(super) fn new(deck: &Deck, root: &Node, cap_discards: u8) -> Option<Self> {
        let halves = deck.tokens.per_discard | deck.tokens.per_suit | root.half_tokens;
        if !halves.is_multiple_of(Tokens::CLUE) || deck.deck_plays || root.left == 0 {
            return None;
        }
        let (mut drawn, mut draws_of) = ([None; MAX_DECK], [0; 32]);
        for (turn, depth) in (0..root.left).rev().enumerate() {
            drawn[turn] = deck.useful(depth, root.need).first();
            if let Some(card) = drawn[turn] {
                draws_of[card.index()] |= 1 << turn;
            }
        }
        Some(Self {
            root: *root,
            order: TurnOrder::new(deck.players),
            hand_size: deck.hand_size.into(),
            tops: CardSet::only_if(deck.tokens.per_suit > 0, deck.tops),
            cap_discards,
            draws: root.left.into(),
            turns: (root.left + root.last_turns).into(),
            drawn,
            draws_of,
        })
    }

    #[inline(always)]
    pub(super) fn drawn(&self, turn: usize) -> Option<Card> {
        self.drawn.get(turn).copied().flatten()
    }

    /// Each turn, with the cards that have reached a hand before it.
    #[inline(always)]
    pub(super) fn timeline(&self) -> impl Iterator<Item = (usize, CardSet)> {
        (0..self.turns).scan(self.root.held(), |drawn, turn| {
            let before = *drawn;
            *drawn |= self.drawn(turn).into_iter().collect();
            Some((turn, before))
        })
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> usize {
        self.hand_size * usize::from(self.order.players)
    }

    /// A bit for each suit whose top is among these cards.
    #[inline(always)]
    pub(super) fn suits(&self, cards: CardSet) -> u8 {
        ((cards & self.tops).bits() >> (self.tops.bits().trailing_zeros() % 32)) as u8
    }

    /// The copies of a card, in the order in which they reach a hand.
    #[inline(always)]
    pub(super) fn sources(&self, card: Card) -> impl Iterator<Item = Source> + Clone + use<> {
        let mut turns = self.draws_of[card.index() % 32];
        let draws = std::iter::from_fn(move || {
            let turn = turns.trailing_zeros() as usize;
            turns &= turns.checked_sub(1)?;
            Some(Source::draw(turn))
        });
        std::iter::once(Source::held(card)).chain(draws)
    }
}

/// Where a card comes from: the hands of the root, or one draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source(u8);

impl Source {
    pub(super) const COUNT: usize = 32 + MAX_DECK;

    #[inline(always)]
    pub(super) fn held(card: Card) -> Self {
        Self(card.index() as u8)
    }

    #[inline(always)]
    pub(super) fn draw(turn: usize) -> Self {
        Self(32 + turn as u8)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The first turn in which the card is in a hand.
    #[inline(always)]
    pub(super) fn arrival(self) -> usize {
        self.index().saturating_sub(31)
    }
}

/// The copy of a card that gets played, and who holds it until then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Holder {
    pub(super) source: Source,
    pub(super) seat: u8,
}

/// What a line may still do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choices {
    /// For each source, the seats that may be the holder of its card by way of it.
    seats: [Seats; Source::COUNT],
    /// The tops that must be played at 8 tokens, and so lose theirs, and those that must not.
    pub(super) at_cap: CardSet,
    pub(super) below_cap: CardSet,
}

impl Choices {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut choices = Self {
            seats: [0; Source::COUNT],
            at_cap: CardSet::EMPTY,
            below_cap: CardSet::EMPTY,
        };
        for (seat, hand) in problem.root.hands.iter().enumerate() {
            for card in hand.iter() {
                choices[Source::held(card)] |= 1 << seat;
            }
        }
        for turn in (0..problem.draws).filter(|&turn| problem.drawn(turn).is_some()) {
            choices[Source::draw(turn)] = problem.order.everyone();
        }
        choices
    }

    #[inline(always)]
    pub(super) fn holders(&self, problem: &Problem, card: Card) -> impl Iterator<Item = Holder> {
        problem.sources(card).flat_map(move |source| {
            let seats = (0..8).filter(move |seat| self[source] >> seat & 1 != 0);
            seats.map(move |seat| Holder { source, seat })
        })
    }

    /// These choices with one holder left for a card.
    pub(super) fn with(mut self, problem: &Problem, card: Card, holder: Holder) -> Self {
        problem.sources(card).for_each(|source| self[source] = 0);
        self[holder.source] = 1 << holder.seat;
        self
    }

    /// The two cases of a top: it is played at the cap, or below it.
    pub(super) fn settle(self, top: Card) -> [Self; 2] {
        let at_cap = self.at_cap | CardSet::of(top);
        let below_cap = self.below_cap | CardSet::of(top);
        [Self { at_cap, ..self }, Self { below_cap, ..self }]
    }

    pub(super) fn rule_out(&mut self, holder: Holder) {
        self[holder.source] &= !(1 << holder.seat);
    }
}

impl std::ops::Index<Source> for Choices {
    type Output = Seats;

    #[inline(always)]
    fn index(&self, source: Source) -> &Seats {
        &self.seats[source.index()]
    }
}

impl std::ops::IndexMut<Source> for Choices {
    #[inline(always)]
    fn index_mut(&mut self, source: Source) -> &mut Seats {
        &mut self.seats[source.index()]
    }
}
