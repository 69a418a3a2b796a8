//! The lemmas of the information code of Cox et al.

use super::history::{Cases, HistoryCode, Lemmas, all, case};
use super::{Blocks, ClueTable, Gap};
use crate::game::{Card, CardSet, Rules};

/// The code that adds up one value of [`Blocks`] for each hand, and sends the sum by this table.
pub(crate) struct BlockCode(pub(crate) ClueTable);

impl HistoryCode for BlockCode {
    fn recovery(&self, rules: &Rules) -> Lemmas {
        let modulus = self.0.modulus();
        let blocks = |candidates, dead, card| {
            let blocks = Blocks::new(candidates, dead, modulus);
            (blocks.value(card), blocks.faces(blocks.value(card)))
        };
        Lemmas {
            covered: "any shared history: every number of live and dead candidates, and every sum",
            argued: Some("that a whole clue decodes if each card's block does and the sum does"),
            cases: all([
                blocks_decode(rules.variant().faces(), modulus, blocks),
                sums_decode(&self.0, rules.players()),
            ]),
        }
    }

    fn expressible(&self, rules: &Rules) -> Lemmas {
        Lemmas {
            covered: "any history: every sum, for any hand",
            argued: None,
            cases: match Gap::all(&self.0, rules).first() {
                Some(gap) => Err(format!("the sum {} may have no clue of its own", gap.sum)),
                None => Ok(self.0.modulus().into()),
            },
        }
    }
}

/// A card's value is below the modulus, and its block holds it. Blocks go by the number of live
/// candidates, a card's place among them and whether any is dead, so these cuts give every case.
fn blocks_decode(
    faces: CardSet,
    modulus: u8,
    block: impl Fn(CardSet, CardSet, Card) -> (u8, CardSet),
) -> Cases {
    let first = |count| faces.iter().take(count).collect::<CardSet>();
    let cuts = (1..=faces.len()).flat_map(|all| (0..=all).map(move |dead| (all, dead)));
    let cuts = cuts.map(|(all, dead)| (first(all), first(dead)));
    let cards = cuts.flat_map(|(all, dead)| all.iter().map(move |card| (all, dead, card)));
    all(cards.map(|(candidates, dead, card)| {
        let (value, faces) = block(candidates, dead, card);
        case(value < modulus && faces.contains(card), || {
            format!("{card} among {candidates} gets the value {value}, which stands for {faces}")
        })
    }))
}

/// A receiver's own value is what is left of the sum, whatever the others add up to.
fn sums_decode(clues: &ClueTable, players: usize) -> Cases {
    let modulus = u32::from(clues.modulus());
    let seen = 0..modulus * players as u32;
    let pairs = (0..modulus).flat_map(|own| seen.clone().map(move |seen| (own, seen)));
    all(pairs.map(|(own, seen)| {
        let decoded = clues.remainder(clues.reduce(own + seen), seen);
        case(u32::from(decoded) == own, || {
            format!("a receiver with {own} who sees {seen} decodes {decoded}")
        })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_cut_for_a_larger_modulus_fail() {
        let block = |candidates, dead, card| {
            let blocks = Blocks::new(candidates, dead, 9);
            (blocks.value(card), blocks.faces(blocks.value(card)))
        };
        assert!(blocks_decode(CardSet::ALL, 9, block).is_ok());
        assert!(blocks_decode(CardSet::ALL, 8, block).is_err());
    }
}
