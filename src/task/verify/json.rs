//! The verdicts for programs.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::verified::{Rates, Verified};
use crate::analysis::Estimate;
use crate::formats::live::Style;
use crate::verify::{Audit, Fault, Finding, Odds, Property, Scope, Status, Verdict};

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let checked = &self.verification;
        let properties: Map<_, _> = (checked.verdicts().iter())
            .map(|it| (it.property.name().to_owned(), self.verdict_json(it)))
            .collect();
        // A check that was cancelled may lack odds that a code by cases otherwise has.
        let mut odds = checked.verdicts().iter().map(|verdict| verdict.odds);
        let mut object = json!({
            "convention": checked.name,
            "rules": checked.rules.to_string(),
            "scope": match checked.scope {
                Scope::Everywhere => "every position",
                Scope::Opening => "opening",
                Scope::Position => "position",
            },
            "exact": odds.all(|odds| odds.map_or(checked.code.is_none(), |odds| odds.exact)),
            "properties": properties,
            "audit": checked.audit.as_ref().map(audit_json),
        });
        if checked.code.as_ref().is_some_and(|it| it.script.is_some()) {
            object["lacks"] = json!(self.lacks);
        }
        if self.is_in_turn() {
            object["overlapping_clues"] =
                json!(checked.audit.as_ref().map_or("undecided", |_| "audited"));
        }
        object.serialize(to)
    }
}

impl Verified {
    fn counterexample_json(&self, finding: &Finding) -> Option<Value> {
        let Some(example) = self.example(finding.fault) else {
            let (deal, turn) = self.verification.audit.as_ref()?.first(finding.fault)?;
            let seen = json!({"kind": finding.fault.name(), "deal_index": deal, "turn": turn});
            return (finding.status == Status::Refuted).then_some(seen);
        };
        let export = example
            .game
            .as_ref()
            .and_then(|it| it.0.json(Style::Named).ok());
        let mut object = json!(example.decoded);
        object["kind"] = json!(finding.fault.name());
        object["minimal"] = json!(example.minimal);
        object["turn"] = json!(example.game.as_ref().map(|it| it.1));
        object["game"] = json!(export.and_then(|text| text.parse::<Value>().ok()));
        Some(object)
    }

    fn verdict_json(&self, verdict: &Verdict) -> Value {
        let kind = |finding: &Finding| {
            let mut kind = self.rates(verdict, Some(finding)).json();
            kind["about"] = json!(finding.fault.about());
            if let Some(example) = self.counterexample_json(finding) {
                kind["counterexample"] = example;
            }
            (finding.fault.name().to_owned(), kind)
        };
        let kinds: Map<_, _> = verdict.findings.iter().map(kind).collect();
        let mut object = self.rates(verdict, None).json();
        object["covered"] = json!(verdict.covered);
        if let Some(claim) = &verdict.argued {
            object["argued"] = json!(claim);
        }
        if verdict.property == Property::Recovery && self.is_harmless() {
            object["harmless"] = json!(true);
        }
        if let Some(first) = kinds.values().find_map(|kind| kind.get("counterexample")) {
            object["counterexample"] = first.clone();
        }
        object["kinds"] = kinds.into();
        object
    }
}

impl Rates {
    fn json(self) -> Value {
        // What is proved never to happen has no count behind it.
        let counted = self.odds.filter(|odds| odds.tables > 1);
        json!({
            "status": self.status.name(),
            "holds": self.status.holds(),
            "failure_probability": self.odds.map(Odds::probability),
            "exact": self.odds.map(|odds| odds.exact),
            "interval": self.odds.and_then(interval),
            // These pass 2^53, past which JavaScript rounds.
            "failing_tables": counted.map(|it| it.failing.to_string()),
            "tables": counted.map(|it| it.tables.to_string()),
            "in_play": self.in_play.map(rate_json),
        })
    }
}

/// The 95% interval of odds that were sampled.
pub(crate) fn interval(odds: Odds) -> Option<[f64; 2]> {
    let share = || Estimate::share(odds.failing as u64, odds.tables as u64).interval();
    (!odds.exact).then(share)
}

fn rate_json((failed, rate): (u64, Estimate)) -> Value {
    json!({"clues": failed, "rate": rate.value, "interval": rate.interval()})
}

pub(crate) fn audit_json(audit: &Audit) -> Value {
    let kind = |(fault, (deal, turn)): (Fault, _)| {
        let failed = audit.occurrences(fault);
        let mut kind = rate_json((failed, Estimate::share(failed, audit.clues())));
        kind["property"] = json!(fault.property().name());
        kind["first"] = json!({"deal_index": deal, "turn": turn});
        (fault.name().to_owned(), kind)
    };
    let failures: Map<_, _> = audit.seen().map(kind).collect();
    json!({"games": audit.games(), "clues": audit.clues(), "failures": failures})
}
