//! What is asked about an ending.

use super::super::input::{Input, Worker};
use super::super::request::RuleChoices;
use crate::analysis::{Endings, Work};
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::game::{Move, Position};

/// What [`endings`](super::endings), [`seat_endings`](super::seat_endings) and
/// [`story`](super::story) are asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EndingsRequest {
    /// One game, deal or position.
    pub input: Input,
    /// The turn of a game whose moves to weigh; by default the one that a link names, or the first.
    pub turn: Option<usize>,
    /// The score to aim at; by default the highest that is not out of reach.
    pub target: Option<u8>,
    /// Solve every order if there are at most this many, counting all trash as alike.
    pub max_orders: u64,
    /// The orders to sample where there are more.
    pub samples: u64,
    /// Chooses the sample.
    pub seed: u64,
    /// The most branches of a plan to give, in the table's view. The default is none.
    pub plan: usize,
    /// What the input leaves unsaid.
    pub rules: RuleChoices,
    /// The budget, the memory and the hook.
    pub work: Work,
}

impl EndingsRequest {
    pub(crate) const MAX_ORDERS: u64 = Endings::DEFAULT.limit;
    pub(crate) const SAMPLES: u64 = Endings::DEFAULT.samples;

    /// The first turn, with the command's defaults.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            turn: None,
            target: None,
            max_orders: Self::MAX_ORDERS,
            samples: Self::SAMPLES,
            seed: 0,
            plan: 0,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    /// What `task` makes of an entry. Its failure is the entry's.
    pub(super) fn with_subject<T>(
        &self,
        worker: &Worker,
        entry: &Entry,
        task: impl FnOnce(&Subject, Vec<String>) -> Result<T, String>,
    ) -> Result<T, InputError> {
        let subject = worker.parser.parse(entry)?;
        let max = subject.rules().variant().max_score();
        match self.target.filter(|&target| target > max) {
            Some(target) => Err(format!("--target {target} is above the maximum of {max}")),
            None => task(&subject, [&entry.skipped, subject.remarks()].concat()),
        }
        .map_err(|cause| entry.origin.error(cause))
    }

    /// The position of the turn that is asked for, and the move that the record makes there.
    pub(super) fn position<'s>(
        &self,
        subject: &'s Subject,
    ) -> Result<(Position<'s>, Option<Move>), String> {
        let turn = subject.turn(self.turn);
        let position = subject.placed_at_turn(turn)?;
        match position.is_over() {
            true => Err(format!("the game is over before turn {turn}")),
            false => Ok((position, subject.moves().get(turn - 1).copied())),
        }
    }

    /// The target, with what `ask` gives for it. Unless one was asked for, it is the highest score
    /// from this position that is not `lost`.
    pub(super) fn aim<T>(
        &self,
        position: &Position,
        mut ask: impl FnMut(u8) -> T,
        lost: impl Fn(&T) -> bool,
    ) -> (u8, T) {
        let mut target = self
            .target
            .unwrap_or((position.played() | position.needed()).len() as u8);
        loop {
            let answer = ask(target);
            if self.target.is_some() || target == 0 || !lost(&answer) {
                return (target, answer);
            }
            target -= 1;
        }
    }
}
