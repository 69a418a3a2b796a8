//! Finds a card for each `x` and `xx` of a typed position.

use super::marks;
use super::notation::{Face, Written};
use crate::game::{Card, CardSet, Setup, Variant};

/// An `x` or an `xx`.
struct Gap {
    /// Its hand, where the one after the last is the deck, and its place there.
    row: usize,
    place: usize,
    is_unknown: bool,
    fits: CardSet,
    /// The card that it has been given.
    card: Option<Offer>,
}

#[derive(Clone, Copy)]
struct Offer {
    card: Card,
    /// Whether `unseen` names it, so that only an `xx` can be it. Otherwise it is left-over trash.
    is_unseen: bool,
}

/// Fills the gaps of a setup whose hands and deck were typed as `rows`. Returns the cards that the `x`
/// became: those of the rows, then those of `unseen`.
pub(super) fn fill(
    setup: &mut Setup,
    variant: &Variant,
    rows: &[Vec<Written>],
    unseen: &[Written],
    discards: &[Card],
) -> Result<Vec<Card>, String> {
    let mut gaps = gaps(variant, rows);
    check_counts(variant, &gaps, unseen)?;
    let offer = |gaps: &mut [Gap], card, is_unseen| {
        give(
            gaps,
            Offer { card, is_unseen },
            &mut vec![false; gaps.len()],
        )
    };
    // A card that has a gap never loses it, so those that must have one go first, then the lowest.
    for card in named(unseen) {
        if !offer(&mut gaps, card, true) {
            let name = variant.card_name(card);
            return Err(format!(
                "unseen: the cards do not fit the marks on the xx, which leave no place for {name}"
            ));
        }
    }
    let in_play = rows.iter().flat_map(|row| named(row)).chain(named(unseen));
    let trash = spare_trash(variant, &setup.stacks, in_play.collect(), discards);
    for &card in &trash {
        if gaps.iter().any(|gap| gap.card.is_none()) {
            offer(&mut gaps, card, false);
        }
    }

    let (mut typed, mut behind) = (Vec::new(), Vec::new());
    for gap in &gaps {
        let given = (gap.card).ok_or_else(|| no_trash(variant, gap, setup.hands.len(), &trash))?;
        setup.hands.get_mut(gap.row).unwrap_or(&mut setup.deck)[gap.place] = given.card;
        match (gap.is_unknown, given.is_unseen) {
            (false, _) => typed.push(given.card),
            (true, false) => behind.push(given.card),
            (true, true) => {}
        }
    }
    behind.sort_by_key(|card| card.index());
    Ok([typed, behind].concat())
}

fn named(cards: &[Written]) -> impl Iterator<Item = Card> {
    cards.iter().filter_map(|it| it.face.named())
}

fn gaps(variant: &Variant, rows: &[Vec<Written>]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (row, cards) in rows.iter().enumerate() {
        let blanks = (cards.iter().enumerate()).filter(|it| it.1.face.named().is_none());
        gaps.extend(blanks.map(|(place, card)| Gap {
            row,
            place,
            is_unknown: card.face == Face::Unknown,
            fits: marks::faces(variant, &card.marks),
            card: None,
        }));
    }
    gaps
}

fn check_counts(variant: &Variant, gaps: &[Gap], unseen: &[Written]) -> Result<(), String> {
    let (unknown, listed) = (gaps.iter().filter(|it| it.is_unknown).count(), unseen.len());
    let (blanks, size) = (gaps.len(), variant.deck_size());
    if unseen.iter().any(|it| it.face == Face::Unknown) {
        Err(
            "unseen: xx cannot stand here; name the cards behind the xx, or write x for trash"
                .into(),
        )
    } else if unknown != listed {
        Err(format!(
            "the hands and deck have {unknown} xx, but `unseen:` lists {listed}; give it one card for each xx"
        ))
    } else if blanks > size {
        Err(format!("{blanks} x and xx, but the game has {size} cards"))
    } else {
        Ok(())
    }
}

/// Gives a card a gap, if need be by moving others on: an augmenting path of a bipartite matching.
fn give(gaps: &mut [Gap], offer: Offer, tried: &mut [bool]) -> bool {
    let takes = |gap: &Gap| gap.fits.contains(offer.card) && (gap.is_unknown || !offer.is_unseen);
    let free = gaps.iter().position(|it| it.card.is_none() && takes(it));
    let found = free.or_else(|| {
        (0..gaps.len()).find(|&at| {
            takes(&gaps[at])
                && !std::mem::replace(&mut tried[at], true)
                && gaps[at].card.is_some_and(|other| give(gaps, other, tried))
        })
    });
    found.map(|at| gaps[at].card = Some(offer)).is_some()
}

/// The copies that no field names and that are trash even in a hand, lowest rank first.
fn spare_trash(variant: &Variant, stacks: &[u8], held: Vec<Card>, discards: &[Card]) -> Vec<Card> {
    let height = |card: &Card| stacks.get(card.suit().index()).copied().unwrap_or(0);
    let faces = variant.faces();
    let played = CardSet::from_iter(faces.iter().filter(|it| it.rank().number() <= height(it)));
    // A suit's first missing card is no trash: it would revive the suit.
    let missing = faces - played - held.iter().copied().collect();
    let trash = played | missing.successors().and_above();
    let taken = |card| {
        let listed = held.iter().chain(discards).filter(|&&it| it == card);
        listed.count() + usize::from(played.contains(card))
    };
    let spare = |card| usize::from(variant.copies().count(card)).saturating_sub(taken(card));
    let copies = |card| std::iter::repeat_n(card, spare(card));
    (trash & faces).iter().flat_map(copies).collect()
}

fn no_trash(variant: &Variant, gap: &Gap, hands: usize, trash: &[Card]) -> String {
    let row = match gap.row < hands {
        true => format!("hand {}", gap.row + 1),
        false => "deck".into(),
    };
    let which = match gap.is_unknown {
        true => "this xx to be an x of `unseen:`",
        false => "this x",
    };
    let spare = match trash {
        [] => "none".into(),
        _ => variant.card_names(trash.to_vec()).join(" "),
    };
    format!(
        "{row}, card {}: no trash that fits is left for {which}; the other fields leave {spare} for all the x",
        gap.place + 1
    )
}
