//! Real tables one by one, for what classes cannot settle: all of them, a sample, or random probes.

use std::collections::BTreeMap;

use super::count::{Census, deals};
use super::stage::Stage;
use super::{Fault, Faults, MarkedSetup};
use crate::game::{Card, CardSet, Copies, Position, Setup, Shuffler, Slots};
use crate::hat::Marks;

/// Up to this many sequences of faces are all tried; past it, this many deals are drawn.
const TABLES: u64 = 1_000_000;
const BLOCK: u64 = 10_000;
/// The random tables tried for each number of cards gone.
const PROBES: u64 = 3_000;
/// Keeps these random streams apart from those of deals.
const SAMPLING: u64 = 0x7461_626c_6573;

/// A census, with a table for each failure in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    pub(super) census: Census,
    pub(super) examples: BTreeMap<Fault, MarkedSetup>,
}

impl Survey {
    fn add(&mut self, stage: &Stage, table: &MarkedSetup, weight: u128) {
        let faults = table.check_clue(stage.code, stage.rules).faults;
        self.census.tables += weight;
        *self.census.failing.entry(faults).or_insert(0) += weight;
        for fault in faults.iter() {
            self.examples.entry(fault).or_insert_with(|| table.clone());
        }
    }

    /// Adds a later survey.
    fn then(mut self, later: Self) -> Self {
        self.census.tables += later.census.tables;
        for (faults, tables) in later.census.failing {
            *self.census.failing.entry(faults).or_insert(0) += tables;
        }
        for (fault, table) in later.examples {
            self.examples.entry(fault).or_insert(table);
        }
        self
    }
}

/// Tries every deal of the hands at a position if they are few, or else a sample of them. `None`
/// if the check is cancelled.
pub(super) fn survey(stage: &Stage, table: &MarkedSetup, position: &Position) -> Option<Survey> {
    let goes_on = || !stage.hook.is_cancelled();
    let deck = position.unspent();
    let slots = table.setup.hands.iter().map(Vec::len).sum();
    if deals(position, slots).is_some() && sequences(deck, slots) <= TABLES as f64 {
        let (mut survey, mut table) = (Survey::default(), table.clone());
        each_deal(
            deck,
            slots,
            &mut Vec::new(),
            1,
            &mut |cards, left, weight| {
                table.deal(cards.iter().copied().chain(left.cards()));
                survey.add(stage, &table, weight);
                goes_on()
            },
        );
        survey.census.exact = true;
        return goes_on().then_some(survey);
    }
    let block = |index| {
        let (mut survey, mut table) = (Survey::default(), table.clone());
        let mut shuffler = Shuffler::new(0, SAMPLING, index);
        let mut cards: Vec<_> = deck.cards().collect();
        for _ in (0..BLOCK).take_while(|_| goes_on()) {
            shuffler.shuffle(&mut cards);
            table.deal(cards.iter().copied());
            survey.add(stage, &table, 1);
        }
        survey
    };
    let blocks = stage.each("batches", 0..TABLES / BLOCK, block).into_iter();
    goes_on().then(|| blocks.fold(Survey::default(), Survey::then))
}

/// The number of sequences of `slots` faces that a deck can deal.
fn sequences(deck: Copies, slots: usize) -> f64 {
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
fn each_deal(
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

/// Random positions, from the opening to the last round, until each `wanted` failure has a table.
pub(super) fn probe(stage: &Stage, wanted: Faults) -> BTreeMap<Fault, MarkedSetup> {
    let rules = stage.rules;

    let mut found: BTreeMap<Fault, MarkedSetup> = BTreeMap::new();
    for gone in 0..stage.undealt() + rules.players() {
        if wanted.iter().all(|fault| found.contains_key(&fault)) || stage.hook.is_cancelled() {
            break;
        }
        let mut shuffler = Shuffler::new(1, SAMPLING, gone as u64);
        for _ in 0..PROBES {
            let table = random_table(stage, gone, &mut shuffler);
            if table.position(rules).is_over() {
                continue;
            }
            for fault in (table.check_clue(stage.code, rules).faults & wanted).iter() {
                let best = found.entry(fault).or_insert_with(|| table.clone());
                if table.size(rules) < best.size(rules) {
                    *best = table.clone();
                }
            }
        }
    }
    found
}

fn random_table(stage: &Stage, gone: usize, shuffler: &mut Shuffler) -> MarkedSetup {
    let (rules, variant) = (stage.rules, stage.rules.variant());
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
    (setup.deck, setup.stacks, setup.half_tokens) = (cards, stacks, stage.half_tokens());
    let mut marks = Marks::NONE;
    if stage.code.reads_marks() && shuffler.below(2) == 0 {
        for (marks, hand) in marks.0.iter_mut().zip(&setup.hands).skip(1) {
            *marks = Slots::from_bits(shuffler.below(1 << hand.len()) as u8);
        }
    }
    MarkedSetup { setup, marks }
}
