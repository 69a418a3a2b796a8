//! The verifier's verdicts.

mod audit;
pub(super) mod table;

use serde_json::{Value, json};

pub(crate) use audit::audit_document;

use super::numbers::{count, counted, percent};
use super::{Document, Grid, Report, Tone};
use crate::formats::live::Style;
use crate::task::Verified;
use crate::task::verify::{Rates, interval};
use crate::task::words::{in_site_letters, listed};
use crate::verify::{Fault, Finding, Odds, Property, Scope, Status, Verdict};

/// The verdicts in one sentence, and in another those that rest on a written argument.
fn finding(verified: &Verified) -> String {
    let checked = &verified.verification;
    let statuses = [
        Status::Proved,
        Status::Audited,
        Status::Undecided,
        Status::Refuted,
    ];
    let clause = |status: Status| {
        let verdicts = checked.verdicts().iter().filter(|it| it.status() == status);
        let names: Vec<_> = verdicts.map(|it| it.property.name()).collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        (!names.is_empty()).then(|| format!("{} {verb} {}", listed(&names), status.name()))
    };
    let clauses: Vec<_> = statuses.into_iter().filter_map(clause).collect();
    let scope = match checked.scope {
        _ if checked.code.is_none() => "For any shared history",
        Scope::Everywhere if verified.is_in_turn() => {
            "For one clue, over any stacks and called cards"
        }
        Scope::Everywhere => "Over every position",
        Scope::Opening => "For the first clue of a game",
        Scope::Position => "At this position",
    };
    let harmless = match verified.is_harmless() {
        true => ", recovery harmlessly, since what is decoded is still true",
        false => "",
    };
    let argued = checked.verdicts().iter().filter(|it| it.argued.is_some());
    let argued: Vec<_> = argued.map(|it| it.property.name()).collect();
    let argued = match argued.join(" and ") {
        names if names.is_empty() => names,
        names => format!(" The proof of {names} rests partly on a written argument."),
    };
    format!(
        "{scope}, {}{harmless}.{argued}{}",
        clauses.join("; "),
        overlaps(verified)
    )
}

/// What is known of clues that overlap, for a code that is decoded in turn.
fn overlaps(verified: &Verified) -> String {
    match &verified.verification.audit {
        _ if !verified.is_in_turn() => String::new(),
        Some(audit) => {
            let [misread, unsafe_] =
                [Property::Recovery, Property::Safety].map(|it| count(audit.failures(it)));
            let clues = counted(audit.clues(), "clue");
            format!(
                " Clues that overlap are only audited, and so is the turn: of {clues} in play, {misread} were misread and {unsafe_} led to a strike or a lost card."
            )
        }
        None => " Clues that overlap are not covered, nor is the turn, and no games were audited."
            .into(),
    }
}

/// What can go wrong where a property is refuted.
fn failure(verdict: &Verdict) -> &'static str {
    let refuted = verdict
        .findings
        .iter()
        .filter(|it| it.status == Status::Refuted);
    let strikes = |strikes| {
        refuted
            .clone()
            .any(|it| (it.fault == Fault::Strike) == strikes)
    };
    match (verdict.property, strikes(true), strikes(false)) {
        (Property::Recovery, ..) => "a receiver can decode another value than the giver meant",
        (Property::Truth, ..) => "a receiver can be told something false",
        (Property::Expressible, ..) => "a sum can lack a legal clue of its own",
        (Property::Safety, true, false) => "following a clue can cause a strike",
        (Property::Safety, false, _) => "following a clue can lose a last copy",
        (Property::Safety, ..) => "following a clue can cause a strike or lose a last copy",
    }
}

/// Whether the code decodes, in a player's words.
pub(crate) fn answer(verified: &Verified) -> String {
    let verdicts = verified.verification.verdicts();
    let flaw = |verdict: &Verdict| match verdict.status() {
        Status::Proved => None,
        Status::Refuted if verdict.property == Property::Recovery && verified.is_harmless() => None,
        Status::Refuted => Some(failure(verdict).into()),
        _ => Some(format!(
            "it is not proved that {}",
            verdict.property.claim()
        )),
    };
    let flaws: Vec<String> = verdicts.iter().filter_map(flaw).collect();
    let argued = verdicts.iter().any(|it| it.argued.is_some());
    let argued = if argued {
        ", partly by a written argument"
    } else {
        ""
    };
    let is_true = verified.verification.status(Property::Truth) == Some(Status::Proved);
    let argued = if verified.is_in_turn() {
        " for one clue, and audited where clues overlap"
    } else {
        argued
    };
    match (is_true, flaws.join("; ")) {
        (true, flaws) if flaws.is_empty() => format!("What is decoded is proved true{argued}."),
        (true, flaws) => format!("What is decoded is proved true{argued}, but {flaws}."),
        (false, flaws) => format!("The code is not proved sound: {flaws}."),
    }
}

/// Whether a failure can happen. "Refuted" beside its name would read as "never".
fn happens(status: Status) -> &'static str {
    match status {
        Status::Refuted => "yes",
        Status::Proved => "no, proved",
        Status::Audited => "not seen",
        Status::Undecided => "undecided",
    }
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

/// A property as a whole, and then each kind of failure that breaks it.
fn kinds(verdict: &Verdict) -> impl Iterator<Item = Option<&Finding>> {
    [None].into_iter().chain(verdict.findings.iter().map(Some))
}

fn kind_name(kind: Option<&Finding>) -> &'static str {
    kind.map_or("any", |it| it.fault.name())
}

impl Verified {
    fn grid(&self) -> Grid {
        let checked = &self.verification;
        let at = match checked.scope {
            Scope::Position => "At this position",
            _ => "First clue",
        };
        let can_happen = if self.is_in_turn() {
            "In one clue"
        } else {
            "Can happen"
        };
        let header = ["Property", "Failure", can_happen, at, "Clues in play"];
        let mut grid = Grid::new(&header[..header.len() - usize::from(checked.audit.is_none())]);
        for verdict in checked.verdicts() {
            // That a code never strikes is worth saying even where it is not safe.
            let of_note = |it: &Finding| match verdict.status() {
                Status::Proved => checked
                    .audit
                    .as_ref()
                    .is_some_and(|audit| audit.occurrences(it.fault) > 0),
                Status::Refuted => it.status != Status::Proved || it.fault == Fault::Strike,
                Status::Audited | Status::Undecided => verdict.findings.len() > 1,
            };
            for kind in kinds(verdict).filter(|kind| kind.is_none_or(of_note)) {
                let rates = self.rates(verdict, kind);
                let in_play = rates.in_play.map(|(_, rate)| audit::rate_text(rate));
                grid.row([
                    kind.map_or(verdict.property.name(), |_| ""),
                    kind_name(kind),
                    happens(rates.status),
                    &odds_text(rates.odds),
                    &in_play.unwrap_or_default(),
                ]);
            }
        }
        grid
    }

    fn counterexample_document(&self, finding: &Finding) -> Document {
        let fault = finding.fault;
        let mut document = Document::new(format!("{}: {}", fault.property().name(), fault.name()));
        document.finding(fault.about());
        if fault == Fault::FirstHolder && self.is_harmless() {
            document.finding("This is harmless: truth is proved, so what it decodes is still so.");
        }
        let Some(example) = self.example(fault) else {
            let audit = self.verification.audit.as_ref();
            if let Some((deal, turn)) = audit.and_then(|it| it.first(fault)) {
                document.text(format!(
                    "It was seen in play, on turn {turn} of deal {deal}."
                ));
            }
            return document;
        };
        if !example.minimal {
            document.finding("A smaller table may exist.");
        }
        table::describe(&example.decoded, &mut document);
        match &example.game {
            Some((game, turn)) => match game.link(Style::Named) {
                Ok(link) => document.link(format!("A game, turn {turn}"), format!("{link}#{turn}")),
                Err(_) => document.text(format!("A legal game reaches it on turn {turn}.")),
            },
            None => document.text("The search found no legal game that reaches this table."),
        };
        document
    }
}

impl Report for Verified {
    fn document(&self) -> Document {
        let checked = &self.verification;
        let mut document = Document::new(format!("Decode check: {}", checked.name));
        document
            .finding(finding(self))
            .fact("Rules", &checked.rules);
        if let Some(audit) = &checked.audit {
            let [clues, games] = [(audit.clues(), "clue"), (audit.games(), "game")];
            let [clues, games] = [clues, games].map(|(number, noun)| counted(number, noun));
            document.fact("Audit", format!("{clues} in {games}"));
        }
        if !self.lacks.is_empty() {
            document.finding(format!("No value says: {}.", listed(&self.lacks)));
        }
        let mut said = "";
        for verdict in checked.verdicts() {
            let (property, status) = (verdict.property, verdict.status());
            let tone = match status {
                Status::Proved => Tone::Good,
                Status::Refuted => Tone::Bad,
                _ => Tone::Open,
            };
            let claim = format!("{}, that {}.", property.name(), property.claim());
            let text = match status {
                Status::Refuted => format!("{}, since {}.", property.name(), failure(verdict)),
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
        document.grid(self.grid());
        let sampled = checked
            .findings()
            .any(|it| it.odds.is_some_and(|odds| !odds.exact));
        if sampled || checked.audit.is_some() {
            document
                .text("A share with a 95% interval is sampled; one without is counted exactly.");
        } else if checked.code.is_some() {
            document.text("Each share is counted exactly, over every deal of the hands.");
        }
        let seen = checked
            .audit
            .iter()
            .flat_map(|it| it.seen())
            .filter(|it| self.is_in_turn() && self.example(it.0).is_none());
        let seen = Vec::from_iter(seen.map(|(fault, (deal, turn))| {
            format!(
                "{} with the clue on turn {turn} of deal {deal}",
                fault.name()
            )
        }));
        if !seen.is_empty() {
            document.text(format!("First seen in play: {}. `export --play` gives such a game, and `losses --causes` what each costs. A rule that guesses or disobeys can cause them.", listed(&seen)));
        }
        if !self.examples.is_empty() {
            document.text("Each failure is worked through below, in these words:");
            table::legend(self.examples.iter().map(|it| &it.decoded), &mut document);
        }
        for finding in checked.findings().filter(|it| it.status == Status::Refuted) {
            document.append(self.counterexample_document(finding));
        }
        document
    }

    fn page(&self) -> Document {
        let variant = self.verification.rules.variant();
        let names = std::slice::from_ref(&self.verification.name);
        (self.document()).reworded(|text| in_site_letters(variant, names, text))
    }

    fn rows(&self) -> Vec<Value> {
        let checked = &self.verification;
        let audit = checked.audit.as_ref();
        let any_argued = checked.verdicts().iter().any(|it| it.argued.is_some());
        let row = |verdict: &Verdict, kind| {
            let Rates {
                status,
                odds,
                in_play,
            } = self.rates(verdict, kind);
            let mut row = json!({
                "convention": checked.name,
                "rules": checked.rules.to_string(),
                "property": verdict.property.name(),
                "kind": kind_name(kind),
                "status": status.name(),
                "holds": status.holds(),
                "failure_probability": odds.map(Odds::probability),
                "exact": odds.map(|odds| odds.exact),
                "low": odds.and_then(interval).map(|it| it[0]),
                "high": odds.and_then(interval).map(|it| it[1]),
                "clues_audited": audit.map(|it| it.clues()),
                "clues_failed": in_play.map(|(failed, _)| failed),
            });
            if any_argued {
                row["argued"] = json!(verdict.argued);
            }
            row
        };
        let rows = |verdict| kinds(verdict).map(move |kind| row(verdict, kind));
        checked.verdicts().iter().flat_map(rows).collect()
    }
}
