//! A ceiling on the chance: the same cards as solitaire, with one hand of any size and no tokens.

use hashbrown::HashTable;

use super::super::bounds::{Wins, orders};
use super::super::memo::hash_words;
use super::run::{Run, sort_six};

/// A card that is held. The values below it count the copies in the deck of one that is not.
const HELD: u16 = 4;

/// The cards of a game of solitaire, which plays whenever it can.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cards {
    /// Three bits for each card of a suit, from the first that nobody holds.
    pub(super) waiting: [u16; 6],
    /// The held cards that wait for no draw.
    pub(super) ready: u8,
    pub(super) to_play: u8,
    pub(super) left: u8,
}

/// The held cards at the start of a suit, and the rest.
#[inline(always)]
fn split(suit: u16) -> (u8, u16) {
    let ready = (!suit & 0o44444 | 1 << 15).trailing_zeros() / 3;
    (ready as u8, suit >> (3 * ready))
}

/// A suit as solitaire sees it: the count of its cards that are ready, and those that wait.
pub(super) fn pooled(run: Run) -> (u8, u16) {
    let card = |place: usize| match run.held() >> (8 * place) & 1 {
        0 => (run.undrawn() >> (8 * place) & 3) as u16,
        _ => HELD,
    };
    split((0..run.len()).map(|place| card(place) << (3 * place)).sum())
}

impl Cards {
    #[inline(always)]
    pub(super) fn played(mut self) -> Self {
        let plays = self.ready.min(1);
        (self.ready, self.to_play) = (self.ready - plays, self.to_play - plays);
        self
    }

    #[inline(always)]
    fn key(&self) -> [u64; 2] {
        let word = |parts: &[u16]| parts.iter().fold(0, |word, &it| word << 16 | u64::from(it));
        let counts = u32::from_le_bytes([self.ready, self.to_play, self.left, 0]);
        [
            word(&self.waiting[..4]),
            word(&self.waiting[4..]) | u64::from(counts) << 32,
        ]
    }

    /// Each draw with its copies, but for trash and the twins of held cards.
    fn draws(self) -> impl Iterator<Item = (u8, Self)> {
        let places = (0..6).flat_map(|suit| (0..15).step_by(3).map(move |shift| (suit, shift)));
        places.filter_map(move |(suit, shift)| {
            let (mut next, copies) = (self, self.waiting[suit] >> shift & 3);
            (copies > 0).then(|| {
                let (freed, rest) = split(self.waiting[suit] + ((HELD - copies) << shift));
                (next.ready, next.waiting[suit]) = (self.ready + freed, rest);
                (copies as u8, next)
            })
        })
    }
}

pub(super) struct Solitaire {
    players: u8,
    deck_plays: bool,
    known: HashTable<([u64; 2], Wins)>,
    most_known: usize,
    /// The draws weighed since this was last taken.
    pub(super) work: u64,
}

impl Solitaire {
    pub(super) fn new(players: usize, deck_plays: bool, bytes: usize) -> Self {
        // A bucket takes 33 bytes, and half as many again while the table doubles.
        let most_known = 1 << (bytes / 50).max(1 << 8).ilog2();
        Self {
            players: players as u8,
            deck_plays,
            known: HashTable::new(),
            most_known,
            work: 0,
        }
    }

    /// The orders won from the start of a turn, with a card or more undrawn.
    #[inline(always)]
    pub(super) fn wins(&mut self, cards: Cards) -> Wins {
        if self.deck_plays && cards.left == 1 {
            let ready = cards.draws().next().map_or(cards.ready, |it| it.1.ready);
            return (cards.to_play <= ready.min(self.players + 1)).into();
        }
        self.before_draw(cards.played())
    }

    /// The orders won once a card has been played or discarded.
    #[inline(always)]
    pub(super) fn before_draw(&mut self, mut cards: Cards) -> Wins {
        if cards.to_play >= cards.left + self.players {
            return 0;
        } else if cards.to_play <= cards.ready {
            return orders(cards.left.into());
        }
        sort_six(&mut cards.waiting);
        let key = cards.key();
        match self.known.find(hash_words(key), |it| it.0 == key) {
            Some(&(_, wins)) => wins,
            None => self.draw(cards),
        }
    }

    fn draw(&mut self, cards: Cards) -> Wins {
        // The states double with each card that nobody holds, and one answer must fit the table.
        if 64 << cards.draws().count() > self.most_known as u64 {
            return orders(cards.left.into());
        }
        let after = Cards {
            left: cards.left - 1,
            ..cards
        };
        let (mut wins, mut others) = (0, cards.left);
        for (copies, next) in after.draws() {
            (others, self.work) = (others - copies, self.work + 1);
            wins += Wins::from(copies)
                * match after.left {
                    // Whoever draws the last card moves last, so nothing can follow it.
                    0 => (after.to_play <= next.ready.min(after.ready + 1)).into(),
                    _ => self.wins(next),
                };
        }
        if others > 0 && after.left > 0 {
            wins += Wins::from(others) * self.wins(after);
        }
        if self.known.len() == self.most_known / 8 * 7 {
            self.known.clear();
        }
        let key = cards.key();
        self.known
            .insert_unique(hash_words(key), (key, wins), |it| hash_words(it.0));
        wins
    }
}
