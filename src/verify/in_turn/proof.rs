//! From the suspects to real tables, or to none.

use super::suspects::Suspects;
use super::tables::Tables;
use crate::game::Shuffler;
use crate::hat::in_turn::InTurn;
use crate::verify::classes::Domain;
use crate::verify::clue::{ClueCheck, MarkedSetup};
use crate::verify::proof::Proof;
use crate::verify::{Fault, Faults, Property};

/// The random tables of each size: batches, and the tables of one. Small sizes get more batches.
const BATCHES: [u64; 2] = [16, 4];
const SMALL: usize = 6;
const BATCH: u64 = 5_000;
/// The most tables that are tried one by one.
const MOST: u64 = 4_000_000;

/// At one position it leaves the suspects open, for the count of that position to settle.
pub(crate) fn prove(domain: &Domain, in_turn: &InTurn) -> Proof {
    let suspects = Suspects::new(domain, in_turn);
    let mut search = Search {
        proof: Proof {
            open: suspects.faults(),
            tuples: Some(suspects.cases),
            ..Proof::default()
        },
        tables: Tables::new(domain.code, in_turn, domain.rules),
        domain,
        suspects,
    };
    if domain.fixed.is_none() {
        search.at_random();
        if !search.unsettled().is_empty() && search.tables.are_few() {
            search.one_by_one();
        }
    }
    search.proof
}

struct Search<'a> {
    domain: &'a Domain<'a>,
    tables: Tables<'a>,
    suspects: Suspects,
    proof: Proof,
}

impl Search<'_> {
    /// The suspects for which there is no table yet that is known to be smallest.
    fn unsettled(&self) -> Faults {
        self.proof.open
            - self
                .proof
                .tables
                .iter()
                .filter(|it| it.1.1)
                .map(|it| *it.0)
                .collect()
    }

    /// Keeps a table that is smaller than the best so far, or as small and with a clue to show.
    fn offer(&mut self, fault: Fault, table: &MarkedSetup) {
        let domain = self.domain;
        let cost = |it: &MarkedSetup| {
            (
                it.size(domain.rules),
                domain.faults(it).meets(Property::Expressible.faults()),
            )
        };
        let best = self.proof.tables.get(&fault).map(|it| &it.0);
        if best.is_none_or(|it| {
            table.size(domain.rules) <= it.size(domain.rules) && cost(table) < cost(it)
        }) {
            let is_smallest = self
                .suspects
                .floors
                .get(&fault)
                .is_some_and(|&it| table.size(domain.rules) <= it);
            self.proof
                .tables
                .insert(fault, (table.clone(), is_smallest));
        }
    }

    fn at_random(&mut self) {
        let domain = self.domain;
        for size in 0..=self.tables.most_gone() + SMALL {
            let due = self
                .suspects
                .floors
                .iter()
                .filter(|it| *it.1 <= size)
                .map(|it| *it.0);
            let wanted = self.proof.undecided() & due.collect();
            if wanted.is_empty() || domain.hook.is_cancelled() {
                continue;
            }
            let (tables, blocks) = (&self.tables, &self.suspects.blocks);
            let batch = |index: u64| {
                let mut shuffler = Shuffler::new(size as u64, Domain::SAMPLING, index);
                let mut found: Vec<(Faults, MarkedSetup)> = Vec::new();
                for _ in 0..BATCH {
                    let planted = blocks.get(shuffler.below(2 * blocks.len() as u32 + 1) as usize);
                    let Some(table) =
                        tables.random(size, planted.map_or(&[], Vec::as_slice), &mut shuffler)
                    else {
                        continue;
                    };
                    let faults = domain.faults(&table);
                    if !faults.is_empty() && found.iter().all(|it| it.0 != faults) {
                        found.push((faults, table));
                    }
                }
                found
            };
            let batches = domain.each("batches", 0..BATCHES[usize::from(size > SMALL)], batch);
            for (faults, table) in batches.into_iter().flatten() {
                // A failure that is no suspect would be a flaw in the proof, and must still refute.
                for fault in (faults & (wanted | (Faults::ALL - self.proof.open))).iter() {
                    self.offer(fault, &self.shrunk(fault, table.clone()));
                }
            }
        }
    }

    fn shrunk(&self, fault: Fault, mut table: MarkedSetup) -> MarkedSetup {
        let fails = |it: &MarkedSetup| self.domain.faults(it).contains(fault);
        while let Some(simpler) = self.tables.simpler(&table).into_iter().find(fails) {
            table = simpler;
        }
        table
    }

    /// Settles every suspect, unless the tables are too many.
    fn one_by_one(&mut self) {
        let (domain, mut left) = (self.domain, MOST);
        let mut found: Vec<(Fault, usize, MarkedSetup)> = Vec::new();
        let is_whole = self.tables.each(&mut |table, position| {
            let faults = ClueCheck::in_turn(domain.code, position, &table.calls)
                .map_or(Faults::EMPTY, |it| it.faults);
            for fault in faults.iter() {
                let size = table.size(domain.rules);
                if !found.iter().any(|it| it.0 == fault && it.1 <= size) {
                    found.push((fault, size, table.clone()));
                }
            }
            left -= 1;
            left > 0 && !(left.is_multiple_of(1 << 12) && domain.hook.is_cancelled())
        });
        found
            .iter()
            .for_each(|(fault, _, table)| self.offer(*fault, table));
        if is_whole {
            self.proof.open = Faults::EMPTY;
            self.proof.tables.values_mut().for_each(|it| it.1 = true);
        }
    }
}
