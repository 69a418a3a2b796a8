//! The best score of a deal, a game or a position.

use serde::Serialize;

use super::input::{Input, Worker};
use super::request::{Error, RuleChoices};
use super::words::describe_line;
use crate::analysis::Work;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::formats::live::{Game, Style};

/// What [`solve`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveRequest {
    /// One deal, game or position.
    pub input: Input,
    /// Answer from just before this turn of a game; by default the one that a link names, or the first.
    pub turn: Option<usize>,
    /// Also give moves that reach the best score, and their replay link.
    pub line: bool,
    /// What the input leaves unsaid. A bare deal needs `players`.
    pub rules: RuleChoices,
    /// The budget, the memory and the hook.
    pub work: Work,
}

/// The best score with every card known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The name of the input.
    pub file: String,
    /// The entry's line in it.
    pub line: Option<u64>,
    /// The turn that was solved.
    pub turn: usize,
    /// The score with every stack complete.
    pub max: u8,
    /// The highest score that a line was found for.
    pub best: u8,
    /// No line scores more.
    pub upper: u8,
    /// Whether the two are equal. They differ only if the work was cut short.
    pub proven: bool,
    /// What the rules score the game, if it is over. After a strikeout that may be less than `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub final_score: Option<u8>,
    /// The name of the kind of `reason`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason_kind: Option<&'static str>,
    /// Why `best` is below `max`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Whether the independent checker confirms the reason, if that is one of counting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// What had to be assumed in reading it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// On request, moves that reach `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
    /// Their replay link, if the site can show them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The rules in force.
    pub rules: String,
    /// With `moves`: the game that they finish, unless the entry is a typed position.
    #[serde(skip)]
    pub(crate) game: Option<Box<Game>>,
}

/// Finds the most that a deal, game or position can score. Once cancelled, it gives a range.
pub fn solve(request: SolveRequest) -> Result<Answer, Error> {
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.on(worker, entry)
    })
}

impl SolveRequest {
    /// The score alone, from the first turn.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            turn: None,
            line: false,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    pub(crate) fn on(&self, worker: &mut Worker, entry: &Entry) -> Result<Answer, InputError> {
        let subject = worker.parser.parse(entry)?;
        let turn = subject.turn(self.turn);
        let position = (subject.at_turn(turn)).map_err(|it| entry.origin.error(it))?;
        let solution = match self.line {
            true => worker.solver.solve(&position),
            false => worker.solver.score(&position),
        };
        let game = || {
            worker
                .parser
                .game(&subject)?
                .continued(turn, &solution.line)
                .ok()
        };
        let game = self.line.then(game).flatten().map(Box::new);
        Ok(Answer {
            file: str::to_owned(&entry.origin.source),
            line: entry.origin.line,
            turn: position.turn(),
            max: solution.max,
            best: solution.best,
            upper: solution.upper,
            proven: solution.proven(),
            final_score: position.is_over().then(|| position.score()),
            reason_kind: solution.reason.map(|reason| reason.kind.name()),
            reason: solution.reason.map(|reason| reason.describe(&position)),
            checked: (solution.reason.filter(|reason| reason.kind.is_counting()))
                .map(|reason| reason.confirm(&position).is_ok()),
            remarks: [&entry.skipped, subject.remarks()].concat(),
            moves: (self.line).then(|| describe_line(&position, &subject.names(), &solution.line)),
            link: game.as_ref().and_then(|it| it.link(Style::Named).ok()),
            game,
            rules: match &subject {
                Subject::Deal(..) => worker.deal_rules.clone(),
                other => other.rules().to_string(),
            },
        })
    }
}
