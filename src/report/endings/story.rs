//! A game's ending, turn by turn.

use serde_json::{Value, json};

use super::super::numbers::percent;
use super::super::rows::row_each;
use super::super::{Chart, Document, Grid, Report, Tone};
use super::parts;
use crate::formats::input::Subject;
use crate::formats::live::Ending;
use crate::task::{EndingStory, StoryTurn};

const METHOD: &str = "A move's error is the chance that it gave up, beside the best move with every hand in \
    view; its player may not have been able to tell. A draw's luck is the chance that it then added or took.";

const HIDDEN_DECK: &str = "These chances are over every order of the undrawn cards. Lost points are charged \
    on the real order, so a chance can outlast the turn that lost the maximum.";

/// A change in a chance, or nothing if there is none.
fn change(share: f64) -> String {
    match share {
        0.0 => String::new(),
        ..0.0 => format!("-{}", percent(-share)),
        _ => format!("+{}", percent(share)),
    }
}

/// A change in a chance, in a sentence. A sum of them may pass 100.
fn points(share: f64) -> String {
    let number = if share < 1.0 {
        percent(share).replace('%', "")
    } else {
        format!("{:.0}", 100.0 * share)
    };
    format!("{number} percentage points")
}

impl EndingStory {
    fn findings(&self, document: &mut Document) {
        let (target, first) = (self.chance_target, self.first_turn);
        if target < self.max && !self.target_was_chosen {
            document.finding(format_args!(
                "No score above {target} had any chance left by turn {first}."
            ));
        }
        document.finding(format_args!(
            "At turn {first} the chance of {target} was {}.",
            percent(self.start)
        ));
        let errors = match self.total_error {
            0.0 => "From there no move gave up any of it".into(),
            errors => format!("From there errors gave up {}", points(errors)),
        };
        let luck = match self.total_luck {
            0.0 => "the draws came out even".into(),
            ..0.0 => format!("bad luck took {}", points(-self.total_luck)),
            luck => format!("good luck added {}", points(luck)),
        };
        if self.start > 0.0 {
            document.finding(format_args!("{errors}, and {luck}."));
        }
        let worst = self
            .turns
            .iter()
            .rev()
            .max_by(|a, b| a.error.total_cmp(&b.error));
        if let Some(it) = worst.filter(|it| it.error > 0.0) {
            let (error, turn, words) = (points(it.error), it.turn, &it.words);
            document.finding(format_args!(
                "The largest error, of {error}, is on turn {turn}: {words}."
            ));
        }
    }

    /// The part of a review, which has already said how the game ended. `page` is what the address of
    /// a turn starts with, if they go on one.
    pub(crate) fn within_review(&self, page: Option<&str>) -> Document {
        let mut document = Document::new("The ending");
        self.findings(&mut document);
        if self
            .turns
            .iter()
            .any(|it| it.error != 0.0 || it.luck != 0.0)
        {
            document.text(HIDDEN_DECK);
            self.add_turns(&mut document, page);
        }
        document
    }

    fn add_turns(&self, document: &mut Document, page: Option<&str>) {
        let mut grid = Grid::new([
            "Turn", "Chance", "Error", "Luck", "Move", "Draws", "Deck", "Better",
        ]);
        let live = self.turns.iter().take_while(|it| it.chance > 0.0).count();
        let turns = &self.turns[..live.max(1)];
        for it in turns {
            let [drew, better] = [&it.drew, &it.better].map(|it| it.clone().unwrap_or_default());
            let (turn, deck) = (it.turn.to_string(), it.undrawn.to_string());
            grid.linked_row(
                page.map(|start| format!("{start}turn-{turn}")),
                [
                    turn,
                    percent(it.chance),
                    change(-it.error),
                    change(it.luck),
                    it.words.clone(),
                    drew,
                    deck,
                    better,
                ],
            );
        }
        let each =
            |share: fn(&StoryTurn) -> f64| turns.iter().map(|it| 100.0 * share(it)).collect();
        let series = [
            ("Chance", Tone::Plain, each(|it| it.chance)),
            ("Error", Tone::Bad, each(|it| it.error)),
        ];
        let title = format!("Chance of {} before each turn", self.chance_target);
        if turns.len() > 1 {
            document.chart(Chart::columns(title, "Turn", self.first_turn, "%", &series));
        }
        document.grid(grid);
        if turns.len() < self.turns.len() {
            document.text(format_args!(
                "After that {} was out of reach.",
                self.chance_target
            ));
        }
        document.text(METHOD);
    }

    fn result(&self, document: &mut Document) {
        let score = self.score;
        let Subject::Game(game) = &self.subject else {
            return;
        };
        let (last, left) = (game.moves().len(), percent(self.end));
        document.finding(match game.ending() {
            Ending::Strikeout => format!("The team struck out on turn {last}, with {score} on the stacks."),
            Ending::Stopped(_) | Ending::Unfinished => format!(
                "The game was cut short after turn {last}, with {score} on the stacks and a chance of {left} left."
            ),
            _ => format!("The team scored {score}."),
        });
    }
}

impl Report for EndingStory {
    fn document(&self) -> Document {
        let mut document = Document::new(format_args!(
            "{}, the ending",
            parts::source(&self.file, self.line)
        ));
        self.findings(&mut document);
        self.result(&mut document);
        let earlier = match self.is_cut_by_budget {
            true => {
                "a larger --budget may settle more, and `review` names the moves that lost points"
            }
            false => "`review` names the moves that lost points",
        };
        document
            .fact("View", parts::TABLE_VIEW)
            .fact("Rules", &self.rules);
        if self.first_turn > 1 {
            document.fact("Earlier turns", format_args!("are not weighed: {earlier}"));
        }
        self.add_turns(&mut document, None);
        document
    }

    fn page(&self) -> Document {
        parts::as_page(self.document(), &self.subject, "the ending")
    }

    fn rows(&self) -> Vec<Value> {
        row_each(json!(self), "turns")
    }
}
