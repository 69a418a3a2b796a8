//! A record's deal, from its deck, its seed or both.

use super::record::{Record, UNSEEN};
use super::{Error, Result, refuse, seed};
use crate::formats::text::excerpt;
use crate::game::{Card, Deal, Rank, Suit, Variant};

/// A suit's index and a printed rank.
type Face = (usize, usize);

/// The deal, and the seed if that gives this very deal.
pub(super) fn deal<'r>(
    record: &'r Record,
    variant: &Variant,
    remarks: &mut Vec<String>,
) -> Result<(Deal, Option<&'r str>)> {
    let seed = record.seed.as_deref();
    if let (Some(seed), Some(name)) = (seed.filter(|it| seed::is_valid(it)), variant.site_name()) {
        let deck = seed::shuffled_deck(seed, name)?.into_iter();
        let deck = Vec::from_iter(deck.map(|(suit, rank)| (suit.into(), rank.into())));
        // Bots log only the cards that they have seen, and the seed supplies the rest.
        let mut pairs = record.deck.iter().zip(&deck);
        if record.deck.len() <= deck.len() && pairs.all(|(&seen, &face)| fits(seen, face)) {
            return Ok((complete(&deck, variant, remarks)?, Some(seed)));
        }
    }
    match seed {
        Some(seed) if record.deck.is_empty() && !seed::is_valid(seed) => refuse!(
            "the game has no `deck`, and the site deals none from the seed {:?}: a seed has only letters, digits and hyphens",
            excerpt(seed)
        ),
        // Copied games carry words such as "JSON" in place of a seed.
        Some(seed) if seed::parse(seed).is_some() => remarks.push(format!(
            "the deck is not that of the seed {}; the deck was used",
            excerpt(seed)
        )),
        _ => {}
    }
    Ok((complete(&record.deck, variant, remarks)?, None))
}

fn fits(seen: Face, face: Face) -> bool {
    [UNSEEN, face.0].contains(&seen.0) && [UNSEEN, face.1].contains(&seen.1)
}

/// The deal of these cards, with those that are unseen or missing filled in if only one way remains.
fn complete(deck: &[Face], variant: &Variant, remarks: &mut Vec<String>) -> Result<Deal> {
    let mut cards = Vec::new();
    for (order, &(suit, rank)) in deck.iter().enumerate() {
        cards.push(match (suit, rank) {
            (UNSEEN, _) | (_, UNSEEN) => None,
            (_, 1..=Rank::COUNT) if suit < variant.suits() => {
                Some(variant.printed(Card::new(Suit::new(suit), Rank::new(rank as u8))))
            }
            _ => refuse!(
                "deck[{order}]: {} has no card of suit index {suit} and rank {rank}",
                variant.name()
            ),
        });
    }
    let impossible = |cause| Error::new(format_args!("the deck is impossible: {cause}"));
    let known = Vec::from_iter(cards.iter().flatten().copied());
    let mut left = Deal::left_over(variant, &known).map_err(|it| impossible(it.to_string()))?;
    let (size, unknown) = (variant.deck_size(), left.len());
    if cards.len() > size {
        return Err(impossible(format!(
            "it has {} cards, not {size}",
            cards.len()
        )));
    }
    cards.resize(size, None);

    let face = |card: Card| {
        let card = variant.printed(card);
        (card.suit().index(), card.rank().number().into())
    };
    while !left.is_empty() {
        let holes = (0..size).filter(|&order| cards[order].is_none());
        let mut choices = holes.map(|order| {
            let seen = deck.get(order).copied().unwrap_or((UNSEEN, UNSEEN));
            let mut fitting = left.clone();
            fitting.retain(|&card| fits(seen, face(card)));
            fitting.dedup();
            (order, fitting)
        });
        match choices.find(|(_, fitting)| fitting.len() <= 1) {
            Some((order, fitting)) if fitting.is_empty() => {
                return Err(impossible(format!("no card is left for deck[{order}]")));
            }
            Some((order, fitting)) => {
                cards[order] = Some(fitting[0]);
                left.remove(left.partition_point(|&card| card < fitting[0]));
            }
            None => refuse!(
                "the deck is incomplete: it names {} of the {size} cards, and the rest could lie in several orders; give the whole deck or its seed",
                known.len()
            ),
        }
    }
    if unknown > 0 {
        remarks.push(format!(
            "the deck names {} of the {size} cards, and was completed in the only possible way",
            known.len()
        ));
    }
    Deal::new(variant, &Vec::from_iter(cards.into_iter().flatten())).map_err(Error::new)
}
