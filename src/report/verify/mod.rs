//! The verifier's verdicts.

mod audit;
mod table;

use serde_json::{Map, Value, json};

pub(crate) use audit::{audit_document, audit_json};
pub(crate) use table::Worked;

use super::numbers::{counted, percent};
use super::{Document, Grid, Report, Tone};
use crate::analysis::Estimate;
use crate::formats::live::{Game, Style};
use crate::verify::{
    Counterexample, Fault, Finding, Odds, Property, Scope, Status, Verdict, Verification,
};

/// The verdicts in one sentence, and in another those that rest on a written argument.
pub(crate) fn finding(checked: &Verification) -> String {
    let statuses = [
        Status::Proved,
        Status::Audited,
        Status::Undecided,
        Status::Refuted,
    ];
    let clause = |status: Status| {
        let verdicts = checked.verdicts().iter().filter(|it| it.status() == status);
        let names: Vec<_> = verdicts.map(|it| it.property.name()).collect();
        let (last, rest) = names.split_last()?;
        Some(match rest {
            [] => format!("{last} is {}", status.name()),
            _ => format!("{} and {last} are {}", rest.join(", "), status.name()),
        })
    };
    let clauses: Vec<_> = statuses.into_iter().filter_map(clause).collect();
    let scope = match checked.scope {
        _ if checked.code.is_none() => "For any shared history",
        Scope::Everywhere => "Over every position",
        Scope::Opening => "For the first clue of a game",
        Scope::Position => "At this position",
    };
    let harmless = match is_harmless(checked) {
        true => ", recovery harmlessly, since what is decoded is still true",
        false => "",
    };
    let argued = checked.verdicts().iter().filter(|it| it.argued.is_some());
    let argued: Vec<_> = argued.map(|it| it.property.name()).collect();
    let argued = match argued.join(" and ") {
        names if names.is_empty() => names,
        names => format!(" The proof of {names} rests partly on a written argument."),
    };
    format!("{scope}, {}{harmless}.{argued}", clauses.join("; "))
}

/// Whether `recovery` fails only as a duplicate rule means it to.
fn is_harmless(checked: &Verification) -> bool {
    let meant = |it: &Finding| {
        it.fault.property() != Property::Recovery
            || (it.status == Status::Proved) != (it.fault == Fault::FirstHolder)
    };
    checked.status(Property::Recovery) == Some(Status::Refuted)
        && checked.status(Property::Truth) == Some(Status::Proved)
        && checked.findings().all(meant)
}

/// The game that reaches a counterexample, with the clue and the moves that it calls for, and the
/// turn of that clue.
pub(crate) fn game(checked: &Verification, example: &Counterexample) -> Option<(Game, usize)> {
    let (deal, moves) = example.game()?;
    let check = example
        .table
        .check_clue(checked.code.as_ref()?, &checked.rules);
    let line = [moves, &check.line(example.position())].concat();
    Some((
        Game::new(&checked.rules, deal, &line).ok()?,
        moves.len() + 1,
    ))
}

fn interval(odds: Odds) -> Option<[f64; 2]> {
    let share = || Estimate::share(odds.failing as u64, odds.tables as u64).interval();
    (!odds.exact).then(share)
}

fn odds_text(odds: Option<Odds>) -> String {
    match odds.map(|odds| (percent(odds.probability()), interval(odds))) {
        Some((share, Some([low, high]))) => {
            format!("{share} ({} to {})", percent(low), percent(high))
        }
        Some((share, None)) => share,
        None => "-".into(),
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

impl Verification {
    fn worked<'a>(&'a self, example: &'a Counterexample) -> Option<Worked<'a>> {
        Some(Worked::new(
            self.code.as_ref()?,
            &self.rules,
            &example.table,
        ))
    }

    fn counterexample_json(&self, finding: &Finding) -> Option<Value> {
        let Some(example) = &finding.counterexample else {
            let (deal, turn) = self.audit.as_ref()?.first(finding.fault)?;
            let seen = json!({"kind": finding.fault.name(), "deal_index": deal, "turn": turn});
            return (finding.status == Status::Refuted).then_some(seen);
        };
        let game = game(self, example);
        let export = game.as_ref().and_then(|it| it.0.json(Style::Named).ok());
        let mut object = self.worked(example)?.json();
        object["kind"] = json!(finding.fault.name());
        object["minimal"] = json!(example.is_minimal());
        object["turn"] = json!(game.as_ref().map(|it| it.1));
        object["game"] = json!(export.and_then(|text| text.parse::<Value>().ok()));
        Some(object)
    }

    fn verdict_json(&self, verdict: &Verdict) -> Value {
        let audit = self.audit.as_ref();
        let kind = |finding: &Finding| {
            let in_play = audit.map(|it| audit::rate_json(it, it.occurrences(finding.fault)));
            let mut kind = fields(finding.status, finding.odds, in_play);
            kind.insert("about".into(), json!(finding.fault.about()));
            kind.extend(
                (self.counterexample_json(finding)).map(|it| ("counterexample".into(), it)),
            );
            (finding.fault.name().to_owned(), Value::Object(kind))
        };
        let kinds: Map<_, _> = verdict.findings.iter().map(kind).collect();
        let in_play = audit.map(|it| audit::rate_json(it, it.failures(verdict.property)));
        let mut object = fields(verdict.status(), verdict.odds, in_play);
        object.insert("covered".into(), json!(verdict.covered));
        object.extend((verdict.argued.as_ref()).map(|it| ("argued".into(), json!(it))));
        if verdict.property == Property::Recovery && is_harmless(self) {
            object.insert("harmless".into(), json!(true));
        }
        let first = kinds.values().find_map(|kind| kind.get("counterexample"));
        object.extend(first.map(|it| ("counterexample".into(), it.clone())));
        object.insert("kinds".into(), Value::Object(kinds));
        Value::Object(object)
    }

    fn rates(&self) -> Grid {
        let at = match self.scope {
            Scope::Position => "At this position",
            _ => "First clue",
        };
        let in_play = self.audit.as_ref().map(|_| "Clues in play");
        let mut grid = Grid::new(
            ["Property", "Failure", "Status", at]
                .into_iter()
                .chain(in_play),
        );
        let mut row = |names: [&str; 2], status: Status, odds, clues: Option<u64>| {
            let played = self.audit.as_ref().zip(clues);
            let cells = [names[0], names[1], status.name()].map(str::to_owned);
            let rate = played.map(|(audit, clues)| audit::rate_text(audit, clues));
            grid.row(cells.into_iter().chain([odds_text(odds)]).chain(rate));
        };
        for verdict in self.verdicts() {
            let (property, status) = (verdict.property, verdict.status());
            let clues = self.audit.as_ref().map(|it| it.failures(property));
            row([property.name(), "any"], status, verdict.odds, clues);
            // That a code never strikes is worth saying even where it is not safe.
            let of_note = |it: &&Finding| it.status != Status::Proved || it.fault == Fault::Strike;
            let findings = verdict.findings.iter().filter(of_note);
            for finding in findings.filter(|_| status == Status::Refuted) {
                let clues = self.audit.as_ref().map(|it| it.occurrences(finding.fault));
                row(
                    ["", finding.fault.name()],
                    finding.status,
                    finding.odds,
                    clues,
                );
            }
        }
        grid
    }

    fn counterexample_document(&self, finding: &Finding) -> Document {
        let fault = finding.fault;
        let mut document = Document::new(format!("{}: {}", fault.property().name(), fault.name()));
        document.finding(fault.about());
        if fault == Fault::FirstHolder && is_harmless(self) {
            document.finding("This is harmless: truth is proved, so what it decodes is still so.");
        }
        let Some(example) = &finding.counterexample else {
            if let Some((deal, turn)) = self.audit.as_ref().and_then(|it| it.first(fault)) {
                document.text(format!(
                    "It was seen in play, on turn {turn} of deal {deal}."
                ));
            }
            return document;
        };
        if !example.is_minimal() {
            document.finding("A smaller table may exist.");
        }
        if let Some(worked) = self.worked(example) {
            worked.describe(&mut document);
        }
        match game(self, example) {
            Some((game, turn)) => match game.link(Style::Named) {
                Ok(link) => document.link(format!("A game, turn {turn}"), format!("{link}#{turn}")),
                Err(_) => document.text(format!("A legal game reaches it on turn {turn}.")),
            },
            None => document.text("The search found no legal game that reaches this table."),
        };
        document
    }
}

impl Report for Verification {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Decode check: {}", self.name));
        document.finding(finding(self)).fact("Rules", &self.rules);
        if let Some(audit) = &self.audit {
            let [clues, games] = [(audit.clues(), "clue"), (audit.games(), "game")];
            let [clues, games] = [clues, games].map(|(number, noun)| counted(number, noun));
            document.fact("Audit", format!("{clues} in {games}"));
        }
        let mut said = "";
        for verdict in self.verdicts() {
            let (property, status) = (verdict.property, verdict.status());
            let tone = match status {
                Status::Proved => Tone::Good,
                Status::Refuted => Tone::Bad,
                _ => Tone::Open,
            };
            let claim = format!("{}, that {}.", property.name(), property.claim());
            let text = match status {
                Status::Refuted => claim,
                _ if std::mem::replace(&mut said, &verdict.covered) == verdict.covered => {
                    format!("{claim} Covered: the same.")
                }
                _ => format!("{claim} Covered: {}.", verdict.covered),
            };
            let argued = verdict.argued.as_ref().map_or(String::new(), |claim| {
                format!(" Argued in docs/verifier.md, not checked by machine: {claim}.")
            });
            document.verdict(tone, status.name(), text + &argued);
        }
        document.grid(self.rates());
        let sampled = self
            .findings()
            .any(|it| it.odds.is_some_and(|odds| !odds.exact));
        if sampled || self.audit.is_some() {
            document
                .text("A share with a 95% interval is sampled; one without is counted exactly.");
        } else if self.code.is_some() {
            document.text("Each share is counted exactly, over every deal of the hands.");
        }
        for finding in self.findings().filter(|it| it.status == Status::Refuted) {
            document.append(self.counterexample_document(finding));
        }
        document
    }

    fn json(&self) -> Value {
        let properties: Map<_, _> = (self.verdicts().iter())
            .map(|it| (it.property.name().to_owned(), self.verdict_json(it)))
            .collect();
        // A check that was cancelled may lack odds that a code by cases otherwise has.
        let mut odds = self.verdicts().iter().map(|verdict| verdict.odds);
        json!({
            "convention": self.name,
            "rules": self.rules.to_string(),
            "scope": match self.scope {
                Scope::Everywhere => "every position",
                Scope::Opening => "opening",
                Scope::Position => "position",
            },
            "exact": odds.all(|odds| odds.map_or(self.code.is_none(), |odds| odds.exact)),
            "properties": properties,
            "audit": self.audit.as_ref().map(audit_json),
        })
    }

    fn rows(&self) -> Vec<Value> {
        let audit = self.audit.as_ref();
        let any_argued = self.verdicts().iter().any(|it| it.argued.is_some());
        let row = |verdict: &Verdict, kind, status: Status, odds: Option<Odds>, failed| {
            let mut row = json!({
                "convention": self.name,
                "rules": self.rules.to_string(),
                "property": verdict.property.name(),
                "kind": kind,
                "status": status.name(),
                "holds": status.holds(),
                "failure_probability": odds.map(Odds::probability),
                "exact": odds.map(|odds| odds.exact),
                "low": odds.and_then(interval).map(|it| it[0]),
                "high": odds.and_then(interval).map(|it| it[1]),
                "clues_audited": audit.map(|it| it.clues()),
                "clues_failed": failed,
            });
            if any_argued {
                row["argued"] = json!(verdict.argued);
            }
            row
        };
        let mut rows = Vec::new();
        for it in self.verdicts() {
            let failed: Option<u64> = audit.map(|audit| audit.failures(it.property));
            rows.push(row(it, "any", it.status(), it.odds, failed));
            rows.extend(it.findings.iter().map(|kind| {
                let failed = audit.map(|audit| audit.occurrences(kind.fault));
                row(it, kind.fault.name(), kind.status, kind.odds, failed)
            }));
        }
        rows
    }
}
