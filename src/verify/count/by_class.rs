//! The exact number of deals of the hands, at one position, that have each failure.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::ways::{Demand, Terms, hands, product, ways};
use crate::game::{Card, CardSet, Copies, MAX_PLAYERS, Position};
use crate::hat::Kinds;
use crate::verify::classes::{Class, Domain, TupleSet};
use crate::verify::clue::MarkedSetup;
use crate::verify::{Fault, Faults};
use crate::work::{Hook, parallel};

/// Past this many tuples of classes, or lists of demands, the deals are sampled instead.
const MAX_TUPLES: u128 = 300_000_000;
const MAX_TERMS: u128 = 3_000_000;
/// The deals of groups are counted this many at a time, which bounds the memory.
const BATCH: usize = 4_096;

/// How many tables have each set of failures.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) failing: BTreeMap<Faults, u128>,
    pub(crate) tables: u128,
    pub(crate) exact: bool,
    /// One table for each failure, where real tables were tried.
    pub(crate) examples: BTreeMap<Fault, MarkedSetup>,
}

/// The ways to deal `slots` cards in order, if that fits the arithmetic.
pub(crate) fn deals(position: &Position, slots: usize) -> Option<u128> {
    let cards = u128::from(position.unspent().total(CardSet::ALL));
    (0..slots as u128).try_fold(1u128, |ways, dealt| ways.checked_mul(cards - dealt))
}

/// Counts the deals of the receivers' hands for sets of tuples that share no deal. Copies of a card
/// count as different, so every deal is as likely. `None` if that is too much work, or the check is
/// cancelled.
pub(crate) fn count_by_class(
    domain: &Domain,
    position: &Position,
    sets: &[TupleSet],
) -> Option<Counts> {
    let receivers = (position.rules().seats()).filter(|&seat| seat != position.mover());
    let tables = deals(position, receivers.map(|it| position.hand_len(it)).sum())?;
    let tuples = |it: &TupleSet| {
        it.classes
            .iter()
            .map(|it| it.len() as u128)
            .product::<u128>()
    };
    // Judging a tuple's effects takes ten times as long as adding up its values.
    let work = |it: &TupleSet| tuples(it) * if it.gap.is_some() { 1 } else { 10 };
    if sets.iter().map(work).sum::<u128>() > MAX_TUPLES {
        return None;
    }
    let deck = position.unspent();
    let counters = parallel::map(sets, |set| Counter::new(set, position));
    let groups = parallel::map(&counters, Counter::groups);
    let groups: Vec<_> = groups.into_iter().flatten().collect();
    let terms = |it: &Group| it.hands.iter().map(|it| it.len() as u128).product::<u128>();
    if groups.iter().map(terms).sum::<u128>() > MAX_TERMS {
        return None;
    }
    let mut failing = BTreeMap::new();
    let batches = domain.each("batches", groups.chunks(BATCH), |it| {
        count_groups(it, deck, domain.hook)
    });
    for (faults, deals) in batches.into_iter().flatten() {
        *failing.entry(faults).or_insert(0) += deals;
    }
    (!domain.hook.is_cancelled()).then_some(Counts {
        failing,
        tables,
        exact: true,
        examples: BTreeMap::new(),
    })
}

/// Failing tuples that have the same number of deals.
struct Group<'a> {
    /// The hands of one of them.
    hands: Vec<&'a Terms>,
    tuples: BTreeMap<Faults, i64>,
}

/// The deals of these groups, by how they fail. Many of their terms are alike, so those merge first.
fn count_groups(groups: &[Group], deck: Copies, hook: &Hook) -> Vec<(Faults, u128)> {
    let mut sums: BTreeMap<Faults, HashMap<_, i64>> = BTreeMap::new();
    for group in groups.iter().take_while(|_| !hook.is_cancelled()) {
        let one = vec![(Vec::new(), 1)];
        let terms = group
            .hands
            .iter()
            .fold(one, |all, hand| product(&all, hand));
        for (&faults, &tuples) in &group.tuples {
            let sum = sums.entry(faults).or_default();
            for (demands, factor) in &terms {
                *sum.entry(demands.clone()).or_insert(0) += factor * tuples;
            }
        }
    }
    let total = |sum: HashMap<Vec<Demand>, i64>| {
        let terms = sum.into_iter().filter(|term| term.1 != 0);
        // Partial sums may be negative or huge, but the whole is a count, so wrapping is exact.
        (terms.take_while(|_| !hook.is_cancelled())).fold(0u128, |all, (demands, factor)| {
            all.wrapping_add(ways(&demands, deck).wrapping_mul(i128::from(factor) as u128))
        })
    };
    sums.into_iter()
        .map(|(faults, sum)| (faults, total(sum)))
        .collect()
}

/// One class's hands, and those in a form that is the same for interchangeable faces.
struct ClassTerms {
    terms: Terms,
    /// The number of its terms with each single face renamed, and those faces.
    form: u16,
    singles: Vec<Card>,
}

/// The forms of a tuple in order, then for each of their single faces where it first stands.
type Key = ([u16; MAX_PLAYERS], Vec<u8>);

struct Counter<'a> {
    set: &'a TupleSet<'a>,
    /// As `set.classes`.
    hands: Vec<Vec<ClassTerms>>,
}

impl<'a> Counter<'a> {
    fn new(set: &'a TupleSet, position: &Position) -> Self {
        let deck = position.unspent();
        let terms: Vec<Vec<_>> = (set.classes.iter().zip(&set.avoid()[1..]))
            .map(|(classes, &avoid)| {
                let kinds = Kinds::on(position) & !Kinds::faces(avoid);
                classes
                    .iter()
                    .map(|it| hands(&it.shapes, &kinds, deck))
                    .collect()
            })
            .collect();
        let demanded = |terms: &Terms| -> Vec<CardSet> {
            let demands = terms.iter().flat_map(|term| &term.0);
            demands.map(|demand| demand.faces).collect()
        };
        // Faces are interchangeable if they have as many copies and no wider demand parts them.
        let mut wide: Vec<_> = terms.iter().flatten().flat_map(demanded).collect();
        wide.retain(|set| set.len() > 1);
        wide.sort_unstable();
        wide.dedup();
        let stand_in = |card: Card| {
            deck.any().iter().find(|&other| {
                deck.count(other) == deck.count(card)
                    && wide
                        .iter()
                        .all(|set| set.contains(other) == set.contains(card))
            })
        };

        let mut forms = HashMap::new();
        let mut formed = |terms: Terms| {
            let mut singles = Vec::from_iter(demanded(&terms).iter().filter_map(|it| it.single()));
            singles.sort_unstable();
            singles.dedup();
            let rename = |set: CardSet| singles.iter().position(|&it| set == CardSet::of(it));
            let mut renamed: Vec<_> = (terms.iter())
                .map(|(demands, factor)| {
                    let mut demands: Vec<_> = (demands.iter())
                        .map(|it| (rename(it.faces).ok_or(it.faces), it.slots))
                        .collect();
                    demands.sort_unstable();
                    (demands, *factor)
                })
                .collect();
            renamed.sort_unstable();
            let stand_ins: Vec<_> = singles.iter().copied().map(stand_in).collect();
            let next = forms.len() as u16;
            let form = *forms.entry((renamed, stand_ins)).or_insert(next);
            ClassTerms {
                terms,
                form,
                singles,
            }
        };
        let hands = (terms.into_iter())
            .map(|terms| terms.into_iter().map(&mut formed).collect())
            .collect();
        Self { set, hands }
    }

    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = HashMap::new();
        self.descend(&mut Vec::new(), &mut Vec::new(), &mut groups);
        groups.into_values().collect()
    }

    fn descend<'s>(
        &'s self,
        tuple: &mut Vec<&'a Class>,
        hands: &mut Vec<&'s ClassTerms>,
        groups: &mut HashMap<Key, Group<'s>>,
    ) {
        let depth = tuple.len();
        let Some(classes) = self.set.classes.get(depth) else {
            let faults = self.set.faults(tuple);
            if !faults.is_empty() {
                let group = groups.entry(key(hands)).or_insert_with(|| Group {
                    hands: hands.iter().map(|it| &it.terms).collect(),
                    tuples: BTreeMap::new(),
                });
                *group.tuples.entry(faults).or_insert(0) += 1;
            }
            return;
        };
        if depth <= 2 && self.set.domain.hook.is_cancelled() {
            return;
        }
        for (class, hand) in classes.iter().zip(&self.hands[depth]) {
            if !hand.terms.is_empty() {
                tuple.push(class);
                hands.push(hand);
                self.descend(tuple, hands, groups);
                tuple.pop();
                hands.pop();
            }
        }
    }
}

fn key(hands: &[&ClassTerms]) -> Key {
    let mut hands = hands.to_vec();
    hands.sort_by_key(|hand| hand.form);
    let forms = std::array::from_fn(|i| hands.get(i).map_or(0, |hand| hand.form));
    let singles = hands.iter().flat_map(|hand| &hand.singles);
    let first = |card| singles.clone().take_while(|&other| other != card).count() as u8;
    (forms, singles.clone().map(first).collect())
}
