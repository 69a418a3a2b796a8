//! The verdicts on a code, with each counterexample worked through.

use crate::analysis::Estimate;
use crate::formats::live::Game;
use crate::task::decode::Decoded;
use crate::task::words::lacking;
use crate::verify::{Fault, Finding, Odds, Property, Status, Verdict, Verification};

/// The result of `verify`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The verdict on each property.
    pub verification: Verification,
    /// Why no games were audited, though some were to be.
    pub unaudited: Option<String>,
    /// What had to be assumed in reading the position.
    pub remarks: Vec<String>,
    /// Each play or discard that no value of a version 2 code calls for, such as `play slot 2`.
    pub lacks: Vec<String>,
    pub(crate) examples: Vec<WorkedExample>,
}

/// A counterexample with each seat's arithmetic.
#[derive(Clone, Debug)]
pub(crate) struct WorkedExample {
    pub(crate) fault: Fault,
    pub(crate) minimal: bool,
    pub(crate) decoded: Decoded,
    /// The game that reaches it, with the clue and the moves that it calls for, and the turn of
    /// that clue.
    pub(crate) game: Option<(Game, usize)>,
}

/// The figures of a property, or of one of the kinds of failure that break it.
pub(crate) struct Rates {
    pub(crate) status: Status,
    pub(crate) odds: Option<Odds>,
    /// The audited clues that failed, and their share of all.
    pub(crate) in_play: Option<(u64, Estimate)>,
}

impl Verified {
    pub(in crate::task) fn new(verification: Verification, unaudited: Option<String>) -> Self {
        let rules = &verification.rules;
        let worked = |finding: &Finding| {
            let example = finding.counterexample.as_ref()?;
            let code = verification.code.as_ref()?;
            let game = example.game().and_then(|(deal, moves)| {
                let check = example.table.check_clue(code, rules);
                let line = [moves, &check.line(example.position())].concat();
                Some((
                    Game::new(rules, deal, &line).ok()?.written_whole(),
                    moves.len() + 1,
                ))
            });
            Some(WorkedExample {
                fault: finding.fault,
                minimal: example.is_minimal(),
                decoded: Decoded::new(code, rules, &example.table),
                game,
            })
        };
        Self {
            examples: verification.findings().filter_map(worked).collect(),
            lacks: (verification.code.iter().filter(|it| it.script.is_some()))
                .flat_map(|it| lacking(it, rules))
                .collect(),
            verification,
            unaudited,
            remarks: Vec::new(),
        }
    }

    /// The worst status of any property, by which the command chooses its exit code.
    pub fn status(&self) -> Status {
        Status::of_all(self.verification.verdicts().iter().map(Verdict::status))
    }

    pub(crate) fn rates(&self, verdict: &Verdict, kind: Option<&Finding>) -> Rates {
        let (status, odds) =
            kind.map_or((verdict.status(), verdict.odds), |it| (it.status, it.odds));
        let in_play = self.verification.audit.as_ref().map(|audit| {
            let failed = kind.map_or(audit.failures(verdict.property), |it| {
                audit.occurrences(it.fault)
            });
            (failed, Estimate::share(failed, audit.clues()))
        });
        Rates {
            status,
            odds,
            in_play,
        }
    }

    pub(crate) fn is_in_turn(&self) -> bool {
        self.verification
            .code
            .as_ref()
            .is_some_and(|it| it.in_turn.is_some())
    }

    pub(crate) fn example(&self, fault: Fault) -> Option<&WorkedExample> {
        self.examples.iter().find(|example| example.fault == fault)
    }

    /// Whether `recovery` fails only as a duplicate rule means it to.
    pub(crate) fn is_harmless(&self) -> bool {
        let checked = &self.verification;
        let meant = |it: &Finding| {
            it.fault.property() != Property::Recovery
                || (it.status == Status::Proved) != (it.fault == Fault::FirstHolder)
        };
        checked.status(Property::Recovery) == Some(Status::Refuted)
            && checked.status(Property::Truth) == Some(Status::Proved)
            && checked.findings().all(meant)
    }
}
