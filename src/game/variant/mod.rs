//! Which cards a deck holds, and which of them each clue touches.

mod site;
mod suits;

use std::sync::LazyLock;

use super::{Card, CardSet, Clue, Copies, Deal, MAX_DECK, ParseCardError, Rank, Suit, Tokens};
pub(crate) use site::ClueTells;
use site::{SHORT_NAMES, SiteVariant, Twist};
use suits::SiteSuit;

const USUAL: [u8; 5] = [3, 2, 2, 2, 1];
const PLAIN_SUITS: [&str; Suit::COUNT] = ["Red", "Yellow", "Green", "Blue", "Purple", "Teal"];

/// A deck, its clues and its way of returning tokens.
///
/// A [`Card`]'s rank is always its place in the stack. In a reversed suit that is not the printed
/// rank, so show and read cards with [`Variant::card_name`] and [`Variant::parse_card`].
///
/// ```
/// use hanahat::game::{Clue, Variant};
///
/// let variant = Variant::named("Pink-Ones & Brown (4 Suits)")?;
/// let brown = variant.touched_by(Clue::Colour(3)).unwrap();
/// assert_eq!(variant.card_name(brown.first().unwrap()), "brown1");
/// assert_eq!(variant.touched_by(Clue::Rank(1)), None);
/// # Ok::<(), hanahat::game::VariantError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    name: String,
    site_name: Option<String>,
    suit_names: [&'static str; Suit::COUNT],
    clue_names: [&'static str; Suit::COUNT],
    site_letters: [char; Suit::COUNT],
    twist: Twist,
    suits: u8,
    ranks: u8,
    copies: Copies,
    sorted: Deal,
    /// The [`packed_counts`] of the deck.
    counts: u128,
    /// The faces of the suits that run from 5 down to 1.
    reversed: CardSet,
    /// The faces of the Orange suits, for which the gestures of a play and a discard are swapped.
    inverted: CardSet,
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
    #[error(
        "unknown variant {0:?}: use standard, six, rainbow, black, dark-rainbow, or a hanab.live \
         name such as \"Pink (5 Suits)\""
    )]
    Unknown(String),
    /// A variant of hanab.live, and its feature that the engine does not play.
    #[error("variant {0:?} is not supported: hanahat does not play {1}")]
    Unsupported(String, &'static str),
    /// A custom deck outside the limits.
    #[error("a deck has 1-6 suits, 1-5 ranks, 1-7 copies of each card and at most 64 cards")]
    Limits,
}

impl Variant {
    /// Five plain suits of ten cards.
    pub fn standard() -> Self {
        // Building it takes longer than solving a deal.
        static STANDARD: LazyLock<Variant> = LazyLock::new(|| {
            Variant::built("standard").expect("the standard variant is supported")
        });
        STANDARD.clone()
    }

    /// `standard`, `six`, `rainbow`, `black`, `dark-rainbow`, or a variant's name on hanab.live.
    pub fn named(name: &str) -> Result<Self, VariantError> {
        match name {
            "standard" | "No Variant" => Ok(Self::standard()),
            _ => Self::built(name),
        }
    }

    fn built(name: &str) -> Result<Self, VariantError> {
        let site = Self::on_site(name)?;
        if let Some(feature) = site.unsupported() {
            return Err(VariantError::Unsupported(site.name, feature));
        }
        let faces_of = |is: fn(&SiteSuit) -> bool| {
            let suits = site.suits.iter().enumerate().filter(|(_, suit)| is(suit));
            suits.fold(CardSet::EMPTY, |faces, (index, _)| {
                faces | CardSet::of_suit(Suit::new(index))
            })
        };
        let reversed = faces_of(|suit| suit.reversed);
        let deck = site
            .sorted_deck()
            .into_iter()
            .map(|(suit, rank)| flip(Card::new(Suit::new(suit.into()), Rank::new(rank)), reversed));
        let short = SHORT_NAMES.iter().find(|(_, long)| *long == site.name);
        let mut variant = Self::plain(short.map_or(&site.name, |(short, _)| short), deck);

        let faces = variant.faces();
        let touched = |touches: &dyn Fn(usize, u8) -> bool| -> CardSet {
            let printed_rank = |card| flip(card, reversed).rank().number();
            (faces
                .iter()
                .filter(|&card| touches(card.suit().index(), printed_rank(card))))
            .collect()
        };
        variant.colour_clues = std::array::from_fn(|i| {
            (i < site.colours.len())
                .then(|| touched(&|suit, rank| site.colour_touches(i, suit, rank)))
        });
        variant.rank_clues = [1, 2, 3, 4, 5].map(|number| {
            (site.clue_ranks().contains(&number))
                .then(|| touched(&|suit, rank| site.rank_touches(number, suit, rank)))
        });
        (variant.tokens.per_discard, variant.tokens.per_suit) = match site.twist {
            Twist::ClueStarved => (Tokens::CLUE / 2, Tokens::CLUE / 2),
            Twist::Hole => (Tokens::CLUE, 0),
            _ => (Tokens::CLUE, Tokens::CLUE),
        };
        for (name, suit) in variant.suit_names.iter_mut().zip(&site.suits) {
            *name = suit.name;
        }
        variant.clue_names[..site.colours.len()].copy_from_slice(&site.colours);
        variant.site_letters[..site.suits.len()].copy_from_slice(&suits::letters(&site.suits));
        variant.twist = site.twist;
        variant.inverted = faces_of(SiteSuit::is_orange);
        variant.reversed = reversed;
        variant.site_name = Some(site.name);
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
        let deck = (0..suits).flat_map(|suit| {
            (1..).zip(copies).flat_map(move |(rank, &count)| {
                std::iter::repeat_n(Card::new(Suit::new(suit), Rank::new(rank)), count.into())
            })
        });
        let mut variant = Self::plain(&format!("{suits} x {}", counts.join(",")), deck);
        if copies == USUAL {
            variant.site_name = SiteVariant::named(&format!("{suits} Suits")).map(|site| site.name);
        }
        Ok(variant)
    }

    fn plain(name: &str, deck: impl Iterator<Item = Card>) -> Self {
        let mut copies = Copies::default();
        deck.for_each(|card| copies.add(CardSet::of(card)));
        let top = copies.any().last().expect("a deck has a card");
        let clue = |touched: CardSet| Some(touched & copies.any()).filter(|set| !set.is_empty());
        Self {
            name: name.to_owned(),
            site_name: None,
            suit_names: PLAIN_SUITS,
            clue_names: ["red", "yellow", "green", "blue", "purple", "teal"],
            site_letters: ['r', 'y', 'g', 'b', 'p', 't'],
            twist: Twist::None,
            suits: top.suit().index() as u8 + 1,
            ranks: top.rank().number(),
            copies,
            sorted: Deal::unchecked(copies.cards()),
            counts: packed_counts(copies.cards()),
            reversed: CardSet::EMPTY,
            inverted: CardSet::EMPTY,
            colour_clues: std::array::from_fn(|i| clue(CardSet::of_suit(Suit::new(i)))),
            rank_clues: std::array::from_fn(|i| clue(CardSet::of_rank(Rank::new(i as u8 + 1)))),
            tokens: Tokens::USUAL,
        }
    }

    fn on_site(name: &str) -> Result<SiteVariant, VariantError> {
        SiteVariant::named(name)
            .ok_or_else(|| VariantError::Unknown(name.chars().take(80).collect()))
    }

    /// As [`Self::named`], but it also reads the name of a custom deck, such as `3 x 2,2,1`.
    pub(crate) fn parse(name: &str) -> Result<Self, VariantError> {
        let custom = name.split_once(['x', 'X']).and_then(|(suits, copies)| {
            let copies = copies
                .split(',')
                .map(|count| count.trim().parse::<u8>().ok());
            Some((
                suits.trim().parse().ok()?,
                copies.collect::<Option<Vec<_>>>()?,
            ))
        });
        custom.map_or_else(|| Self::named(name), |it| Self::custom(it.0, &it.1))
    }

    /// The variant of this name. A custom deck has no name to look up, and all its suits are alike.
    pub(crate) fn described(name: &str, suits: usize, copies: &[u8]) -> Result<Self, VariantError> {
        let custom = Self::custom(suits, copies)
            .ok()
            .filter(|it| it.name() == name);
        custom.map_or_else(|| Self::named(name), Ok)
    }

    /// The suit and printed rank of every card, in the order from which hanab.live shuffles. This
    /// is known for variants that cannot be played, too.
    pub(crate) fn site_deck(name: &str) -> Result<Vec<(u8, u8)>, VariantError> {
        Ok(Self::on_site(name)?.sorted_deck())
    }

    /// The name that outputs show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name on hanab.live, which most custom decks lack.
    pub fn site_name(&self) -> Option<&str> {
        self.site_name.as_deref()
    }

    /// A suit's name, such as `Red` or `Dark Rainbow`.
    pub fn suit_name(&self, suit: Suit) -> &'static str {
        self.suit_names[suit.index()]
    }

    /// The letter by which hanab.live and its players know a suit, such as `k` for black.
    pub(crate) fn site_letter(&self, suit: Suit) -> char {
        self.site_letters[suit.index()]
    }

    pub(crate) fn tells(&self) -> ClueTells {
        match self.twist {
            Twist::Muffled(tells) => tells,
            _ => ClueTells::Value,
        }
    }

    /// Whether cards are played face down, as in Throw It in a Hole.
    pub(crate) fn hides_plays(&self) -> bool {
        self.twist == Twist::Hole
    }

    /// Whether each clue must be of the other kind than the last.
    #[inline]
    pub(crate) fn alternates(&self) -> bool {
        matches!(self.twist, Twist::Alternating)
    }

    #[inline]
    pub(crate) fn inverted(&self) -> CardSet {
        self.inverted
    }

    /// Refuses a variant that a player cannot be given. A player hears each clue in full, sees each
    /// card that is played, and has the usual moves. One who `sees_all` needs only the last.
    pub(crate) fn check_players(&self, sees_all: bool) -> Result<(), String> {
        let rule = match self.tells() {
            _ if !self.inverted.is_empty() => "swaps the play and the discard of an orange card",
            _ if self.alternates() => "makes colour and rank clues alternate",
            _ if sees_all => return Ok(()),
            _ if self.hides_plays() => "hides what is played",
            ClueTells::Kind => "hides a clue's colour or rank",
            ClueTells::Touch => "hides a clue's colour or rank, and which of the two it is",
            ClueTells::Value => return Ok(()),
        };
        Err(format!(
            "{} {rule}, which conventions, bots and proofs do not cover; solve, bound, endings and review do",
            self.name
        ))
    }

    /// What the giver of a clue says, such as `green`, `3` or `odd`.
    pub fn clue_name(&self, clue: Clue) -> String {
        match clue {
            Clue::Rank(1) if self.twist == Twist::OddsAndEvens => "odd".into(),
            Clue::Rank(2) if self.twist == Twist::OddsAndEvens => "even".into(),
            Clue::Rank(number) => number.to_string(),
            Clue::Colour(index) if self.touched_by(clue).is_some() => {
                self.clue_names[usize::from(index)].into()
            }
            Clue::Colour(index) => format!("colour {index}"),
        }
    }

    /// A card's name as this variant's players see it: `g4`, or `black4` where the letter of the
    /// suit's place would name another colour.
    pub fn card_name(&self, card: Card) -> String {
        let (card, suit) = (self.printed(card), card.suit());
        let fits = suit.letter() == 'm' || self.suit_name(suit) == PLAIN_SUITS[suit.index()];
        if fits && self.site_suit(suit.letter()).is_none_or(|it| it == suit) {
            card.to_string()
        } else {
            format!("{}{}", self.suit_word(suit), card.rank().number())
        }
    }

    /// The suit that has this letter on hanab.live.
    pub(crate) fn site_suit(&self, letter: char) -> Option<Suit> {
        let letters = &self.site_letters[..self.suits()];
        letters.iter().position(|&it| it == letter).map(Suit::new)
    }

    pub(crate) fn card_names(&self, cards: impl IntoIterator<Item = Card>) -> Vec<String> {
        cards.into_iter().map(|card| self.card_name(card)).collect()
    }

    /// Reads a card by its printed rank: `r1`, `R1`, `1r`, or with the suit's name, as in `black4`.
    pub fn parse_card(&self, text: &str) -> Result<Card, ParseCardError> {
        let card = text.parse().or_else(|error| {
            let spelled = |card: &Card| {
                let name = format!("{}{}", self.suit_word(card.suit()), card.rank().number());
                name.eq_ignore_ascii_case(text)
            };
            self.faces().iter().find(spelled).ok_or(error)
        })?;
        Ok(self.printed(card))
    }

    pub(crate) fn suit_word(&self, suit: Suit) -> String {
        self.suit_name(suit).replace(' ', "").to_ascii_lowercase()
    }

    /// Turns a card's place in the stack into its printed rank, and back.
    #[inline]
    pub(crate) fn printed(&self, card: Card) -> Card {
        flip(card, self.reversed)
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

    /// Whether these are exactly the deck's cards. It is quicker than [`Deal::new`], which says why not.
    #[inline]
    pub(crate) fn is_deck(&self, cards: &[Card]) -> bool {
        // A count that overflowed into the next would have changed the sum of the counts.
        cards.len() == self.deck_size() && packed_counts(cards.iter().copied()) == self.counts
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

/// The copies of each face, in four bits each.
#[inline]
fn packed_counts(cards: impl Iterator<Item = Card>) -> u128 {
    const ONE_OF: [u128; 32] = {
        let (mut table, mut face) = ([0; 32], 0);
        while face < Card::COUNT {
            table[face] = 1 << (4 * face);
            face += 1;
        }
        table
    };
    cards.map(|card| ONE_OF[card.index() % 32]).sum()
}

#[inline]
fn flip(card: Card, reversed: CardSet) -> Card {
    if reversed.contains(card) {
        Card::new(
            card.suit(),
            Rank::new(Rank::COUNT as u8 + 1 - card.rank().number()),
        )
    } else {
        card
    }
}
