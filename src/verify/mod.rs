//! Proofs that a hat code decodes, tables on which it does not, and audits of played games.
//!
//! ```
//! use hanahat::game::{Options, Rules, Variant};
//! use hanahat::hat::Code;
//! use hanahat::verify::{Property, Status, Verifier};
//!
//! let rules = Rules::new(Variant::named("rainbow")?, 3, Options::default())?;
//! let checked = Verifier::new(Code::mod20(), &rules).everywhere();
//! assert_eq!(checked.status(Property::Truth), Some(Status::Proved));
//! // These rules forbid empty clues.
//! assert_eq!(checked.status(Property::Expressible), Some(Status::Refuted));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/verifier.md` explains the method.

// The map. Each part imports only from those above it.
//
//   fault     The properties, and the kinds of failure of each.
//   clue/     One clue on one real table: what each seat decodes and does, and how that fails.
//   overlap   A game of a code that is decoded in turn, with what each seat reads.
//   audit     That check on every clue of played games.
//   verdict   What a check found.
//   classes/  Proves: cuts all tables into tuples of classes of hands, and judges each tuple.
//   search/   Refutes: from a failing tuple to the smallest real table, and a game that reaches it.
//   count/    Gives odds: the deals that fail at one position.
//   blocked   The hands on which a clue by the focus card cannot be given.
//   proof     What the classes and the search settle.
//   in_turn/  The same, and the odds, for a code that is decoded in turn.
//   decide    The verdicts on a `Code`, from those.
//   history   The verdicts on a `HistoryCode`, from its own lemmas.
mod audit;
mod blocked;
mod classes;
mod clue;
mod count;
mod decide;
mod fault;
mod history;
mod in_turn;
mod overlap;
mod proof;
mod search;
mod verdict;

pub use audit::Audit;
pub(crate) use clue::{ClueCheck, MarkedSetup, Receiver, queues_fit};
pub(crate) use fault::Faults;
pub use fault::{Fault, Property};
pub(crate) use overlap::Onlooker;
pub(crate) use verdict::Scope;
pub use verdict::{Counterexample, Finding, Odds, Status, Verdict, Verification};

use crate::conventions::{Decision, Recipe, RecipeError, Team};
use crate::game::{Position, Rules, Slots};
use crate::hat::{Code, HistoryCode, Marks};
use crate::work::Hook;

/// Checks one hat code under one set of rules.
pub struct Verifier {
    name: String,
    rules: Rules,
    subject: Subject,
    hook: Hook,
}

enum Subject {
    Code(Box<Code>),
    /// A code whose values depend on the history, and the team that plays it.
    History(Box<dyn HistoryCode>, Box<dyn Team>),
}

impl Verifier {
    /// The verifier of a code, whether or not the rules let it be played. On a variant that no
    /// convention may play, such as Duck, it leaves every property undecided.
    pub fn new(code: Code, rules: &Rules) -> Self {
        Self {
            name: code.name().to_owned(),
            rules: rules.clone(),
            subject: Subject::Code(Box::new(code.fitted(rules))),
            hook: Hook::default(),
        }
    }

    /// The verifier of a convention, if it has a hat code.
    ///
    /// A code that depends on the history is checked through its team, so the rules must suit that.
    pub fn of(recipe: &Recipe, rules: &Rules) -> Result<Option<Self>, RecipeError> {
        let subject = match (recipe.code(rules), recipe.history_code(rules)?) {
            (Some(code), _) => Subject::Code(Box::new(code)),
            (None, Some(history)) => Subject::History(history, recipe.team(rules)?),
            (None, None) => return Ok(None),
        };
        (rules.variant().check_players(false)).map_err(RecipeError)?;
        Ok(Some(Self {
            name: recipe.to_string(),
            rules: rules.clone(),
            subject,
            hook: Hook::default(),
        }))
    }

    /// Reports the progress of each check to `hook`, which can cancel it. A cancelled check keeps
    /// what it had settled, leaves the rest undecided, and gives no odds that it had not finished.
    #[must_use]
    pub fn with_hook(self, hook: Hook) -> Self {
        Self { hook, ..self }
    }

    /// Decides each property over every position, and counts its failures at the opening.
    pub fn everywhere(&self) -> Verification {
        self.check(Scope::Everywhere, &self.first_turn())
    }

    /// Decides each property, and counts its failures, for the first clue of a game.
    pub fn opening(&self) -> Verification {
        self.check(Scope::Opening, &self.first_turn())
    }

    /// As [`Self::opening`], for the mover's clue over every way to deal the hands at a position.
    /// `marks` are each seat's marked slots; missing seats have none.
    ///
    /// `None` if the mover cannot give a clue, or the position has other rules.
    pub fn at(&self, position: &Position, marks: &[Slots]) -> Option<Verification> {
        let table = MarkedSetup::of(position, self.marks(position, marks)?);
        Some(self.check(Scope::Position, &table))
    }

    /// How the mover's clue fails on this very table, with no card called.
    ///
    /// `None` as for [`Self::at`], and for a code that depends on the history.
    pub fn faults(&self, position: &Position, marks: &[Slots]) -> Option<Vec<Fault>> {
        let table = MarkedSetup::of(position, self.marks(position, marks)?);
        let check = table.check_clue_at(self.code()?, position);
        Some(check.faults.iter().collect())
    }

    /// Adds every clue of a game to an audit. `index` names the deal in its findings.
    pub fn audit(&self, audit: &mut Audit, index: u64, start: &Position, log: &[Decision]) {
        match &self.subject {
            Subject::Code(code) => audit.add_code(code, index, start, log),
            Subject::History(_, team) => audit.add_team(team.as_ref(), index, start, log),
        }
    }

    /// The failures that are proved never to happen, in any position.
    pub(crate) fn proved(&self) -> Faults {
        self.code().map_or(Faults::EMPTY, |code| {
            decide::proved(code, &self.rules, &self.hook)
        })
    }

    pub(crate) fn code(&self) -> Option<&Code> {
        match &self.subject {
            Subject::Code(code) => Some(code),
            Subject::History(..) => None,
        }
    }

    fn first_turn(&self) -> MarkedSetup {
        let deal = self.rules.variant().sorted_deal();
        MarkedSetup::of(&Position::new(&self.rules, &deal), Marks::NONE)
    }

    fn marks(&self, position: &Position, given: &[Slots]) -> Option<Marks> {
        let mut marks = Marks::NONE;
        for (seat, &slots) in self.rules.seats().zip(given) {
            marks.0[seat.index()] = slots & Slots::below(position.hand_len(seat));
        }
        let can_clue = !position.is_over() && position.tokens() > 0;
        (can_clue && *position.rules() == self.rules).then_some(marks)
    }

    fn check(&self, scope: Scope, table: &MarkedSetup) -> Verification {
        let verdicts = match &self.subject {
            _ if let Err(cause) = self.rules.variant().check_players(false) => {
                history::undecided(&cause)
            }
            Subject::Code(code) => decide::verdicts(code, &self.rules, scope, table, &self.hook),
            Subject::History(code, _) => history::verdicts(&**code, &self.rules, &self.hook),
        };
        Verification {
            name: self.name.clone(),
            rules: self.rules.clone(),
            code: self.code().cloned(),
            scope,
            verdicts,
            audit: None,
        }
    }
}
