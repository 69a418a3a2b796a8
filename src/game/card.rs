//! Card faces and sets of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::mask_set;

const LETTERS: [char; Suit::COUNT] = ['r', 'y', 'g', 'b', 'p', 'm'];
const LANE: u32 = Suit::COUNT as u32;

/// A suit, numbered from 0 and written `r y g b p m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Suit(u8);

impl Suit {
    /// The most suits in a deck.
    pub const COUNT: usize = 6;

    /// The suit with this index. Panics from 6 up.
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// The index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter that deal files use.
    pub const fn letter(self) -> char {
        LETTERS[self.index()]
    }
}

/// A card's place in its stack, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The most ranks in a suit.
    pub const COUNT: usize = 5;

    /// The rank with this number. Panics outside 1 to 5.
    #[inline]
    pub const fn new(number: u8) -> Self {
        assert!(number >= 1 && number as usize <= Self::COUNT);
        Self(number)
    }

    /// The number, from 1.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The number less one.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A card's face. Copies are alike. Cards sort by rank, then suit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(u8);

impl Card {
    /// The number of distinct faces.
    pub const COUNT: usize = Suit::COUNT * Rank::COUNT;

    /// The card of this suit and rank.
    #[inline]
    pub const fn new(suit: Suit, rank: Rank) -> Self {
        Self((rank.0 - 1) * LANE as u8 + suit.0)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// The card's place in sorted order, below [`Card::COUNT`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit(self.0 % LANE as u8)
    }

    /// The rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank(self.0 / LANE as u8 + 1)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.suit().letter(), self.rank().0)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown card {0:?}: a card is a suit (r y g b p m) and a rank (1-5), such as r1")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    /// Reads `r1`, `R1` or `1r`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unknown = || ParseCardError(text.chars().take(20).collect());
        let (&[letter, digit @ b'1'..=b'5'] | &[digit @ b'1'..=b'5', letter]) = text.as_bytes()
        else {
            return Err(unknown());
        };
        let letter = char::from(letter.to_ascii_lowercase());
        let suit = LETTERS.iter().position(|&l| l == letter);
        Ok(Self::new(
            Suit::new(suit.ok_or_else(unknown)?),
            Rank(digit - b'0'),
        ))
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = ParseCardError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A set of faces: one six-bit lane per rank, one bit per suit.
///
/// ```text
/// bit  29..24  23..18  17..12  11..6   5..0
///      5s      4s      3s      2s      1s
///      mpbgyr  mpbgyr  mpbgyr  mpbgyr  mpbgyr
/// ```
///
/// A shift by one lane steps every suit up a rank at once, and the lowest bit is the lowest rank.
///
/// ```
/// use hanahat::game::{Card, CardSet};
///
/// let set: CardSet = ["r1", "g2"].iter().map(|c| c.parse::<Card>().unwrap()).collect();
/// assert_eq!(set.bits(), 0b000100_000001);
/// assert_eq!(set.successors().to_string(), "r2 g3");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Card>", from = "Vec<Card>")]
pub struct CardSet(u32);

const _: () = assert!(Card::COUNT < 31, "bit 31 stands for an empty slot");

impl CardSet {
    /// Every face of the largest deck.
    pub const ALL: Self = Self((1 << Card::COUNT) - 1);

    /// The set of one card.
    #[inline]
    pub const fn of(card: Card) -> Self {
        Self(1 << card.0)
    }

    /// Every rank of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(0x0104_1041 << suit.0)
    }

    /// Every suit of a rank.
    #[inline]
    pub const fn of_rank(rank: Rank) -> Self {
        Self(0x3f << (LANE * rank.index() as u32))
    }

    /// The mask drawn above.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 != 0
    }

    /// Whether every card of this set is in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The card of lowest rank, and of those the first suit.
    #[inline]
    pub const fn first(self) -> Option<Card> {
        if self.0 == 0 {
            None
        } else {
            Some(Card(self.0.trailing_zeros() as u8))
        }
    }

    /// The card of highest rank, and of those the last suit.
    #[inline]
    pub const fn last(self) -> Option<Card> {
        if self.0 == 0 {
            None
        } else {
            Some(Card(self.0.ilog2() as u8))
        }
    }

    /// The set of [`Self::first`] alone.
    #[inline]
    pub(crate) const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// These cards or none, without a branch.
    #[inline]
    pub(crate) const fn only_if(condition: bool, cards: Self) -> Self {
        Self(cards.0 & (condition as u32).wrapping_neg())
    }

    /// The card, if there is exactly one.
    #[inline]
    pub const fn single(self) -> Option<Card> {
        if self.0.is_power_of_two() {
            self.first()
        } else {
            None
        }
    }

    /// The card one rank above each of these.
    #[inline]
    pub const fn successors(self) -> Self {
        Self::from_bits(self.0 << LANE)
    }

    /// The card one rank below each of these.
    #[inline]
    pub const fn predecessors(self) -> Self {
        Self(self.0 >> LANE)
    }

    /// These cards and all higher ones of their suits.
    #[inline]
    pub const fn and_above(self) -> Self {
        let two = self.0 | self.0 << LANE;
        Self::from_bits(two | two << (2 * LANE) | self.0 << (4 * LANE))
    }
}

mask_set!(CardSet, Card, Card);

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards
            .into_iter()
            .fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}

impl From<CardSet> for Vec<Card> {
    fn from(set: CardSet) -> Self {
        set.iter().collect()
    }
}

impl From<Vec<Card>> for CardSet {
    fn from(cards: Vec<Card>) -> Self {
        cards.into_iter().collect()
    }
}

pub(super) fn write_cards(
    f: &mut fmt::Formatter<'_>,
    cards: impl Iterator<Item = Card>,
) -> fmt::Result {
    for (i, card) in cards.enumerate() {
        write!(f, "{}{card}", if i == 0 { "" } else { " " })?;
    }
    Ok(())
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cards(f, self.iter())
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
