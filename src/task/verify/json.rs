//! The verdicts for programs.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::verified::Verified;
use crate::analysis::Estimate;
use crate::formats::live::Style;
use crate::verify::{Audit, Fault, Faults, Finding, Odds, Property, Scope, Status, Verdict};

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let checked = &self.verification;
        let properties: Map<_, _> = (checked.verdicts().iter())
            .map(|it| (it.property.name().to_owned(), self.verdict_json(it)))
            .collect();
        // A check that was cancelled may lack odds that a code by cases otherwise has.
        let mut odds = checked.verdicts().iter().map(|verdict| verdict.odds);
        json!({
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
        })
        .serialize(to)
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
        let audit = self.verification.audit.as_ref();
        let kind = |finding: &Finding| {
            let in_play = audit.map(|it| rate_json(it, it.occurrences(finding.fault)));
            let mut kind = fields(finding.status, finding.odds, in_play);
            kind.insert("about".into(), json!(finding.fault.about()));
            kind.extend(
                (self.counterexample_json(finding)).map(|it| ("counterexample".into(), it)),
            );
            (finding.fault.name().to_owned(), Value::Object(kind))
        };
        let kinds: Map<_, _> = verdict.findings.iter().map(kind).collect();
        let in_play = audit.map(|it| rate_json(it, it.failures(verdict.property)));
        let mut object = fields(verdict.status(), verdict.odds, in_play);
        object.insert("covered".into(), json!(verdict.covered));
        object.extend((verdict.argued.as_ref()).map(|it| ("argued".into(), json!(it))));
        if verdict.property == Property::Recovery && self.is_harmless() {
            object.insert("harmless".into(), json!(true));
        }
        let first = kinds.values().find_map(|kind| kind.get("counterexample"));
        object.extend(first.map(|it| ("counterexample".into(), it.clone())));
        object.insert("kinds".into(), Value::Object(kinds));
        Value::Object(object)
    }
}

/// The fields that a property and a kind of failure share.
fn fields(status: Status, odds: Option<Odds>, in_play: Option<Value>) -> Map<String, Value> {
    // What is proved never to happen has no count behind it.
    let counted = odds.filter(|odds| odds.tables > 1);
    let fields = [
        ("status", json!(status.name())),
        ("holds", json!(status.holds())),
        ("failure_probability", json!(odds.map(Odds::probability))),
        ("exact", json!(odds.map(|odds| odds.exact))),
        ("interval", json!(odds.and_then(interval))),
        // These pass 2^53, past which JavaScript rounds.
        (
            "failing_tables",
            json!(counted.map(|it| it.failing.to_string())),
        ),
        ("tables", json!(counted.map(|it| it.tables.to_string()))),
        ("in_play", json!(in_play)),
    ];
    fields
        .map(|(key, value)| (key.to_owned(), value))
        .into_iter()
        .collect()
}

/// The 95% interval of odds that were sampled.
pub(crate) fn interval(odds: Odds) -> Option<[f64; 2]> {
    let share = || Estimate::share(odds.failing as u64, odds.tables as u64).interval();
    (!odds.exact).then(share)
}

fn rate_json(audit: &Audit, failed: u64) -> Value {
    let rate = Estimate::share(failed, audit.clues());
    json!({"clues": failed, "rate": rate.value, "interval": rate.interval()})
}

/// Each kind of failure that was seen, with the deal and turn of the first.
pub(crate) fn seen(audit: &Audit) -> impl Iterator<Item = (Fault, (u64, usize))> {
    (Faults::ALL.iter()).filter_map(|fault| Some((fault, audit.first(fault)?)))
}

pub(crate) fn audit_json(audit: &Audit) -> Value {
    let kind = |(fault, (deal, turn)): (Fault, _)| {
        let mut kind = rate_json(audit, audit.occurrences(fault));
        kind["property"] = json!(fault.property().name());
        kind["first"] = json!({"deal_index": deal, "turn": turn});
        (fault.name().to_owned(), kind)
    };
    let failures: Map<_, _> = seen(audit).map(kind).collect();
    json!({"games": audit.games(), "clues": audit.clues(), "failures": failures})
}
