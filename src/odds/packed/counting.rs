//! What counting makes of a position: its turns against what the suits ask of them.

use std::cmp::Ordering;
use std::ops::Range;

use super::super::cuts::{Cut, Cuts};
use super::run::{EACH, Run, UNDRAWN};
use super::solitaire::{Cards, pooled};
use super::state::State;
use crate::game::Tokens;

/// Whether these seats can make `to_play` plays, one each in turn.
pub(super) fn last_round_wins(suits: &mut [Run; 6], seats: Range<usize>, to_play: usize) -> bool {
    if to_play == 0 || seats.len() < to_play {
        return to_play == 0;
    }
    let later = seats.start + 1..seats.end;
    for suit in 0..suits.len() {
        let run = suits[suit];
        if run.is_next_held_by(seats.start) {
            suits[suit] = run.played();
            if last_round_wins(suits, later.clone(), to_play - 1) {
                return true;
            }
            suits[suit] = run;
        }
    }
    last_round_wins(suits, later, to_play)
}

/// A 1 in the byte of each seat.
const SEATS: u64 = EACH << 8 | 1;

/// The counts of one suit.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    run: Run,
    /// In each seat's byte, the cards that it holds.
    held: u64,
    /// In each seat's byte, the cards that nobody else can play.
    loads: u64,
    /// As solitaire has them.
    waiting: u16,
    ready: u8,
    pub(super) len: u8,
    undrawn: u8,
    /// The turns until its last card is played, if a card in the deck can go to anyone.
    turns: u8,
    holders: u8,
    /// Whether its last card brings a token.
    has_top: bool,
}

impl Counts {
    #[cold]
    fn new(run: Run, players: usize) -> Self {
        let (ready, waiting) = pooled(run);
        let (len, has_top) = (run.len() as u8, run.len() > 0 && !run.is_cut_short());
        let mut counts = Self {
            run,
            waiting,
            ready,
            len,
            has_top,
            ..Self::default()
        };
        for card in (0..run.len()).map(|place| run.card(place)) {
            let holders = (0..players)
                .map(|seat| (card >> seat & 1) << (8 * seat))
                .sum::<u64>();
            counts.held += holders;
            counts.holders |= (card % UNDRAWN) as u8;
            counts.undrawn += (card / UNDRAWN) as u8;
            if card < UNDRAWN {
                let next = usize::from(counts.turns) % players;
                counts.turns += ((card | card << players) >> next).trailing_zeros() as u8;
                counts.loads += holders * u64::from(card.is_power_of_two());
            }
            counts.turns += 1;
        }
        counts
    }
}

/// Counts positions, and keeps the counts of the suits met lately.
pub(super) struct Counter {
    players: u8,
    tokens: Tokens,
    recent: Box<[Counts; 1 << Self::BITS]>,
    /// For each number of turns, how many are each seat's, in its byte.
    shares: [u64; 128],
}

/// The counts of a position. A draw only adds to what is asked of its turns.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub(super) cards: Cards,
    /// The needed cards that each seat holds.
    pub(super) held: [u8; 8],
    pub(super) needed: u8,
    /// The copies of needed cards in the deck.
    pub(super) undrawn: u8,
    pub(super) turns: Turns,
}

#[derive(Clone, Copy)]
pub(super) struct Turns {
    /// The most turns that a win can take.
    most: u8,
    /// In each seat's byte, its share of those less its load, plus 128.
    room: u64,
    holders: u8,
    /// How many seats must hold a needed card. One that does not either discards before it plays, or
    /// has nothing for its last turn.
    busy: u8,
    longest: u8,
}

impl Counter {
    const BITS: u32 = 11;

    pub(super) fn new(players: usize, tokens: Tokens) -> Self {
        let share = |turns: usize| {
            (turns / players) as u64 * SEATS + (SEATS & ((1 << (8 * (turns % players))) - 1))
        };
        Self {
            players: players as u8,
            tokens,
            recent: Box::new([Counts::default(); 1 << Self::BITS]),
            shares: std::array::from_fn(share),
        }
    }

    #[inline(always)]
    pub(super) fn suit(&mut self, run: Run) -> &Counts {
        let place = run.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::BITS);
        let counts = &mut self.recent[place as usize];
        if counts.run != run {
            *counts = Counts::new(run, self.players.into());
        }
        counts
    }

    /// The state's suits must be sorted.
    #[inline(always)]
    pub(super) fn totals(&mut self, state: &State) -> Totals {
        let State { left, to_play, .. } = *state;
        // The turn of the last draw and those after it bring no token that could lengthen the game.
        // The most come back if those turns are all plays, from the fewest suits that have a top.
        let late = to_play.min(self.players + 1);
        let mut cards = Cards {
            waiting: [0; 6],
            ready: 0,
            to_play,
            left,
        };
        let (mut held, mut needed, mut undrawn, mut tops) = (0, 0, 0, 0);
        let (mut loads, mut holders, mut longest) = (0, 0, 0);
        for (&run, waiting) in state.suits.iter().zip(&mut cards.waiting) {
            let suit = self.suit(run);
            tops += u8::from((needed >= late) & suit.has_top);
            (*waiting, cards.ready) = (suit.waiting, cards.ready + suit.ready);
            (held, needed, undrawn) = (held + suit.held, needed + suit.len, undrawn + suit.undrawn);
            (loads, holders, longest) = (
                loads + suit.loads,
                holders | suit.holders,
                longest.max(suit.turns),
            );
        }
        let early = left.saturating_sub(1);
        let discards = (early + late).saturating_sub(to_play);
        let halves = state.half_tokens
            + discards * self.tokens.per_discard
            + tops.min(early - discards) * self.tokens.per_suit;
        let most = match needed.cmp(&to_play) {
            Ordering::Less => 0,
            Ordering::Equal => left + self.players + halves / Tokens::CLUE,
            // With cards to spare, no one suit or card has to be played.
            Ordering::Greater => 127,
        };
        let room = 128 * SEATS + self.shares[usize::from(most) % 128] - loads;
        let turns = Turns {
            most,
            room,
            holders,
            busy: to_play.saturating_sub(left),
            longest,
        };
        Totals {
            cards,
            held: held.to_le_bytes(),
            needed,
            undrawn,
            turns,
        }
    }
}

impl Cards {
    /// The same once a draw has changed one suit.
    #[inline(always)]
    pub(super) fn with(mut self, suit: usize, before: &Counts, after: &Counts) -> Self {
        self.waiting[suit] = after.waiting;
        self.ready += after.ready - before.ready;
        self
    }
}

impl Turns {
    /// The same once a draw has changed one suit.
    #[inline(always)]
    pub(super) fn with(mut self, before: &Counts, after: &Counts) -> Self {
        self.room = self.room + before.loads - after.loads;
        self.holders |= after.holders;
        self.longest = self.longest.max(after.turns);
        self
    }

    /// Whether the target is out of reach, whichever card has just been drawn.
    #[inline(always)]
    pub(super) fn run_short(&self, cuts: &mut Cuts) -> bool {
        cuts.note_if(self.longest > self.most, Cut::Suit)
            | cuts.note_if(!self.room & (128 * SEATS) != 0, Cut::Seat)
    }

    #[inline(always)]
    pub(super) fn rule_out(&self, cuts: &mut Cuts) -> bool {
        self.run_short(cuts)
            | cuts.note_if((self.holders.count_ones() as u8) < self.busy, Cut::IdleSeat)
    }
}
