//! Deal files: one deal a line, top of the deck first.

use crate::game::{Card, Deal, Rank, Suit, Variant};

/// One line of a deal file.
pub(crate) fn parse(line: &str, variant: &Variant) -> Result<Deal, String> {
    match plain(line.as_bytes(), variant) {
        Some(deal) => Ok(deal),
        None => Deal::new(variant, &cards(line, variant)?).map_err(|error| error.to_string()),
    }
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
fn plain(line: &[u8], variant: &Variant) -> Option<Deal> {
    const NO_SUIT: u8 = u8::MAX;
    const SUIT_OF: [u8; 256] = {
        let (mut table, mut suit) = ([NO_SUIT; 256], 0);
        while suit < Suit::COUNT {
            table[Suit::new(suit).letter() as usize] = suit as u8;
            suit += 1;
        }
        table
    };
    let card = |letter: u8, digit: u8| {
        let (suit, rank) = (SUIT_OF[usize::from(letter)], digit.wrapping_sub(b'1'));
        (usize::from(suit) < Suit::COUNT && usize::from(rank) < Rank::COUNT)
            .then(|| variant.printed(Card::new(Suit::new(suit.into()), Rank::new(rank + 1))))
    };
    let (words, &[letter, digit]) = line.as_chunks() else {
        return None;
    };
    let mut deal = variant.sorted_deal();
    let (last, cards) = deal.cards_mut().split_last_mut()?;
    *last = card(letter, digit).filter(|_| words.len() == cards.len())?;
    for (place, &[letter, digit, gap]) in cards.iter_mut().zip(words) {
        *place = card(letter, digit).filter(|_| gap == b' ')?;
    }
    variant.is_deck(deal.cards()).then_some(deal)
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_quick_way_accepts_what_the_general_one_does(
            name in prop::sample::select(vec!["standard", "black", "Reversed (3 Suits)"]),
            index: u64,
            edits in prop::collection::vec((0..30usize, "[rygbpmx][0-6]"), 0..3),
        ) {
            let variant = Variant::named(name).unwrap();
            let deal = Deal::random(&variant, 0, index);
            let printed = deal.cards().iter().map(|&card| variant.printed(card).to_string());
            let mut words: Vec<_> = printed.collect();
            edits.into_iter().for_each(|(place, word)| words[place] = word);
            let line = words.join(" ");
            let general = cards(&line, &variant).ok().and_then(|it| Deal::new(&variant, &it).ok());
            prop_assert_eq!(plain(line.as_bytes(), &variant), general);
        }
    }
}
