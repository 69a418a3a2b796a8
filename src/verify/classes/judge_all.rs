//! The proof: every tuple of classes is judged, so a failure that none shows cannot happen.

use hashbrown::HashSet;

use super::class::{Class, Signature};
use super::constraints::Constraints;
use super::tuples::TupleSet;
use crate::game::{Card, CardSet, Suit};
use crate::verify::{Faults, Property};

/// The tuples that one set may take: at first, and then if there is still something to prove.
const FIRST_TUPLES: u64 = 5_000_000;
const MAX_TUPLES: u64 = 200_000_000;
/// The tuples between two calls to the hook.
const ASK_EVERY: u64 = 4_096;

/// The failures that some tuple shows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judged {
    pub(crate) faults: Faults,
    pub(crate) tuples: u64,
    /// The budget ran out or the check was cancelled, so other failures may exist.
    pub(crate) cut_short: bool,
}

/// Judges every tuple whose pinned cards fit one position, up to renaming suits.
pub(crate) fn judge_all(set: &TupleSet) -> Judged {
    let first = judge_within(set, FIRST_TUPLES);
    let may_hold = [Property::Recovery, Property::Truth]
        .iter()
        .any(|it| !first.faults.meets(it.faults()));
    if first.cut_short && may_hold {
        judge_within(set, MAX_TUPLES)
    } else {
        first
    }
}

fn judge_within(set: &TupleSet, budget: u64) -> Judged {
    let walk = Walk {
        set,
        before: stand_ins(set),
    };
    let constraints = Constraints::new(set.domain.rules);
    let firsts: Vec<_> = walk.steps(0, constraints, 0).collect();
    let budget = budget / firsts.len().max(1) as u64;
    let branch = |(class, constraints, seen)| {
        let mut judged = Judged::default();
        walk.descend(&mut vec![class], constraints, seen, budget, &mut judged);
        judged
    };
    let branches = set.domain.each("classes", firsts, branch).into_iter();
    branches.fold(Judged::default(), |a, b| Judged {
        faults: a.faults | b.faults,
        tuples: a.tuples + b.tuples,
        cut_short: a.cut_short || b.cut_short,
    })
}

/// For each suit, the mask of the earlier suits that can stand in for it: swapping the two maps
/// each receiver's signatures onto themselves, and a tuple's failures depend on those alone.
fn stand_ins(set: &TupleSet) -> [u8; Suit::COUNT] {
    let copies = set.domain.rules.variant().copies();
    let signatures: Vec<HashSet<_>> = (set.classes.iter())
        .map(|classes| classes.iter().map(|class| &class.signature).collect())
        .collect();
    let alike = |a: usize, b: usize| {
        let swap = |card: Card| {
            let suit = card.suit().index();
            let other = if suit == a || suit == b {
                a + b - suit
            } else {
                suit
            };
            Card::new(Suit::new(other), card.rank())
        };
        let closed = |signatures: &HashSet<_>| {
            signatures.iter().all(|&signature: &&Signature| {
                let mut image = signature.clone();
                (image.pins.iter_mut()).for_each(|pin| pin.card = swap(pin.card));
                signatures.contains(&&image)
            })
        };
        (CardSet::ALL.iter()).all(|card| copies.count(card) == copies.count(swap(card)))
            && signatures.iter().all(closed)
    };
    std::array::from_fn(|b| (0..b).fold(0, |mask, a| mask | u8::from(alike(a, b)) << a))
}

struct Walk<'a> {
    set: &'a TupleSet<'a>,
    before: [u8; Suit::COUNT],
}

impl<'a> Walk<'a> {
    /// The classes that the next receiver can have. `seen` is the mask of the suits pinned so far:
    /// of the suits that stand in for each other, only the first unseen one may come next.
    fn steps(
        &self,
        depth: usize,
        constraints: Constraints,
        seen: u8,
    ) -> impl Iterator<Item = (&'a Class, Constraints, u8)> {
        (self.set.classes[depth].iter()).filter_map(move |&class| {
            let pins = &class.signature.pins;
            let seen = pins.iter().try_fold(seen, |seen, pin| {
                let suit = pin.card.suit().index();
                (self.before[suit] & !seen == 0).then_some(seen | 1 << suit)
            })?;
            Some((class, constraints.pinning(pins)?, seen))
        })
    }

    fn descend(
        &self,
        tuple: &mut Vec<&'a Class>,
        constraints: Constraints,
        seen: u8,
        budget: u64,
        judged: &mut Judged,
    ) {
        let cancelled = || self.set.domain.hook.is_cancelled();
        if judged.tuples >= budget || judged.tuples.is_multiple_of(ASK_EVERY) && cancelled() {
            judged.cut_short = true;
        } else if tuple.len() == self.set.classes.len() {
            judged.tuples += 1;
            judged.faults |= self.set.faults(tuple);
        } else {
            for (class, constraints, seen) in self.steps(tuple.len(), constraints, seen) {
                tuple.push(class);
                self.descend(tuple, constraints, seen, budget, judged);
                tuple.pop();
            }
        }
    }
}
