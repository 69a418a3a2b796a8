//! From the proof, the searches and the counts to a verdict on each property of a [`Code`].

use super::classes::{Classification, Domain, TupleSet};
use super::clue::MarkedSetup;
use super::count::{Counts, count_by_class, count_by_table};
use super::in_turn::{self, Suspects};
use super::proof::Proof;
use super::search::{probe, reach};
use super::{
    Counterexample, Fault, Faults, Finding, Odds, Property, Scope, Status, Verdict, blocked,
};
use crate::game::Rules;
use crate::hat::Code;
use crate::hat::in_turn::InTurn;
use crate::work::Hook;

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
        let (clues, rules) = (&domain.code.clues, domain.rules);
        let has_classes = !clues.has_focus() || blocked::possible(clues, rules).is_empty();
        let sums = classes
            .sums()
            .filter(|_| has_classes)
            .and_then(|it| by_class(&it));
        let by_table = || count_by_table(domain, table, position);
        let need_tables = need_tables || effects.is_none() || sums.is_none();
        Self {
            effects,
            sums,
            by_table: need_tables.then(by_table).flatten(),
        }
    }

    /// For a code that is decoded in turn, with no called card.
    fn in_turn(domain: &Domain, code: &InTurn, need_tables: bool) -> Self {
        let (table, position) = domain.fixed.as_ref().expect("odds are of one position");
        let sums = in_turn::count_blocked(domain, code, position);
        let is_sound =
            (Suspects::new(domain, code).faults() - Property::Expressible.faults()).is_empty();
        let never = || Counts {
            tables: sums.as_ref().map_or(1, |it| it.tables),
            exact: true,
            ..Counts::default()
        };
        let is_blocked = sums
            .as_ref()
            .is_none_or(|it| need_tables && it.failing.values().any(|&it| it > 0));
        Self {
            effects: is_sound.then(never),
            by_table: (!is_sound || is_blocked)
                .then(|| count_by_table(domain, table, position))
                .flatten(),
            sums,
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
    let here = Domain::at(code, rules, table, hook);
    let domains = Domain::everywhere(code, rules, hook)
        .into_iter()
        .filter(|_| everywhere);
    let (mut proof, at_position, all);
    if let Some(in_turn) = &code.in_turn {
        proof = in_turn::prove({ domains }.next().as_ref().unwrap_or(&here), in_turn);
        (at_position, all) = (
            PositionOdds::in_turn(&here, in_turn, !everywhere),
            Vec::new(),
        );
    } else {
        let here = [Classification::new(here)];
        all = Vec::from_iter(domains.map(Classification::new));
        proof = Proof::new(if everywhere { &all } else { &here });
        at_position = PositionOdds::new(&here[0], !everywhere && !proof.undecided().is_empty());
    }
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
        let findings: Vec<_> = (property.faults() & Faults::of(code))
            .iter()
            .map(finding)
            .collect();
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

/// The failures that are proved never to happen in any position. It looks for no odds and no games.
pub(super) fn proved(code: &Code, rules: &Rules, hook: &Hook) -> Faults {
    let domains = Domain::everywhere(code, rules, hook);
    Faults::ALL
        - match &code.in_turn {
            Some(in_turn) => Suspects::new(&domains[0], in_turn).faults(),
            None => {
                let proof = Proof::new(&Vec::from_iter(
                    domains.into_iter().map(Classification::new),
                ));
                proof.open | proof.tables.into_keys().collect()
            }
        }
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
        Scope::Everywhere if code.in_turn.is_some() => {
            "one clue in every position: any stacks, discards, hands and called cards, with queues that can be played out".to_owned()
        }
        Scope::Position if code.in_turn.is_some() => "every deal of the hands at this position, with no card called".to_owned(),
        Scope::Everywhere => format!(
            "every position: any stacks, discards and hands{marks}{token} and the short hands of \
             the last round"
        ),
        Scope::Opening => "every opening table".to_owned(),
        Scope::Position => "every deal of the hands at this position".to_owned(),
    };
    match tuples {
        _ if property == Property::Expressible && code.in_turn.is_some() => {
            format!("each sum that the cases can give, before any free choice, for {tables}")
        }
        Some(cards) if code.in_turn.is_some() => format!("{tables} (cards judged: {cards})"),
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
