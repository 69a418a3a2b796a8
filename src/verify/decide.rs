//! From the proof, the searches and the counts to a verdict on each property of a [`Code`].

use std::collections::BTreeMap;

use super::count::{Census, count};
use super::hunt::{Catch, hunt};
use super::question::{Catalogue, Question};
use super::reach::reach;
use super::stage::Stage;
use super::sweep::sweep;
use super::tables::{Survey, probe, survey};
use super::{
    Counterexample, Fault, Faults, Finding, MarkedSetup, Odds, Property, Scope, Status, Verdict,
};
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
    fn new(catalogues: &[Catalogue]) -> Self {
        let mut proof = Self {
            tuples: Some(0),
            ..Self::default()
        };
        let mut suspects: Vec<(Question, Faults)> = Vec::new();
        for catalogue in catalogues {
            let swept = catalogue.effects().map(|it| (sweep(&it), it));
            match &swept {
                Some((sweep, _)) if !sweep.cut_short => {
                    proof.tuples = proof.tuples.map(|tuples| tuples + sweep.tuples);
                }
                _ => {
                    proof.tuples = None;
                    proof.open |= Faults::ALL - Property::Expressible.faults();
                }
            }
            suspects.extend(swept.map(|(sweep, question)| (question, sweep.faults)));
            match catalogue.sums() {
                Some(sums) => suspects.extend(sums.into_iter().map(|question| {
                    let faults = question.gap.iter().map(Fault::of_gap).collect();
                    (question, faults)
                })),
                None => proof.open |= catalogue.gaps.iter().map(Fault::of_gap).collect::<Faults>(),
            }
        }
        let faults: Faults = suspects.iter().map(|suspect| suspect.1).collect();
        let catch = |fault| {
            let suspects = suspects.iter().filter(|it| it.1.contains(fault));
            let patient = !proof.open.contains(fault);
            (
                fault,
                hunt(
                    &suspects.map(|it| &it.0).collect::<Vec<_>>(),
                    fault,
                    patient,
                ),
            )
        };
        for (fault, Catch { table, exhaustive }) in parallel::map(faults.iter(), catch) {
            let complete = exhaustive && !proof.open.contains(fault);
            match table {
                Some(table) => drop(proof.tables.insert(fault, (table, complete))),
                None if !complete => proof.open |= fault,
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
struct Counts {
    effects: Option<Census>,
    sums: Option<Census>,
    survey: Option<Survey>,
}

impl Counts {
    fn new(catalogue: &Catalogue, need_survey: bool) -> Self {
        let stage = &catalogue.stage;
        let (table, position) = stage.fixed.as_ref().expect("odds are of one position");
        let effects = catalogue
            .effects()
            .and_then(|it| count(stage, position, &[it]));
        let sums = catalogue.sums().and_then(|it| count(stage, position, &it));
        let need_survey = need_survey || effects.is_none() || sums.is_none();
        Self {
            effects,
            sums,
            survey: need_survey
                .then(|| survey(stage, table, position))
                .flatten(),
        }
    }

    fn odds(&self, faults: Faults) -> Option<Odds> {
        let counted = match faults.meets(Property::Expressible.faults()) {
            true => &self.sums,
            false => &self.effects,
        };
        let census = (counted.as_ref()).or(self.survey.as_ref().map(|it| &it.census))?;
        let failing = census.failing.iter().filter(|it| it.0.meets(faults));
        Some(Odds {
            failing: failing.map(|it| it.1).sum(),
            tables: census.tables,
            exact: census.exact,
        })
    }
}

/// `table` is the position for the odds, and for the verdicts too unless they are of every position.
pub(super) fn verdicts(
    code: &Code,
    rules: &Rules,
    scope: Scope,
    table: &MarkedSetup,
    hook: &Hook,
) -> Vec<Verdict> {
    let everywhere = scope == Scope::Everywhere;
    let here = [Catalogue::new(Stage::at(code, rules, table, hook))];
    let stages = Stage::everywhere(code, rules, hook).into_iter();
    let all: Vec<_> = stages.filter(|_| everywhere).map(Catalogue::new).collect();
    let mut proof = Proof::new(if everywhere { &all } else { &here });
    if !code.reads_other_hands() {
        proof.open = proof.open - Fault::HiddenHand.into();
    }
    if !code.instructs() {
        proof.open = proof.open - Property::Safety.faults();
    }

    let counts = Counts::new(&here[0], !everywhere && !proof.undecided().is_empty());
    if let Some(survey) = &counts.survey {
        proof.add(survey.examples.clone());
    }
    for catalogue in &all {
        proof.add(probe(&catalogue.stage, proof.undecided()));
    }

    let finding = |fault: Fault| {
        let odds = counts.odds(fault.into());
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
            covered: match status {
                Status::Refuted | Status::Undecided if hook.is_cancelled() => {
                    Verdict::CANCELLED.into()
                }
                _ => covered(code, scope, property, proof.tuples),
            },
            argued: None,
            odds: exact_if_proved(counts.odds(property.faults()), status),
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
    let marks = if code.reads_marks() {
        ", any marks"
    } else {
        ""
    };
    let token = if code.reads_last_token() {
        ", the last token"
    } else {
        ""
    };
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
