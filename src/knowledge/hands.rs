//! Every hand that fits some candidates, with its exact number of deals.

use std::ops::ControlFlow;

use crate::game::{Card, CardSet, Copies, MAX_HAND};

/// Visits each hand that these copies can make, with the ways to deal it. Cards with the same
/// candidates come in sorted order, and the ways count their other orders too.
pub(crate) fn each_hand(
    candidates: &[CardSet],
    copies: Copies,
    mut visit: impl FnMut(&[Card], u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut hand = [Card::from_index(0); MAX_HAND];
    fill(candidates, &mut hand, 0, (copies, 1), &mut visit)
}

/// The ways to deal any such hand.
pub(crate) fn count_hands(candidates: &[CardSet], copies: Copies) -> u64 {
    let mut total = 0;
    _ = each_hand(candidates, copies, |_, ways| {
        total += ways;
        ControlFlow::Continue(())
    });
    total
}

fn fill(
    candidates: &[CardSet],
    hand: &mut [Card; MAX_HAND],
    slot: usize,
    (copies, ways): (Copies, u64),
    visit: &mut impl FnMut(&[Card], u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(&faces) = candidates.get(slot) else {
        return visit(&hand[..slot], ways);
    };
    let filled = *hand;
    let alike = (0..slot)
        .filter(|&it| candidates[it] == faces)
        .map(|it| filled[it]);
    let (lowest, places) = (alike.clone().next_back(), alike.clone().count() as u64 + 1);
    for card in (faces & copies.any())
        .iter()
        .filter(|&it| Some(it) >= lowest)
    {
        let repeats = alike.clone().filter(|&it| it == card).count() as u64 + 1;
        let ways = ways * u64::from(copies.count(card)) * places / repeats;
        hand[slot] = card;
        fill(
            candidates,
            hand,
            slot + 1,
            (copies.without(card), ways),
            visit,
        )?;
    }
    ControlFlow::Continue(())
}
