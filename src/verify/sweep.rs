//! The proof: every tuple of classes is judged, so a failure that none shows cannot happen.

use hashbrown::HashSet;

use super::class::{Class, Gist};
use super::piles::Piles;
use super::question::Question;
use super::{Faults, Property};
use crate::game::{Card, CardSet, Suit};

/// The tuples that one question may take: at first, and then if there is still something to prove.
const FIRST_TUPLES: u64 = 5_000_000;
const MAX_TUPLES: u64 = 200_000_000;
/// The tuples between two questions to the hook.
const ASK_EVERY: u64 = 4_096;

/// The failures that some tuple shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sweep {
    pub(super) faults: Faults,
    pub(super) tuples: u64,
    /// The budget ran out or the check was cancelled, so other failures may exist.
    pub(super) cut_short: bool,
}

/// Judges every tuple whose pinned cards fit one position, up to renaming suits.
pub(super) fn sweep(question: &Question) -> Sweep {
    let first = sweep_within(question, FIRST_TUPLES);
    let may_hold = [Property::Recovery, Property::Truth]
        .iter()
        .any(|it| !first.faults.meets(it.faults()));
    if first.cut_short && may_hold {
        sweep_within(question, MAX_TUPLES)
    } else {
        first
    }
}

fn sweep_within(question: &Question, budget: u64) -> Sweep {
    let walk = Walk {
        question,
        before: stand_ins(question),
    };
    let piles = Piles::new(question.stage.rules);
    let firsts: Vec<_> = walk.steps(0, piles, 0).collect();
    let budget = budget / firsts.len().max(1) as u64;
    let branch = |(class, piles, seen)| {
        let mut sweep = Sweep::default();
        walk.descend(&mut vec![class], piles, seen, budget, &mut sweep);
        sweep
    };
    let branches = question.stage.each("classes", firsts, branch).into_iter();
    branches.fold(Sweep::default(), |a, b| Sweep {
        faults: a.faults | b.faults,
        tuples: a.tuples + b.tuples,
        cut_short: a.cut_short || b.cut_short,
    })
}

/// For each suit, the mask of the earlier suits that can stand in for it: swapping the two maps
/// each receiver's gists onto themselves, and a tuple's failures depend on its gists alone.
fn stand_ins(question: &Question) -> [u8; Suit::COUNT] {
    let copies = question.stage.rules.variant().copies();
    let gists: Vec<HashSet<_>> = (question.classes.iter())
        .map(|classes| classes.iter().map(|class| &class.gist).collect())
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
        let closed = |gists: &HashSet<_>| {
            gists.iter().all(|&gist: &&Gist| {
                let mut image = gist.clone();
                (image.pins.iter_mut()).for_each(|pin| pin.card = swap(pin.card));
                gists.contains(&&image)
            })
        };
        (CardSet::ALL.iter()).all(|card| copies.count(card) == copies.count(swap(card)))
            && gists.iter().all(closed)
    };
    std::array::from_fn(|b| (0..b).fold(0, |mask, a| mask | u8::from(alike(a, b)) << a))
}

struct Walk<'a> {
    question: &'a Question<'a>,
    before: [u8; Suit::COUNT],
}

impl<'a> Walk<'a> {
    /// The classes that the next receiver can have. `seen` is the mask of the suits pinned so far:
    /// of the suits that stand in for each other, only the first unseen one may come next.
    fn steps(
        &self,
        depth: usize,
        piles: Piles,
        seen: u8,
    ) -> impl Iterator<Item = (&'a Class, Piles, u8)> {
        (self.question.classes[depth].iter()).filter_map(move |&class| {
            let pins = &class.gist.pins;
            let seen = pins.iter().try_fold(seen, |seen, pin| {
                let suit = pin.card.suit().index();
                (self.before[suit] & !seen == 0).then_some(seen | 1 << suit)
            })?;
            Some((class, piles.pinning(pins)?, seen))
        })
    }

    fn descend(
        &self,
        tuple: &mut Vec<&'a Class>,
        piles: Piles,
        seen: u8,
        budget: u64,
        sweep: &mut Sweep,
    ) {
        let cancelled = || self.question.stage.hook.is_cancelled();
        if sweep.tuples >= budget || sweep.tuples.is_multiple_of(ASK_EVERY) && cancelled() {
            sweep.cut_short = true;
        } else if tuple.len() == self.question.classes.len() {
            sweep.tuples += 1;
            sweep.faults |= self.question.faults(tuple);
        } else {
            for (class, piles, seen) in self.steps(tuple.len(), piles, seen) {
                tuple.push(class);
                self.descend(tuple, piles, seen, budget, sweep);
                tuple.pop();
            }
        }
    }
}
