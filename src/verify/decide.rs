//! From the proof, the searches and the counts to a verdict on each property of a [`Code`].

use std::collections::BTreeMap;

use super::classes::{Classification, Domain, TupleSet, judge_all};
use super::clue::MarkedSetup;
use super::count::{Counts, count_by_class, count_by_table};
use super::search::{Found, probe, reach, smallest_table};
use super::{Counterexample, Fault, Faults, Finding, Odds, Property, Scope, Status, Verdict};
use crate::game::Rules;
use crate::hat::Code;
use crate::work::{Hook, parallel};

/// What the classes settle.
#[derive(Default)]
struct Proof {
    /// The failures that are not ruled out.
    open: Faults,
    /// A table for each that was found, and whether it is known to be smallest.
    tables: BTreeMap<Fault, (MarkedSetup, bool)>,
    /// The tuples judged for `recovery`, `truth` and `safety`, unless some were left out.
    tuples: Option<u64>,
}

impl Proof {
    fn new(all: &[Classification]) -> Self {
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
        proof
    }

    /// The failures that are neither ruled out nor shown.
    fn undecided(&self) -> Faults {
        self.open - self.tables.keys().copied().collect()
    }

    fn add(&mut self, tables: BTreeMap<Fault, MarkedSetup>) {
        for (fault, table) in tables {
            self.tables.entry(fault).or_insert((table, false));
        }
    }
}

/// The odds at one position: by classes where that is quick enough, or else table by table.
struct PositionOdds {
    effects: Option<Counts>,
    sums: Option<Counts>,
    by_table: Option<Counts>,
}

impl PositionOdds {
    fn new(classes: &Classification, need_tables: bool) -> Self {
        let domain = &classes.domain;
        let (table, position) = domain.fixed.as_ref().expect("odds are of one position");
        let by_class = |sets: &[TupleSet]| count_by_class(domain, position, sets);
        let effects = classes.effects().and_then(|it| by_class(&[it]));
        let sums = classes.sums().and_then(|it| by_class(&it));
        let by_table = || count_by_table(domain, table, position);
        let need_tables = need_tables || effects.is_none() || sums.is_none();
        Self {
            effects,
            sums,
            by_table: need_tables.then(by_table).flatten(),
        }
    }

    fn odds(&self, faults: Faults) -> Option<Odds> {
        let counted = match faults.meets(Property::Expressible.faults()) {
            true => &self.sums,
            false => &self.effects,
        };
        let counts = counted.as_ref().or(self.by_table.as_ref())?;
        let failing = counts.failing.iter().filter(|it| it.0.meets(faults));
        Some(Odds {
            failing: failing.map(|it| it.1).sum(),
            tables: counts.tables,
            exact: counts.exact,
        })
    }
}

/// `table` is the position of the odds, and of the verdicts too unless they are of every position.
pub(super) fn verdicts(
    code: &Code,
    rules: &Rules,
    scope: Scope,
    table: &MarkedSetup,
    hook: &Hook,
) -> Vec<Verdict> {
    let everywhere = scope == Scope::Everywhere;
    let here = [Classification::new(Domain::at(code, rules, table, hook))];
    let domains = Domain::everywhere(code, rules, hook).into_iter();
    let all = Vec::from_iter(domains.filter(|_| everywhere).map(Classification::new));
    let mut proof = Proof::new(if everywhere { &all } else { &here });
    if !code.reads_other_hands() {
        proof.open -= Fault::HiddenHand.into();
    }
    if !code.instructs() {
        proof.open -= Property::Safety.faults();
    }

    let at_position = PositionOdds::new(&here[0], !everywhere && !proof.undecided().is_empty());
    if let Some(by_table) = &at_position.by_table {
        proof.add(by_table.examples.clone());
    }
    for classes in &all {
        proof.add(probe(&classes.domain, proof.undecided()));
    }

    let finding = |fault: Fault| {
        let odds = at_position.odds(fault.into());
        let never = odds.is_none_or(|odds| odds.failing == 0);
        let counted = !everywhere && odds.is_some_and(|odds| odds.exact);
        let counterexample = proof.tables.get(&fault).map(|(table, minimal)| {
            let route = reach(code, rules, table, fault, !everywhere);
            let shown = route.as_ref().map_or(table, |route| &route.table);
            // The game may leave marks that the table does not need.
            let as_small = shown.size(rules) <= table.size(rules);
            Counterexample {
                rules: rules.clone(),
                table: shown.clone(),
                minimal: !everywhere || shown.size(rules) == 0 || (*minimal && as_small),
                game: route.map(|route| (route.deal, route.moves)),
            }
        });
        let status = match counterexample {
            Some(_) => Status::Refuted,
            None if never && (counted || !proof.open.contains(fault)) => Status::Proved,
            None => Status::Undecided,
        };
        Finding {
            fault,
            status,
            odds: exact_if_proved(odds, status),
            counterexample,
        }
    };
    let applies = |&property: &Property| property != Property::Safety || code.instructs();
    let verdict = |property: Property| {
        let findings: Vec<_> = property.faults().iter().map(finding).collect();
        let status = Status::of_all(findings.iter().map(|it| it.status));
        Verdict {
            property,
            covered: match status != Status::Proved && hook.is_cancelled() {
                true => Verdict::CANCELLED.into(),
                false => covered(code, scope, property, proof.tuples),
            },
            argued: None,
            odds: exact_if_proved(at_position.odds(property.faults()), status),
            findings,
        }
    };
    Property::ALL
        .into_iter()
        .filter(applies)
        .map(verdict)
        .collect()
}

fn exact_if_proved(odds: Option<Odds>, status: Status) -> Option<Odds> {
    odds.map(|odds| match status {
        Status::Proved if !odds.exact => Odds::NEVER,
        _ => odds,
    })
}

fn covered(code: &Code, scope: Scope, property: Property, tuples: Option<u64>) -> String {
    let only_if = |reads: bool, words| if reads { words } else { "" };
    let marks = only_if(code.reads_marks(), ", any marks");
    let token = only_if(code.reads_last_token(), ", the last token");
    let tables = match scope {
        Scope::Everywhere => format!(
            "every position: any stacks, discards and hands{marks}{token} and the short hands of \
             the last round"
        ),
        Scope::Opening => "every opening table".to_owned(),
        Scope::Position => "every deal of the hands at this position".to_owned(),
    };
    match tuples {
        _ if property == Property::Expressible => {
            format!("each of the {} sums in {tables}", code.modulus())
        }
        Some(tuples) => format!("{tables} (classes of table judged: {tuples})"),
        None if code.reads_other_hands() => {
            "real tables, one by one, since a value that reads another hand has no classes".into()
        }
        None => "real tables, one by one, since the classes are too many to judge".into(),
    }
}
