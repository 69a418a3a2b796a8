//! Cards as people type them.
//!
//! A suit's letter may go by its place, in `r y g b p m`, or be the one that hanab.live gives it. In
//! `3 Suits` the first makes `g` blue. One text never mixes the two.

use crate::game::{Card, Rank, Suit, Variant};

/// One way to read the cards of a variant.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'v> {
    pub(super) variant: &'v Variant,
    by_site: bool,
}

impl<'v> Spelling<'v> {
    /// The one spelling, where the two ways agree.
    pub(super) fn only(variant: &'v Variant) -> Option<Self> {
        let by_place = Self {
            variant,
            by_site: false,
        };
        (by_place
            .suits()
            .all(|it| variant.site_letter(it) == it.letter()))
        .then_some(by_place)
    }

    /// What `read` makes of `text` by place or, failing that, by the site's letters; and a remark if
    /// the other way would have named other cards.
    pub(crate) fn either<T>(
        variant: &'v Variant,
        text: &str,
        read: impl Fn(Self) -> Result<T, String>,
    ) -> Result<(T, Option<String>), String> {
        let [place, site] = [false, true].map(|by_site| Self { variant, by_site });
        let lettered = || card_words(text).filter_map(letter_and_digit);
        let [place_misses, site_misses] =
            [place, site].map(|it| lettered().filter(|card| it.suit(card.0).is_none()).count());
        let doubtful = lettered().find(|card| place.suit(card.0) != site.suit(card.0));
        let names = doubtful.and_then(|(letter, digit)| {
            let name = |it: Self| Some(format!("{}{digit}", variant.suit_word(it.suit(letter)?)));
            Some((format!("{letter}{digit}"), name(place)?, name(site)?))
        });
        let names = names.filter(|_| place_misses + site_misses == 0);
        match read(place) {
            Ok(value) => Ok((value, names.map(|(typed, read, other)| format!(
                "{typed} was read as {read}, by the place of its letter in r y g b p m; for hanab.live's {typed}, write {other}"
            )))),
            Err(cause) if doubtful.is_none() || site_misses > place_misses => Err(cause),
            Err(cause) => match read(site) {
                Ok(value) => Ok((value, names.map(|(typed, other, read)| format!(
                    "{typed} was read as {read}, by hanab.live's letters, since {other} does not fit"
                )))),
                Err(by_site) if site_misses < place_misses => Err(by_site),
                Err(_) => Err(cause),
            },
        }
    }

    fn suits(self) -> impl Iterator<Item = Suit> {
        (0..self.variant.suits()).map(Suit::new)
    }

    fn site_letters(self) -> String {
        Vec::from_iter(
            self.suits()
                .map(|it| self.variant.site_letter(it).to_string()),
        )
        .join(" ")
    }

    fn suit(self, letter: char) -> Option<Suit> {
        match self.by_site {
            true => self.variant.site_suit(letter),
            false => self.suits().find(|suit| suit.letter() == letter),
        }
    }

    pub(super) fn card(self, word: &str) -> Result<Card, String> {
        let Some((letter, digit)) = letter_and_digit(word).filter(|_| self.by_site) else {
            return self.variant.parse_card(word).map_err(|error| {
                match Self::only(self.variant).is_some() {
                    true => error.to_string(),
                    false => format!(
                        "{error}. Or use hanab.live's letters, here {}",
                        self.site_letters()
                    ),
                }
            });
        };
        let Some(suit) = self.suit(letter).filter(|_| (1..=5).contains(&digit)) else {
            let letters = self.site_letters();
            return Err(format!(
                "unknown card {word:?}: the others go by hanab.live's letters ({letters}) and a rank (1-5)"
            ));
        };
        Ok(self.variant.printed(Card::new(suit, Rank::new(digit))))
    }

    /// Cards with any usual separators or none, up to a `#`.
    pub(crate) fn cards(self, text: &str) -> Result<Vec<Card>, String> {
        let card = |(place, word)| self.card(word).map_err(|it| format!("card {place}: {it}"));
        (1..).zip(card_words(text)).map(card).collect()
    }
}

/// The lower-case letter and the digit of a word such as `r1` or `1R`.
pub(super) fn letter_and_digit(word: &str) -> Option<(char, u8)> {
    let (&[letter, digit @ b'0'..=b'9'] | &[digit @ b'0'..=b'9', letter]) = word.as_bytes() else {
        return None;
    };
    (letter.is_ascii_alphabetic()).then(|| (letter.to_ascii_lowercase().into(), digit - b'0'))
}

/// Whether a word has the shape of a card: `r1`, `1r` or `black4`.
pub(super) fn is_like_card(word: &str) -> bool {
    let name = word.strip_suffix(['1', '2', '3', '4', '5']);
    letter_and_digit(word).is_some()
        || name.is_some_and(|it| !it.is_empty() && it.bytes().all(|b| b.is_ascii_alphabetic()))
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '/' | '"' | '\'' | '[' | ']') || c.is_whitespace()
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let text = &text[..text.bytes().position(|it| it == b'#').unwrap_or(text.len())];
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The words, with cards that are run together, as in `r1y3b5`, taken apart.
pub(crate) fn card_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| {
        let digit_first = word.as_bytes()[0].is_ascii_digit();
        // A new card starts where the word goes back to the kind of character that it began with.
        let starts = move |pair: &[u8]| {
            pair[0].is_ascii_digit() != digit_first && pair[1].is_ascii_digit() == digit_first
        };
        let mut rest = word;
        std::iter::from_fn(move || {
            let end = rest.as_bytes().windows(2).position(starts);
            let card;
            (card, rest) = rest.split_at(end.map_or(rest.len(), |at| at + 1));
            Some(card).filter(|it| !it.is_empty())
        })
    })
}
