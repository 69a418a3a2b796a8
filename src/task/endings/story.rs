//! The chance through a game's last turns, with each move's error and each draw's luck.

use serde::Serialize;

use super::super::input::Worker;
use super::super::request::Error;
use super::super::words::describe_move;
use super::plan::in_table_words;
use super::request::EndingsRequest;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::odds::{Odds, Story, Turn};

/// A game's ending in the table's view. Each figure is exact, but for its rounding to a float:
/// `start` less `total_error` plus `total_luck` is `end`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EndingStory {
    /// The name of the input.
    pub file: String,
    /// The entry's line in it.
    pub line: Option<u64>,
    /// The score with every stack complete.
    pub max: u8,
    /// The score on the stacks where the record ends.
    pub score: u8,
    /// The rules in force.
    pub rules: String,
    /// `table`.
    pub view: &'static str,
    /// The score that the chances are of.
    pub chance_target: u8,
    /// The first turn that is within reach of the budget.
    pub first_turn: usize,
    /// The chance before that turn.
    pub start: f64,
    /// The sum of the moves' errors.
    pub total_error: f64,
    /// The sum of the draws' luck.
    pub total_luck: f64,
    /// 1 if the target was reached and 0 if it was missed, or the chance that was left when the record stops.
    pub end: f64,
    /// Each turn from the first.
    pub turns: Vec<StoryTurn>,
    /// What had to be assumed in reading the input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) subject: Subject<'static>,
}

/// One turn of an [`EndingStory`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoryTurn {
    /// The turn, from 1.
    pub turn: usize,
    /// Whose turn it was.
    pub player: String,
    /// The cards in the deck before it.
    pub undrawn: usize,
    /// The move made, such as "Bob discards g4".
    #[serde(rename = "move")]
    pub words: String,
    /// The card that it drew.
    pub drew: Option<String>,
    /// The chance before the move.
    pub chance: f64,
    /// How much of that the move gave up, before any draw.
    pub error: f64,
    /// How much the draw then added, or took.
    pub luck: f64,
    /// After an error, a move that would have kept the chance.
    pub better: Option<String>,
}

/// Tells a recorded game's ending, from the first turn that the budget can settle, or from the
/// request's turn if that is later. Once cancelled, it starts at a later turn.
pub fn story(request: EndingsRequest) -> Result<EndingStory, Error> {
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.story(worker, entry)
    })
}

impl EndingsRequest {
    pub(crate) fn story(&self, worker: &Worker, entry: &Entry) -> Result<EndingStory, InputError> {
        self.with_subject(worker, entry, |subject, remarks| {
            let game = match subject {
                Subject::Game(game) if !game.moves().is_empty() => game,
                _ => return Err("it has no moves to tell of: a story takes a recorded game".into()),
            };
            let at = |turn| subject.at_turn(turn).expect("a turn of the game");
            let (first, last) = (subject.at_turn(self.turn.unwrap_or(1))?, at(game.moves().len() + 1));
            let (moves, mut odds) = (&game.moves()[first.turn() - 1..], self.work.odds(game.rules()));
            let tell = |target| odds.story(&first, moves, target).expect("a game's moves are legal");
            let (target, story) = self.aim(&first, tell, |it| it.as_ref().is_some_and(|it| it.start == 0));
            let story = story.ok_or_else(|| {
                let undrawn = last.deck_left();
                let remedy = match undrawn > Odds::MAX_UNDRAWN {
                    true => format!("the chance is worked out for at most {}", Odds::MAX_UNDRAWN),
                    false => "a larger --budget may settle its chance".into(),
                };
                format!("the record stops with {undrawn} cards undrawn, before any turn is within reach: {remedy}")
            })?;
            let Story { cases, start, end, ref turns } = story;
            let (share, names) = (|wins: i128| wins as f64 / cases as f64, subject.names());
            let told = |&Turn { turn, action, chance, error, luck }: &Turn| {
                let position = at(turn);
                let better = (error > 0).then(|| odds.best_move(&position, target)).flatten();
                let drew = action.slot().and(position.deck().first());
                StoryTurn {
                    turn,
                    player: names[position.mover().index()].clone(),
                    undrawn: position.deck_left(),
                    words: describe_move(&position, &names, action).expect("a legal move"),
                    drew: drew.map(|&card| game.rules().variant().card_name(card)),
                    chance: share(chance),
                    error: share(error),
                    luck: share(luck),
                    better: better.map(|it| in_table_words(&position, &names, it)),
                }
            };
            Ok(EndingStory {
                file: entry.origin.source.to_string(),
                line: entry.origin.line,
                max: game.rules().variant().max_score(),
                score: last.cards_played(),
                rules: game.rules().to_string(),
                view: "table",
                chance_target: target,
                first_turn: turns.first().map_or(last.turn(), |it| it.turn),
                start: share(start),
                total_error: share(turns.iter().map(|it| it.error).sum()),
                total_luck: share(turns.iter().map(|it| it.luck).sum()),
                end: share(end),
                turns: turns.iter().map(told).collect(),
                remarks,
                subject: subject.clone().into_owned(),
            })
        })
    }
}
