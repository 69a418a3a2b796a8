//! Sets of token counts in one word, from which the seat to move follows.
//!
//! Every pass costs a token. So the passes made so far, and with them the seat, follow from the
//! tokens gained, the tokens left and the tokens lost at the cap. The first is fixed by the vertex,
//! as its *phase*, and the other two are the state.

use std::ops::Range;

use crate::game::{MAX_PLAYERS, mask_set};

/// One bit for each seat.
pub(super) type Seats = u8;

/// For each phase, a set of states. Two places are spare, so that three bits index it.
pub(super) type ByPhase = [States; 8];

/// A row of six bits for each count of tokens, with a bit for each count of lost tokens.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct States(u64);

mask_set!(States, u8, std::convert::identity);

const ROW: u32 = 6;
const CAP: u32 = 8 * ROW;

impl States {
    pub(super) const ALL: Self = Self((1 << (CAP + ROW)) - 1);
    pub(super) const BELOW_CAP: Self = Self((1 << CAP) - 1);
    pub(super) const AT_CAP: Self = Self(Self::ALL.0 - Self::BELOW_CAP.0);

    pub(super) const fn one(tokens: u8, lost: u8) -> Self {
        Self(1 << (tokens as u32 * ROW + lost as u32))
    }

    /// Every state, or none, without a branch.
    #[inline(always)]
    pub(super) fn all_if(condition: bool) -> Self {
        Self(u64::from(condition).wrapping_neg())
    }

    /// The states after any number of passes.
    #[inline(always)]
    pub(super) fn after_passes(self) -> Self {
        Self([1, 2, 4, 1].iter().fold(self.0, |x, n| x | x >> (n * ROW)))
    }

    /// The states from which some number of passes leads to these.
    #[inline(always)]
    pub(super) fn before_passes(self) -> Self {
        Self([1, 2, 4, 1].iter().fold(self.0, |x, n| x | x << (n * ROW)))
    }
}

/// Whose turn it is in each state, for one number of players.
#[derive(Clone, Copy)]
pub(super) struct TurnOrder {
    pub(super) players: u8,
    /// Lost tokens are counted modulo this, a multiple of the players.
    pub(super) period: u8,
    /// For each set of seats, the states in which one of them is to move.
    movers: &'static [ByPhase; 1 << MAX_PLAYERS],
}

static MOVERS: [[ByPhase; 1 << MAX_PLAYERS]; 5] =
    [movers(2), movers(3), movers(4), movers(5), movers(6)];

const fn period(players: u8) -> u8 {
    ROW as u8 / players * players
}

const fn movers(players: u8) -> [ByPhase; 1 << MAX_PLAYERS] {
    let mut table = [[States::EMPTY; 8]; 1 << MAX_PLAYERS];
    let mut cell = 0;
    while cell < table.len() * players as usize {
        let (seats, phase) = (cell / players as usize, (cell % players as usize) as u8);
        let mut state = 0;
        while state < 9 * period(players) {
            let (tokens, lost) = (state / period(players), state % period(players));
            if seats >> ((phase + 7 * players - tokens - lost) % players) & 1 != 0 {
                table[seats][phase as usize].0 |= States::one(tokens, lost).0;
            }
            state += 1;
        }
        cell += 1;
    }
    table
}

impl TurnOrder {
    pub(super) fn new(players: u8) -> Self {
        Self {
            players,
            period: period(players),
            movers: &MOVERS[usize::from(players - 2)],
        }
    }

    #[inline(always)]
    pub(super) fn everyone(self) -> Seats {
        (1 << self.players) - 1
    }

    /// The states in which one of these seats is to move.
    #[inline(always)]
    pub(super) fn to_move(self, seats: Seats) -> &'static ByPhase {
        &self.movers[usize::from(seats) % self.movers.len()]
    }

    /// The states in which one of these seats has just moved.
    #[inline(always)]
    pub(super) fn just_moved(self, seats: Seats) -> &'static ByPhase {
        self.to_move((seats << 1 | seats >> (self.players - 1)) & self.everyone())
    }

    /// The seats of a set that are to move, or have just moved, in any of these states.
    #[inline(always)]
    pub(super) fn among(
        self,
        seats: Seats,
        role: impl Fn(Self, Seats) -> &'static ByPhase,
        states: &ByPhase,
    ) -> Seats {
        let occurs = |seat: Seats| {
            let pairs = role(self, seat).iter().zip(states);
            !pairs
                .fold(States::EMPTY, |any, (&a, &b)| any | a & b)
                .is_empty()
        };
        (0..self.players).fold(0, |all, seat| all | u8::from(occurs(1 << seat)) << seat) & seats
    }

    /// The states below the cap, and those at it whose count of lost tokens lies in a range.
    #[inline(always)]
    pub(super) fn capped_within(self, lost: Range<u8>) -> States {
        let lost = lost.take(self.period.into()).map(|lost| lost % self.period);
        lost.fold(States::BELOW_CAP, |all, lost| all | States::one(8, lost))
    }

    /// The states after a token comes back. At the cap it is lost.
    #[inline(always)]
    pub(super) fn after_gain(self, States(states): States) -> States {
        let (full, last) = (states >> CAP, u32::from(self.period) - 1);
        let lost = (full << 1 | full >> last) & ((2 << last) - 1);
        States(states << ROW | lost << CAP) & States::ALL
    }

    /// The states from which a token's return leads to these.
    #[inline(always)]
    pub(super) fn before_gain(self, States(states): States) -> States {
        let (full, last) = (states >> CAP, u32::from(self.period) - 1);
        States(states >> ROW | (full >> 1 | (full & 1) << last) << CAP)
    }

    /// The states once passes have brought the turn back to whoever has just moved.
    #[inline(always)]
    pub(super) fn after_a_round(self, States(states): States) -> States {
        let passes = (u32::from(self.players) - 1..=8).step_by(self.players.into());
        States(passes.fold(0, |all, n| all | states >> (n * ROW)))
    }
}
