//! The table's view of a position, with nothing in it that cannot change the chance.

use super::super::memo::{Key, hash_words};
use super::run::{CUT_SHORT, Run, UNDRAWN, sort_six};
use crate::game::{Card, Position, Suit};

/// A seat's other cards are trash, as is the rest of the deck. So is a second copy in one hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::odds) struct State {
    /// In falling order, since no suit is better than another.
    pub(super) suits: [Run; Suit::COUNT],
    pub(super) left: u8,
    /// The turns of the last round that remain.
    pub(super) last_turns: u8,
    /// The plays that the target still takes.
    pub(super) to_play: u8,
    pub(super) half_tokens: u8,
    /// The misplays that can stand in for a discard at 8 tokens.
    pub(super) spare_strikes: u8,
    /// 0 in the true game, and otherwise which of the narrower ones this is, from 1.
    pub(super) narrowing: u8,
}

impl State {
    /// `None` if the deck holds more than three copies of a needed card.
    pub(in crate::odds) fn new(position: &Position, target: u8) -> Option<Self> {
        let (rules, needed) = (position.rules(), position.needed());
        let mut suits = [Run::default(); Suit::COUNT];
        let shift =
            |card: Card| 8 * (card.rank().index() - usize::from(position.stack(card.suit())));
        for &card in position.deck().iter().filter(|&&it| needed.contains(it)) {
            let run = &mut suits[card.suit().index()].0;
            (*run >> shift(card) >> 6 & 3 < 3).then(|| *run += UNDRAWN << shift(card))?;
        }
        for seat in rules.seats() {
            for card in (position.hand(seat).faces() & needed).iter() {
                suits[card.suit().index()].0 |=
                    1 << (shift(card) + rules.distance(position.mover(), seat));
            }
        }
        for card in (rules.variant().faces() - position.played() - needed).iter() {
            let run = &mut suits[card.suit().index()];
            *run = Run::of(run.0, CUT_SHORT);
        }
        sort_six(&mut suits);
        Some(Self {
            suits,
            left: position.deck_left() as u8,
            last_turns: position.turns_left().unwrap_or(rules.players()) as u8,
            to_play: target.saturating_sub(position.cards_played()),
            half_tokens: position.half_tokens(),
            spare_strikes: rules
                .options()
                .strikes
                .saturating_sub(position.strikes() + 1),
            narrowing: 0,
        })
    }

    #[inline(always)]
    pub(super) fn key(&self) -> PackedKey {
        let [Run(a), Run(b), Run(c), Run(d), Run(e), Run(f)] = self.suits;
        let pair = |low: u8, high: u8| (u64::from(low) | u64::from(high) << 8) << 48;
        PackedKey([
            a | pair(self.to_play, self.left),
            b | pair(self.half_tokens, self.spare_strikes),
            c | pair(self.narrowing, 0),
            d | f << 41,
            e | f >> 23 << 41,
        ])
    }
}

#[derive(Clone, Copy, Eq)]
pub(in crate::odds) struct PackedKey([u64; 5]);

/// The derived one calls `memcmp`.
impl PartialEq for PackedKey {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..5).fold(0, |differs, i| differs | self.0[i] ^ other.0[i]) == 0
    }
}

impl Key for PackedKey {
    #[inline(always)]
    fn hash(&self) -> u32 {
        hash_words(self.0) as u32
    }

    fn depth(&self) -> u8 {
        (self.0[0] >> 56) as u8
    }
}
