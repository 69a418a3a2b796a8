//! The deals of a variant, checked or shuffled.

use super::{Card, CardSet, Deal, Shuffler, Variant};

/// Why a list of cards is not a deal of the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// A face that the variant does not have.
    #[error("card {place} is {card}, which is not in the {variant} deck")]
    #[non_exhaustive]
    Foreign {
        /// Where it stands, from 1.
        place: usize,
        /// The card's name.
        card: String,
        /// The variant's name.
        variant: String,
    },
    /// One copy too many.
    #[error("card {place} is one {card} too many: the deck has {copies}")]
    #[non_exhaustive]
    Surplus {
        /// Where the extra copy stands, from 1.
        place: usize,
        /// The card's name.
        card: String,
        /// The copies in the deck.
        copies: u8,
    },
    /// Cards are missing.
    #[error("{found} cards, but the {variant} deck has {expected}; missing: {missing}")]
    #[non_exhaustive]
    Short {
        /// The cards given.
        found: usize,
        /// The cards in the deck.
        expected: usize,
        /// The variant's name.
        variant: String,
        /// The missing cards' names.
        missing: String,
    },
}

impl Deal {
    /// Checks that these are exactly the variant's cards.
    pub fn new(variant: &Variant, cards: &[Card]) -> Result<Self, DealError> {
        let missing = Self::left_over(variant, cards)?;
        if !missing.is_empty() {
            let names = variant.card_names(missing.iter().copied());
            return Err(DealError::Short {
                found: cards.len(),
                expected: variant.deck_size(),
                variant: variant.name().to_owned(),
                missing: names.join(" "),
            });
        }
        Ok(Self::unchecked(cards.iter().copied()))
    }

    /// The variant's cards that are not among `cards`.
    pub(crate) fn left_over(variant: &Variant, cards: &[Card]) -> Result<Vec<Card>, DealError> {
        let mut left = variant.copies();
        for (place, &face) in (1..).zip(cards) {
            if !left.any().contains(face) {
                let card = variant.card_name(face);
                return Err(match variant.copies().count(face) {
                    0 => DealError::Foreign {
                        place,
                        card,
                        variant: variant.name().to_owned(),
                    },
                    copies => DealError::Surplus {
                        place,
                        card,
                        copies,
                    },
                });
            }
            left.remove(CardSet::of(face));
        }
        Ok(left.cards().collect())
    }

    /// Deal `index` of `seed`: a pure function of the two, the same in every release.
    pub fn random(variant: &Variant, seed: u64, index: u64) -> Self {
        let mut deal = variant.sorted_deal();
        Shuffler::new(seed, 0, index).shuffle(deal.cards_mut());
        deal
    }
}
