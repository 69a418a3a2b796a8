//! A domain cut into tuples of classes, one class for each receiver.

use super::class::{Class, effects, picks};
use super::domain::Domain;
use crate::game::{CardSet, MAX_PLAYERS};
use crate::hat::Gap;
use crate::verify::{Fault, Faults};
use crate::work::parallel;

/// The classes of a domain: by what a hand makes its holder do, and by its value.
pub(crate) struct Classification<'a> {
    pub(crate) domain: Domain<'a>,
    pub(crate) gaps: Vec<Gap>,
    /// From LH1 on. `None` where the code cannot be checked by classes.
    by_effect: Option<Vec<Vec<Class>>>,
    by_value: Option<Vec<Vec<Class>>>,
}

/// Tuples of classes, each of which fails as a whole or not at all.
pub(crate) struct TupleSet<'a> {
    pub(crate) domain: &'a Domain<'a>,
    /// From LH1 on.
    pub(crate) classes: Vec<Vec<&'a Class>>,
    /// The sum that `expressible` is asked of. Without one, the other properties are.
    pub(crate) gap: Option<Gap>,
}

impl<'a> Classification<'a> {
    pub(crate) fn new(domain: Domain<'a>) -> Self {
        let gaps = Gap::all(&domain.code.clues, domain.rules);
        let receivers = || 1..domain.players();
        // A class is a set of hands, which means nothing if a value depends on another hand.
        let alone = !domain.code.reads_other_hands();
        let by_effect = || {
            let each = parallel::map(receivers(), |it| Class::by_effect(&domain, it));
            each.into_iter().collect()
        };
        let by_value = || {
            let asked = receivers().filter(|_| !gaps.is_empty());
            parallel::map(asked, |it| Class::by_value(&domain, it))
        };
        Self {
            by_effect: alone.then(by_effect).flatten(),
            by_value: (alone || gaps.is_empty()).then(by_value),
            gaps,
            domain,
        }
    }

    /// The tuples for `recovery`, `truth` and `safety`.
    pub(crate) fn effects(&self) -> Option<TupleSet<'_>> {
        let classes = self.by_effect.as_ref()?.iter();
        Some(TupleSet {
            domain: &self.domain,
            classes: classes.map(|it| it.iter().collect()).collect(),
            gap: None,
        })
    }

    /// The tuples for `expressible`: a set for each sum that may come up and lack a clue.
    pub(crate) fn sums(&self) -> Option<Vec<TupleSet<'_>>> {
        let by_value = self.by_value.as_ref()?;
        let set = |&gap: &Gap| {
            let classes = (by_value.iter().zip(&gap.avoid[1..]))
                .map(|(all, &avoid)| all.iter().filter(|it| it.can_avoid(avoid)).collect());
            TupleSet {
                domain: &self.domain,
                classes: classes.collect(),
                gap: Some(gap),
            }
        };
        let sets = self.gaps.iter().map(set);
        Some(sets.filter(|it| it.may_reach_sum()).collect())
    }
}

impl TupleSet<'_> {
    /// By steps, the faces that each hand must not hold.
    pub(crate) fn avoid(&self) -> [CardSet; MAX_PLAYERS] {
        self.gap.map(|gap| gap.avoid).unwrap_or_default()
    }

    /// How the tables of one tuple fail.
    #[inline]
    pub(crate) fn faults(&self, tuple: &[&Class]) -> Faults {
        let code = self.domain.code;
        match &self.gap {
            None => effects(self.domain, tuple),
            Some(gap) if code.clues.reduce(code.total(&picks(tuple))) == gap.sum => {
                Fault::of_gap(gap).into()
            }
            Some(_) => Faults::EMPTY,
        }
    }

    /// False if the values cannot make the sum, whichever duplicate offsets apply.
    fn may_reach_sum(&self) -> bool {
        let code = self.domain.code;
        let offsets = code.duplicates.map(|it| it.offsets).unwrap_or_default();
        let mut sums = vec![0];
        for (classes, offset) in self.classes.iter().zip(&offsets[1..]) {
            let values = classes.iter().flat_map(|class| {
                let repeat = offset * u8::from(!class.pick.shared.is_empty());
                [class.pick.value, class.pick.value + repeat].map(u32::from)
            });
            let add = |value| sums.iter().map(move |&sum| u32::from(sum) + value);
            sums = values
                .flat_map(add)
                .map(|it| code.clues.reduce(it))
                .collect();
            sums.sort_unstable();
            sums.dedup();
        }
        self.gap.is_some_and(|gap| sums.contains(&gap.sum))
    }
}
