//! The verdicts on a code, with each counterexample worked through.

use crate::formats::live::Game;
use crate::task::decode::Decoded;
use crate::verify::{Fault, Finding, Property, Status, Verification};

/// The result of `verify`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The verdict on each property.
    pub verification: Verification,
    /// Why no games were audited, though some were to be.
    pub unaudited: Option<String>,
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

impl Verified {
    pub(in crate::task) fn new(verification: Verification, unaudited: Option<String>) -> Self {
        let rules = &verification.rules;
        let worked = |finding: &Finding| {
            let (example, code) = (
                finding.counterexample.as_ref()?,
                verification.code.as_ref()?,
            );
            let game = example.game().and_then(|(deal, moves)| {
                let after = example
                    .table
                    .check_clue(code, rules)
                    .line(example.position());
                Some((
                    Game::new(rules, deal, &[moves, &after].concat()).ok()?,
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
            verification,
            unaudited,
        }
    }

    /// The worst status of any property, by which the command chooses its exit code.
    pub fn status(&self) -> Status {
        Status::of_all(
            self.verification
                .verdicts()
                .iter()
                .map(|verdict| verdict.status()),
        )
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
