//! What a proof has settled of each kind of failure.

use std::collections::BTreeMap;

use super::classes::{Classification, Domain, TupleSet, judge_all};
use super::clue::MarkedSetup;
use super::search::{Found, smallest_table};
use super::{Fault, Faults, Property, blocked};
use crate::work::parallel;

#[derive(Default)]
pub(crate) struct Proof {
    /// The failures that are not ruled out.
    pub(super) open: Faults,
    /// A table for each that was found, and whether it is known to be smallest.
    pub(super) tables: BTreeMap<Fault, (MarkedSetup, bool)>,
    /// The tuples or cards judged for `recovery`, `truth` and `safety`, unless some were left out.
    pub(super) tuples: Option<u64>,
}

impl Proof {
    /// What the classes settle of a code that is decoded at once.
    pub(super) fn new(all: &[Classification]) -> Self {
        let mut proof = Self {
            tuples: Some(0),
            ..Self::default()
        };
        let mut suspects: Vec<(TupleSet, Faults)> = Vec::new();
        for classes in all {
            let judgement = classes.effects().map(|it| (judge_all(&it), it));
            match &judgement {
                Some((judged, _)) if !judged.cut_short => {
                    proof.tuples = proof.tuples.map(|tuples| tuples + judged.tuples);
                }
                _ => {
                    proof.tuples = None;
                    proof.open |= Faults::ALL - Property::Expressible.faults();
                }
            }
            suspects.extend(judgement.map(|(judged, set)| (set, judged.faults)));
            match classes.sums() {
                Some(sums) => suspects.extend(sums.into_iter().map(|set| {
                    let faults = set.gap.iter().map(Fault::of_gap).collect();
                    (set, faults)
                })),
                None => proof.open |= classes.gaps.iter().map(Fault::of_gap).collect::<Faults>(),
            }
        }
        let Domain { code, rules, .. } = all[0].domain;
        if code.clues.has_focus() {
            proof.open |= blocked::possible(&code.clues, rules);
        }
        let faults: Faults = suspects.iter().map(|suspect| suspect.1).collect();
        let search = |fault| {
            let suspects = suspects.iter().filter(|it| it.1.contains(fault));
            let suspects: Vec<_> = suspects.map(|it| &it.0).collect();
            let thorough = !proof.open.contains(fault);
            (fault, smallest_table(&suspects, fault, thorough))
        };
        for (fault, Found { table, exhaustive }) in parallel::map(faults.iter(), search) {
            let complete = exhaustive && !proof.open.contains(fault);
            match table {
                Some(table) => drop(proof.tables.insert(fault, (table, complete))),
                None if !complete => proof.open.insert(fault),
                None => {}
            }
        }
        if !code.reads_other_hands() {
            proof.open -= Fault::HiddenHand.into();
        }
        if !code.instructs() {
            proof.open -= Property::Safety.faults();
        }
        proof
    }

    /// The failures that are neither ruled out nor shown.
    pub(super) fn undecided(&self) -> Faults {
        self.open - self.tables.keys().copied().collect()
    }

    pub(super) fn add(&mut self, tables: BTreeMap<Fault, MarkedSetup>) {
        for (fault, table) in tables {
            self.tables.entry(fault).or_insert((table, false));
        }
    }
}
