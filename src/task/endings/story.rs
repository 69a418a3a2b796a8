//! The chance through a game's last turns, with each move's error and each draw's luck.

use serde::Serialize;

use super::super::input::Worker;
use super::super::request::Error;
use super::super::words::describe_move;
use super::plan::in_table_words;
use super::request::EndingsRequest;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::game::Position;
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
    /// How the record ends, as [`Ending`](crate::formats::live::Ending) displays.
    pub ending: String,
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
    #[serde(skip)]
    pub(crate) target_was_chosen: bool,
    #[serde(skip)]
    pub(crate) is_cut_by_budget: bool,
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
/// request's turn if that is later. Once cancelled, it starts at a later turn. It is an error if that
/// leaves no turn.
pub fn story(request: EndingsRequest) -> Result<EndingStory, Error> {
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.story(worker, entry)
    })
}

impl EndingsRequest {
    pub(crate) fn story(&self, worker: &Worker, entry: &Entry) -> Result<EndingStory, InputError> {
        self.with_subject(worker, entry, |subject, remarks| {
            self.tell(entry, subject, remarks)
        })
    }

    pub(in crate::task) fn tell(
        &self,
        entry: &Entry,
        subject: &Subject,
        remarks: Vec<String>,
    ) -> Result<EndingStory, String> {
        let game = match subject {
            Subject::Game(game) if !game.moves().is_empty() => game,
            _ => return Err("it has no moves: a story takes a recorded game".into()),
        };
        let at = |turn| subject.at_turn(turn).expect("a turn of the game");
        let (first, last) = (
            subject.at_turn(self.turn.unwrap_or(1))?,
            at(game.moves().len() + 1),
        );
        if first.turn() == last.turn() {
            return Err(format!("the record ends before turn {}", first.turn()));
        }
        let (mut from, mut odds) = (first.turn(), self.work.odds(game.rules()));
        let tell = |target| {
            let story = odds.story(&at(from), &game.moves()[from - 1..], target);
            let story = story.expect("a game's moves are legal")?;
            // A lower score is the highest only from where this one is proven to be lost.
            from = story.turns.first()?.turn;
            Some(story)
        };
        let is_lost = |story: &Option<Story>| story.as_ref().is_some_and(|it| it.start == 0);
        let (target, story) = self.aim(&first, tell, is_lost);
        let story = story.ok_or_else(|| out_of_reach(&last, target))?;
        let (share, names) = (
            |wins: i128| wins as f64 / story.cases as f64,
            subject.names(),
        );
        let told = |it: &Turn| {
            let position = at(it.turn);
            let better = (it.error > 0)
                .then(|| odds.best_move(&position, target))
                .flatten();
            let drew = it.action.slot().and(position.deck().first());
            StoryTurn {
                turn: it.turn,
                player: names[position.mover().index()].clone(),
                undrawn: position.deck_left(),
                words: describe_move(&position, &names, it.action).expect("a legal move"),
                drew: drew.map(|&card| game.rules().variant().card_name(card)),
                chance: share(it.chance),
                error: share(it.error),
                luck: share(it.luck),
                better: better.map(|it| in_table_words(&position, &names, it)),
            }
        };
        Ok(EndingStory {
            file: entry.origin.source.to_string(),
            line: entry.origin.line,
            max: game.rules().variant().max_score(),
            score: last.cards_played(),
            ending: game.ending().to_string(),
            rules: game.rules().to_string(),
            view: "table",
            chance_target: target,
            first_turn: from,
            start: share(story.start),
            total_error: share(story.turns.iter().map(|it| it.error).sum()),
            total_luck: share(story.turns.iter().map(|it| it.luck).sum()),
            end: share(story.end),
            turns: story.turns.iter().map(told).collect(),
            remarks,
            subject: subject.clone().into_owned(),
            target_was_chosen: self.target.is_some(),
            is_cut_by_budget: from > first.turn() && at(from - 1).deck_left() <= Odds::MAX_UNDRAWN,
        })
    }
}

fn out_of_reach(last: &Position, target: u8) -> String {
    let (undrawn, most) = (last.deck_left(), Odds::MAX_UNDRAWN);
    let cause = match undrawn > most {
        true => format!("a chance takes at most {most}"),
        false => format!("the --budget does not settle its last turn's chance of {target}"),
    };
    format!(
        "the record ends with {undrawn} cards undrawn, and {cause}; `review` names the moves that lost points"
    )
}
