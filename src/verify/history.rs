//! The verdicts on a code whose values depend on the history, from the lemmas that it states.

use super::{Fault, Finding, Odds, Property, Status, Verdict};
use crate::game::Rules;
use crate::hat::{HistoryCode, Lemmas};
use crate::work::Hook;

pub(super) fn verdicts(code: &dyn HistoryCode, rules: &Rules, hook: &Hook) -> Vec<Verdict> {
    if let Some(cause) = code.unproved(rules) {
        let faults = [Fault::Misread, Fault::FalseClaim];
        return Vec::from(faults.map(|it| verdict(it, Status::Undecided, cause.into())));
    }
    let unless_cancelled = |fault, lemmas: &dyn Fn() -> Lemmas| match hook.is_cancelled() {
        true => verdict(fault, Status::Undecided, Verdict::CANCELLED.into()),
        false => by_lemmas(fault, lemmas()),
    };
    let in_play = "play alone: after every move, each card is what all take it to be";
    vec![
        unless_cancelled(Fault::Misread, &|| code.recovery(rules)),
        verdict(Fault::FalseClaim, Status::Undecided, in_play.into()),
        unless_cancelled(Fault::EmptyClue, &|| code.expressible(rules)),
    ]
}

/// No verdict on any property, for this cause.
pub(super) fn undecided(cause: &str) -> Vec<Verdict> {
    let faults = Property::ALL
        .iter()
        .filter_map(|it| it.faults().iter().next());
    Vec::from_iter(faults.map(|fault| verdict(fault, Status::Undecided, cause.into())))
}

/// A failing step need not come up in any game, so it leaves the property undecided.
fn by_lemmas(fault: Fault, lemmas: Lemmas) -> Verdict {
    match lemmas.cases {
        Ok(cases) => Verdict {
            argued: lemmas.argued.map(str::to_owned),
            ..verdict(
                fault,
                Status::Proved,
                format!("{} (cases checked: {cases})", lemmas.covered),
            )
        },
        Err(case) => verdict(
            fault,
            Status::Undecided,
            format!("the proof breaks down: {case}"),
        ),
    }
}

fn verdict(fault: Fault, status: Status, covered: String) -> Verdict {
    let odds = (status == Status::Proved).then_some(Odds::NEVER);
    Verdict {
        property: fault.property(),
        covered,
        argued: None,
        odds,
        findings: vec![Finding {
            fault,
            status,
            odds,
            counterexample: None,
        }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_lemma_proves_nothing() {
        let lemmas = Lemmas {
            covered: "",
            argued: Some("that the steps compose"),
            cases: Err("a case".into()),
        };
        let failed = by_lemmas(Fault::Misread, lemmas);
        assert_eq!((failed.status(), failed.odds), (Status::Undecided, None));
        assert_eq!(failed.argued, None);
    }
}
