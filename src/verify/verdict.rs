//! What a check found.

use super::{Audit, Fault, MarkedSetup, Property};
use crate::game::{Deal, Move, Position, Rules, Slots};
use crate::hat::Code;

/// How far a claim is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It holds on every table covered.
    Proved,
    /// It fails on a real table.
    Refuted,
    /// It is not proved, but held on every clue of the games played.
    Audited,
    /// It is neither proved nor refuted.
    Undecided,
}

impl Status {
    /// The name that outputs show.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Audited => "audited",
            Self::Undecided => "undecided",
        }
    }

    /// Whether the claim holds, if that is known.
    pub fn holds(self) -> Option<bool> {
        matches!(self, Self::Proved | Self::Refuted).then_some(self == Self::Proved)
    }

    /// The status of several claims together.
    pub(crate) fn of_all(each: impl Iterator<Item = Self> + Clone) -> Self {
        let mut worst_first = [Self::Refuted, Self::Undecided, Self::Audited].into_iter();
        (worst_first.find(|&status| each.clone().any(|it| it == status))).unwrap_or(Self::Proved)
    }
}

/// The positions that the verdicts are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Everywhere,
    Opening,
    /// Every deal of the hands at one position.
    Position,
}

/// How many deals of the hands fail, out of how many equally likely ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The deals that fail.
    pub failing: u128,
    /// The deals considered.
    pub tables: u128,
    /// Whether every deal was counted, rather than a sample.
    pub exact: bool,
}

impl Odds {
    /// The odds of what is proved never to happen.
    pub(super) const NEVER: Self = Self {
        failing: 0,
        tables: 1,
        exact: true,
    };

    /// The share that fails.
    pub fn probability(self) -> f64 {
        self.failing as f64 / self.tables as f64
    }
}

/// A real table on which the mover's clue fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(crate) rules: Rules,
    pub(crate) table: MarkedSetup,
    pub(super) game: Option<(Deal, Vec<Move>)>,
    pub(super) minimal: bool,
}

impl Counterexample {
    /// The position in which the clue is given.
    pub fn position(&self) -> Position<'_> {
        self.table.position(&self.rules)
    }

    /// Each seat's marked slots, if the code reads them.
    pub fn marks(&self) -> &[Slots] {
        &self.table.marks.0[..self.rules.players()]
    }

    /// A deal and legal moves that lead to the position, if the search found any. They need not
    /// be the convention's moves.
    pub fn game(&self) -> Option<(&Deal, &[Move])> {
        self.game.as_ref().map(|(deal, moves)| (deal, &moves[..]))
    }

    /// The cards played and discarded, and those marked or called.
    pub fn size(&self) -> usize {
        self.table.size(&self.rules)
    }

    /// Whether it is shown that no table with this failure has a smaller [`Self::size`].
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}

/// What is known of one kind of failure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The kind.
    pub fault: Fault,
    /// The status of the claim that it never happens.
    pub status: Status,
    /// How often it happens at the opening, or at the position that was named.
    pub odds: Option<Odds>,
    /// A table on which it happens. A failure seen only in play is in the [`Audit`] instead.
    pub counterexample: Option<Counterexample>,
}

/// What is known of one property.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The property.
    pub property: Property,
    /// What was checked, in words.
    pub covered: String,
    /// If it is proved partly by a written argument: what that argument shows and no machine
    /// checked, as a clause that starts with "that". `docs/verifier.md` has the argument.
    pub argued: Option<String>,
    /// How often it fails at the opening, or at the position that was named.
    pub odds: Option<Odds>,
    /// Each way in which it could fail.
    pub findings: Vec<Finding>,
}

impl Verdict {
    /// What a check that was cancelled has covered.
    pub(super) const CANCELLED: &str = "not everything, since the check was cancelled";

    /// How far the property is settled.
    pub fn status(&self) -> Status {
        Status::of_all(self.findings.iter().map(|finding| finding.status))
    }
}

/// The verdicts on one code.
#[derive(Clone, Debug)]
pub struct Verification {
    pub(crate) name: String,
    pub(crate) rules: Rules,
    /// `None` for a code that depends on the history.
    pub(crate) code: Option<Code>,
    pub(crate) scope: Scope,
    pub(super) verdicts: Vec<Verdict>,
    pub(crate) audit: Option<Audit>,
}

impl Verification {
    /// The verdict on each property that applies.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// How far a property is settled. `None` if it does not apply.
    pub fn status(&self, property: Property) -> Option<Status> {
        let verdict = self.verdicts.iter().find(|it| it.property == property);
        verdict.map(Verdict::status)
    }

    /// What is known of one kind of failure. `None` if it does not apply.
    pub fn finding(&self, fault: Fault) -> Option<&Finding> {
        self.findings().find(|finding| finding.fault == fault)
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.verdicts.iter().flat_map(|verdict| &verdict.findings)
    }

    /// Adds the rates in play. Where the verdicts cover every position, a failure in play refutes,
    /// and what was undecided and never failed becomes audited. Those on a code that is decoded in
    /// turn are of one clue, so a failure among clues that overlap refutes none of them.
    #[must_use]
    pub fn with_audit(mut self, audit: &Audit) -> Self {
        if audit.clues() == 0 {
            return self;
        }
        let overlaps = self.code.as_ref().is_some_and(|it| it.in_turn.is_some());
        let findings = self.verdicts.iter_mut().flat_map(|it| &mut it.findings);
        for finding in findings.filter(|_| self.scope == Scope::Everywhere || self.code.is_none()) {
            if audit.occurrences(finding.fault) > 0 {
                finding.status = if overlaps {
                    finding.status
                } else {
                    Status::Refuted
                };
            } else if finding.status == Status::Undecided {
                finding.status = Status::Audited;
            }
        }
        for verdict in &mut self.verdicts {
            if verdict.status() != Status::Proved {
                verdict.argued = None;
            }
        }
        self.audit = Some(audit.clone());
        self
    }
}
