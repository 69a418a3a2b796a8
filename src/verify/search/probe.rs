//! Random tables, for a failure that the classes neither rule out nor lead to.

use std::collections::BTreeMap;

use crate::game::{Card, Setup, Shuffler, Slots};
use crate::hat::Marks;
use crate::verify::classes::Domain;
use crate::verify::clue::MarkedSetup;
use crate::verify::{Fault, Faults};

/// The random tables tried for each number of cards gone.
const PROBES: u64 = 3_000;

/// Random positions, from the opening to the last round, until each `wanted` failure has a table.
pub(crate) fn probe(domain: &Domain, wanted: Faults) -> BTreeMap<Fault, MarkedSetup> {
    let rules = domain.rules;
    let mut found: BTreeMap<Fault, MarkedSetup> = BTreeMap::new();
    for gone in 0..domain.undealt() + rules.players() {
        if wanted.iter().all(|fault| found.contains_key(&fault)) || domain.hook.is_cancelled() {
            break;
        }
        let mut shuffler = Shuffler::new(1, Domain::SAMPLING, gone as u64);
        for _ in 0..PROBES {
            let table = random_table(domain, gone, &mut shuffler);
            for fault in (domain.faults(&table) & wanted).iter() {
                let best = found.entry(fault).or_insert_with(|| table.clone());
                if table.size(rules) < best.size(rules) {
                    *best = table.clone();
                }
            }
        }
    }
    found
}

fn random_table(domain: &Domain, gone: usize, shuffler: &mut Shuffler) -> MarkedSetup {
    let (rules, variant) = (domain.rules, domain.rules.variant());
    let (players, hand_size) = (rules.players(), rules.hand_size());
    let mut cards = variant.sorted_deal().cards().to_vec();
    shuffler.shuffle(&mut cards);
    let mut stacks = vec![0; variant.suits()];
    let plays = shuffler.below(gone as u32 + 1) as usize;
    for taken in 0..gone {
        let fits = |card: &Card| card.rank().number() == stacks[card.suit().index()] + 1;
        match cards.iter().position(fits).filter(|_| taken < plays) {
            Some(place) => stacks[cards.swap_remove(place).suit().index()] += 1,
            None => cards.truncate(cards.len() - 1),
        }
    }
    shuffler.shuffle(&mut cards);
    let short = (players * hand_size).saturating_sub(cards.len());
    let hands = (0..players).map(|steps| {
        let len = hand_size - usize::from(steps >= players - short);
        cards.split_off(cards.len() - len)
    });
    let mut setup = Setup::new(hands.collect(), Vec::new());
    setup.turns_left = (short > 0).then_some(players - short);
    (setup.deck, setup.stacks, setup.half_tokens) = (cards, stacks, domain.half_tokens());
    let mut marks = Marks::NONE;
    if domain.code.reads_marks() && shuffler.below(2) == 0 {
        for (marks, hand) in marks.0.iter_mut().zip(&setup.hands).skip(1) {
            *marks = Slots::from_bits(shuffler.below(1 << hand.len()) as u8);
        }
    }
    MarkedSetup {
        setup,
        marks,
        calls: Default::default(),
    }
}
