//! The rules in force: variant, players and options.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CardSet, ClueKind, MAX_HAND, Seat, Standings, Variant};

/// The rules on which sources differ. The default is hanab.live's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// A clue may touch no card.
    pub empty_clues: bool,
    /// A player may discard at 8 tokens, and gains none. It frees the play of an orange card too.
    pub discard_at_max: bool,
    /// The number of strikes that ends the game.
    pub strikes: u8,
    /// The last strike makes the score zero; otherwise the stacks stand.
    pub strikeout_zeroes: bool,
    /// A player may play the last card of the deck, unseen, as their turn.
    pub deck_plays: bool,
    /// Cards in a hand; `None` gives 5, 5, 4, 4 and 3 for 2 to 6 players.
    pub hand_size: Option<u8>,
    /// Who moves first. The deal starts at seat 0 all the same.
    pub first_seat: Seat,
    /// Losing the last copy of a needed card ends the game, with a score of zero.
    #[serde(default)]
    pub speedrun: bool,
}

impl Options {
    /// The rules of hanab.live.
    pub const DEFAULT: Self = Self {
        empty_clues: false,
        discard_at_max: false,
        strikes: 3,
        strikeout_zeroes: true,
        deck_plays: false,
        hand_size: None,
        first_seat: Seat(0),
        speedrun: false,
    };
}

impl Default for Options {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Why rules do not make a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many players.
    #[error("a game has 2 to 6 players, not {0}")]
    Players(usize),
    /// A hand that is empty or too large.
    #[error("a hand holds 1 to 6 cards, not {0}")]
    HandSize(u8),
    /// No strikes, or too many.
    #[error("a game ends at 1 to 64 strikes, not {0}")]
    Strikes(u8),
    /// The first seat is not at the table.
    #[error("seat {0} cannot start: seats count from 0 and there are {1} players")]
    FirstSeat(usize, usize),
    /// The opening hands need more cards than the deck has.
    #[error("the opening hands take {0} cards, but the deck has only {1}")]
    SmallDeck(usize, usize),
}

/// A variant, a number of players and options that fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    variant: Variant,
    players: u8,
    hand_size: u8,
    options: Options,
    cards_move_alike: bool,
    opening: Standings,
}

impl Rules {
    /// Checks that these make a game.
    pub fn new(variant: Variant, players: usize, options: Options) -> Result<Self, RulesError> {
        let usual = Self::usual_hand_size(players).ok_or(RulesError::Players(players))?;
        let hand_size = options.hand_size.unwrap_or(usual);
        let dealt = players * usize::from(hand_size);
        if !(1..=MAX_HAND).contains(&hand_size.into()) {
            Err(RulesError::HandSize(hand_size))
        } else if !(1..=64).contains(&options.strikes) {
            Err(RulesError::Strikes(options.strikes))
        } else if options.first_seat.index() >= players {
            Err(RulesError::FirstSeat(options.first_seat.index(), players))
        } else if dealt > variant.deck_size() {
            Err(RulesError::SmallDeck(dealt, variant.deck_size()))
        } else {
            let takes_all = |kinds: &[ClueKind]| {
                let clues = variant.clues().filter(|clue| kinds.contains(&clue.kind()));
                let mut touched = clues.filter_map(|clue| variant.touched_by(clue));
                let all = touched
                    .clone()
                    .fold(CardSet::EMPTY, |all, faces| all | faces);
                variant.faces().is_subset(all)
                    || touched.any(|faces| options.empty_clues || faces.is_empty())
            };
            let always_a_clue = match variant.alternates() {
                true => ClueKind::ALL.iter().all(|&kind| takes_all(&[kind])),
                false => takes_all(&ClueKind::ALL),
            };
            let usual_gestures = options.discard_at_max || variant.inverted().is_empty();
            Ok(Self {
                opening: Standings::opening(variant.copies()),
                cards_move_alike: always_a_clue && usual_gestures,
                variant,
                players: players as u8,
                hand_size,
                options,
            })
        }
    }

    pub(crate) fn usual_hand_size(players: usize) -> Option<u8> {
        [5, 5, 4, 4, 3].get(players.wrapping_sub(2)).copied()
    }

    /// The deck and its clues.
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// The cards in a hand until the deck runs out.
    #[inline]
    pub fn hand_size(&self) -> usize {
        self.hand_size.into()
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether the faces in the hands have no say in which plays and discards are legal, or in
    /// whether a token buys a clue.
    #[inline]
    pub(crate) fn cards_move_alike(&self) -> bool {
        self.cards_move_alike
    }

    #[inline]
    pub(super) fn opening_standings(&self) -> Standings {
        self.opening
    }

    /// Every seat, from 0.
    #[inline]
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        (0..self.players).map(Seat)
    }

    /// The seat `steps` turns after `seat`, for at most one round of steps.
    #[inline]
    pub fn after(&self, seat: Seat, steps: usize) -> Seat {
        debug_assert!(steps <= self.players());
        let index = seat.0 + steps as u8;
        Seat(index.min(index.wrapping_sub(self.players)))
    }

    /// How many turns after `from` the seat `to` moves: 0 for the same seat, 1 for the next.
    #[inline]
    pub fn distance(&self, from: Seat, to: Seat) -> usize {
        self.after(to, self.players() - from.index()).index()
    }
}

/// One line that names every rule in force.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            players,
            hand_size,
            options,
            ..
        } = self;
        let variant = self.variant.name();
        write!(
            f,
            "{variant}, {players} players, {hand_size} cards each, {options}"
        )
    }
}

/// Every option but the hand size, which [`Rules`] names.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} at 8 tokens, strike {} {}",
            if self.empty_clues {
                "empty clues allowed"
            } else {
                "no empty clues"
            },
            if self.discard_at_max {
                "may discard"
            } else {
                "no discard"
            },
            self.strikes,
            if self.strikeout_zeroes {
                "scores zero"
            } else {
                "keeps the score"
            },
        )?;
        if self.deck_plays {
            f.write_str(", the last card may be played from the deck")?;
        }
        if self.speedrun {
            f.write_str(", speedrun: losing a last copy scores zero")?;
        }
        if self.first_seat.0 != 0 {
            write!(f, ", seat {} starts", self.first_seat.0)?;
        }
        Ok(())
    }
}
