//! Deal files: one deal a line, top of the deck first.

use std::path::Path;

use super::entries::{Entries, InputError};
use crate::game::{Card, Deal, Rank, Suit, Variant};

/// The deals of a file, one by one; `-` is standard input.
pub(crate) fn read<'v>(
    path: &Path,
    variant: &'v Variant,
) -> Result<impl Iterator<Item = Result<Deal, InputError>> + Send + use<'v>, InputError> {
    Ok(Entries::open(path)?.map(move |entry| {
        let entry = entry?;
        parse(entry.text()?, variant).map_err(|cause| entry.origin.error(cause))
    }))
}

/// One line of a deal file.
pub(crate) fn parse(line: &str, variant: &Variant) -> Result<Deal, String> {
    let cards = match plain_cards(line.as_bytes(), variant) {
        Some(cards) => cards,
        None => cards(line, variant)?,
    };
    Deal::new(variant, &cards).map_err(|error| error.to_string())
}

/// Cards with any usual separators, up to a `#`.
pub(crate) fn cards(text: &str, variant: &Variant) -> Result<Vec<Card>, String> {
    let card = |(place, word)| {
        variant
            .parse_card(word)
            .map_err(|e| format!("card {place}: {e}"))
    };
    (1..).zip(words(text)).map(card).collect()
}

/// The quick way through `r1 y3 b5`, the form in which programs write millions of lines.
fn plain_cards(line: &[u8], variant: &Variant) -> Option<Vec<Card>> {
    const NO_SUIT: u8 = u8::MAX;
    const SUIT_OF: [u8; 256] = {
        let (mut table, mut suit) = ([NO_SUIT; 256], 0);
        while suit < Suit::COUNT {
            table[Suit::new(suit).letter() as usize] = suit as u8;
            suit += 1;
        }
        table
    };
    let mut cards = Vec::with_capacity(variant.deck_size());
    for word in line.chunks(3) {
        let (&[letter, digit @ b'1'..=b'5', b' '] | &[letter, digit @ b'1'..=b'5']) = word else {
            return None;
        };
        let suit = Some(SUIT_OF[usize::from(letter)]).filter(|&suit| suit != NO_SUIT)?;
        cards.push(variant.printed(Card::new(Suit::new(suit.into()), Rank::new(digit - b'0'))));
    }
    Some(cards)
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let text = text.split('#').next().unwrap_or_default();
    text.split(|c: char| c.is_whitespace() || ",;|/\"'[]".contains(c))
        .filter(|word| !word.is_empty())
}

/// Whether the text is meant as a deal, right or wrong.
pub(super) fn resembles(text: &str) -> bool {
    let like_card = |word: &str| match word.as_bytes() {
        [a, b] => a.is_ascii_digit() != b.is_ascii_digit(),
        _ => false,
    };
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    words(text).any(like_card) || words(text).filter(is_number).count() >= 10
}
