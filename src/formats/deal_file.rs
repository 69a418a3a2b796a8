//! Deal files: one deal a line, top of the deck first.

use super::cards::{Spelling, card_words, is_like_card, words};
use crate::game::{Card, Deal, Rank, Suit, Variant};

/// One line of a deal file.
pub(crate) fn parse(line: &str, variant: &Variant) -> Result<Deal, String> {
    match plain(line.as_bytes(), variant) {
        Some(deal) => Ok(deal),
        None => in_general(line, variant),
    }
}

/// A whole deck shows which letters it goes by, so there is never a remark.
fn in_general(line: &str, variant: &Variant) -> Result<Deal, String> {
    let deal = |spelling: Spelling| {
        Deal::new(variant, &spelling.cards(line)?).map_err(|error| error.to_string())
    };
    Spelling::either(variant, line, deal).map(|(deal, _)| deal)
}

/// A deal with printed ranks and letters by place, which [`parse`] reads the quick way.
pub(crate) fn write(deal: &Deal, variant: &Variant) -> String {
    Deal::unchecked(deal.cards().iter().map(|&card| variant.printed(card))).to_string()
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

/// Whether the text is meant as a deal, right or wrong.
pub(super) fn resembles(text: &str) -> bool {
    let like_card = |word: &str| match word.as_bytes() {
        [a, b] => a.is_ascii_digit() != b.is_ascii_digit(),
        _ => false,
    };
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_code =
        |word: &str| word.len() >= 20 && word.bytes().all(|it| it.is_ascii_alphanumeric());
    words(text).any(|word| like_card(word) || is_code(word))
        || words(text).filter(is_number).count() >= 10
        || is_mostly_cards(text)
}

/// Whether there are several words, nearly all in the shape of a card. A title may have one or two.
pub(super) fn is_mostly_cards(text: &str) -> bool {
    let cards = card_words(text).filter(|word| is_like_card(word)).count();
    cards >= 3 && 4 * cards >= 3 * card_words(text).count()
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
            prop_assert_eq!(plain(line.as_bytes(), &variant), in_general(&line, &variant).ok());
        }
    }
}
