//! Real tables one by one, where classes cannot count them: all of them, or a sample.

use super::by_class::{Counts, deals};
use crate::game::{Card, CardSet, Copies, Position, Shuffler};
use crate::verify::classes::Domain;
use crate::verify::clue::MarkedSetup;

/// Up to this many sequences of faces are all tried; past it, this many deals are drawn.
const TABLES: u64 = 1_000_000;
const BLOCK: u64 = 10_000;

impl Counts {
    fn add(&mut self, domain: &Domain, table: &MarkedSetup, weight: u128) {
        let faults = domain.faults(table);
        self.tables += weight;
        *self.failing.entry(faults).or_insert(0) += weight;
        for fault in faults.iter() {
            self.examples.entry(fault).or_insert_with(|| table.clone());
        }
    }

    /// Adds later tables.
    fn then(mut self, later: Self) -> Self {
        self.tables += later.tables;
        for (faults, tables) in later.failing {
            *self.failing.entry(faults).or_insert(0) += tables;
        }
        for (fault, table) in later.examples {
            self.examples.entry(fault).or_insert(table);
        }
        self
    }
}

/// Tries every deal of the hands at a position if they are few, or else a sample of them. `None`
/// if the check is cancelled.
pub(crate) fn count_by_table(
    domain: &Domain,
    table: &MarkedSetup,
    position: &Position,
) -> Option<Counts> {
    let goes_on = || !domain.hook.is_cancelled();
    let deck = position.unspent();
    let slots = table.setup.hands.iter().map(Vec::len).sum();
    if deals(position, slots).is_some() && sequences(deck, slots) <= TABLES as f64 {
        let (mut tried, mut table) = (Counts::default(), table.clone());
        each_deal(
            deck,
            slots,
            &mut Vec::new(),
            1,
            &mut |cards, left, weight| {
                table.deal(cards.iter().copied().chain(left.cards()));
                tried.add(domain, &table, weight);
                goes_on()
            },
        );
        tried.exact = true;
        return goes_on().then_some(tried);
    }
    let block = |index| {
        let (mut tried, mut table) = (Counts::default(), table.clone());
        let mut shuffler = Shuffler::new(0, Domain::SAMPLING, index);
        let mut cards: Vec<_> = deck.cards().collect();
        for _ in (0..BLOCK).take_while(|_| goes_on()) {
            shuffler.shuffle(&mut cards);
            table.deal(cards.iter().copied());
            tried.add(domain, &table, 1);
        }
        tried
    };
    let blocks = domain.each("batches", 0..TABLES / BLOCK, block).into_iter();
    goes_on().then(|| blocks.fold(Counts::default(), Counts::then))
}

/// The number of sequences of `slots` faces that a deck can deal.
pub(crate) fn sequences(deck: Copies, slots: usize) -> f64 {
    // Each length's count over its factorial, which turns interleaving into multiplying.
    let mut series = vec![0.0; slots + 1];
    series[0] = 1.0;
    let factorial = |n: usize| (1..=n).map(|i| i as f64).product::<f64>();
    for card in deck.any().iter() {
        for len in (0..=slots).rev() {
            let copies = 0..=len.min(deck.count(card).into());
            series[len] = copies.map(|k| series[len - k] / factorial(k)).sum();
        }
    }
    series[slots] * factorial(slots)
}

/// Visits deals for as long as `visit` returns true, and says whether it always did.
pub(crate) fn each_deal(
    deck: Copies,
    slots: usize,
    cards: &mut Vec<Card>,
    weight: u128,
    visit: &mut impl FnMut(&[Card], Copies, u128) -> bool,
) -> bool {
    if cards.len() == slots {
        return visit(cards, deck, weight);
    }
    deck.any().iter().all(|card| {
        let mut left = deck;
        left.remove(CardSet::of(card));
        cards.push(card);
        let weight = weight * u128::from(deck.count(card));
        let goes_on = each_deal(left, slots, cards, weight, visit);
        cards.pop();
        goes_on
    })
}
