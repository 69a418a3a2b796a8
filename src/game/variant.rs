//! Which cards a deck holds, and which of them each clue touches.

use super::{Card, CardSet, Clue, Copies, Deal, MAX_DECK, Rank, Suit, Tokens};

const USUAL: [u8; 5] = [3, 2, 2, 2, 1];

/// A deck, its clues and its way of returning tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    name: String,
    suits: u8,
    ranks: u8,
    copies: Copies,
    sorted: Deal,
    /// What each colour clue touches; `None` where there is no such clue.
    colour_clues: [Option<CardSet>; Suit::COUNT],
    rank_clues: [Option<CardSet>; Rank::COUNT],
    tokens: Tokens,
}

/// Why a variant cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// A name that is not known.
    #[error("variant {0:?} is not supported: use standard, six, rainbow, black or dark-rainbow")]
    Unknown(String),
    /// A custom deck outside the limits.
    #[error("a deck has 1-6 suits, 1-5 ranks, 1-7 copies of each card and at most 64 cards")]
    Limits,
}

impl Variant {
    /// Five plain suits of ten cards.
    pub fn standard() -> Self {
        Self::plain("standard", &[&USUAL[..]; 5])
    }

    /// `standard`, `six`, `rainbow`, `black` or `dark-rainbow`, or its name on hanab.live.
    pub fn named(name: &str) -> Result<Self, VariantError> {
        let (name, sixth, rainbow) = match name.to_ascii_lowercase().as_str() {
            "standard" | "no variant" => return Ok(Self::standard()),
            "six" | "6 suits" => ("six", USUAL, false),
            "rainbow" | "rainbow (6 suits)" => ("rainbow", USUAL, true),
            "black" | "black (6 suits)" => ("black", [1; 5], false),
            "dark-rainbow" | "dark rainbow (6 suits)" => ("dark-rainbow", [1; 5], true),
            _ => return Err(VariantError::Unknown(name.to_owned())),
        };
        let mut variant = Self::plain(name, &[&USUAL, &USUAL, &USUAL, &USUAL, &USUAL, &sixth]);
        if rainbow {
            variant.colour_clues[5] = None;
            for touched in variant.colour_clues.iter_mut().flatten() {
                *touched |= CardSet::of_suit(Suit::new(5));
            }
        }
        Ok(variant)
    }

    /// A deck of plain suits, with `copies` of each rank from 1 up. The top rank completes a suit.
    pub fn custom(suits: usize, copies: &[u8]) -> Result<Self, VariantError> {
        let fits = (1..=Suit::COUNT).contains(&suits)
            && (1..=Rank::COUNT).contains(&copies.len())
            && copies.iter().all(|count| (1..=Copies::MAX).contains(count))
            && suits * usize::from(copies.iter().sum::<u8>()) <= MAX_DECK;
        if !fits {
            return Err(VariantError::Limits);
        }
        let counts: Vec<_> = copies.iter().map(u8::to_string).collect();
        let name = format!("{suits} x {}", counts.join(","));
        Ok(Self::plain(&name, &vec![copies; suits]))
    }

    fn plain(name: &str, suits: &[&[u8]]) -> Self {
        let mut copies = Copies::default();
        for (suit, counts) in suits.iter().enumerate() {
            for (rank, &count) in (1..).zip(*counts) {
                let face = CardSet::of(Card::new(Suit::new(suit), Rank::new(rank)));
                (0..count).for_each(|_| copies.add(face));
            }
        }
        let clue = |touched: CardSet| Some(touched & copies.any()).filter(|set| !set.is_empty());
        Self {
            name: name.to_owned(),
            suits: suits.len() as u8,
            ranks: suits[0].len() as u8,
            copies,
            sorted: Deal::unchecked(copies.cards()),
            colour_clues: std::array::from_fn(|i| clue(CardSet::of_suit(Suit::new(i)))),
            rank_clues: std::array::from_fn(|i| clue(CardSet::of_rank(Rank::new(i as u8 + 1)))),
            tokens: Tokens::USUAL,
        }
    }

    /// The name that outputs show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A card's name as this variant's players see it.
    pub fn card_name(&self, card: Card) -> String {
        card.to_string()
    }

    /// The number of suits.
    #[inline]
    pub fn suits(&self) -> usize {
        self.suits.into()
    }

    /// The rank that completes a suit.
    #[inline]
    pub fn top_rank(&self) -> Rank {
        Rank::new(self.ranks)
    }

    /// The score with every stack complete.
    #[inline]
    pub fn max_score(&self) -> u8 {
        self.suits * self.ranks
    }

    /// The number of cards.
    #[inline]
    pub fn deck_size(&self) -> usize {
        self.sorted.cards().len()
    }

    /// The copies of each face.
    #[inline]
    pub fn copies(&self) -> Copies {
        self.copies
    }

    /// Every face in the deck.
    #[inline]
    pub fn faces(&self) -> CardSet {
        self.copies.any()
    }

    /// The faces that a clue touches, or `None` if the variant has no such clue.
    #[inline]
    pub fn touched_by(&self, clue: Clue) -> Option<CardSet> {
        match clue {
            Clue::Colour(index) => *self.colour_clues.get(usize::from(index))?,
            Clue::Rank(number) => *self.rank_clues.get(usize::from(number).wrapping_sub(1))?,
        }
    }

    /// Every clue of the variant: ranks, then colours.
    pub fn clues(&self) -> impl Iterator<Item = Clue> + Clone + '_ {
        let ranks = (1..=Rank::COUNT as u8).map(Clue::Rank);
        let colours = (0..Suit::COUNT as u8).map(Clue::Colour);
        ranks
            .chain(colours)
            .filter(|&clue| self.touched_by(clue).is_some())
    }

    #[inline]
    pub(crate) fn tokens(&self) -> Tokens {
        self.tokens
    }

    #[inline]
    pub(crate) fn sorted_deal(&self) -> Deal {
        self.sorted
    }
}
