//! A game's ending, turn by turn.

use serde_json::{Value, json};

use super::super::numbers::percent;
use super::super::rows::row_each;
use super::super::{Chart, Document, Grid, Report, Tone};
use super::parts;
use crate::task::{EndingStory, StoryTurn};

const METHOD: &str = "A move's error is the chance that it gave up, beside the best move with every hand in \
    view; its player may not have been able to tell. A draw's luck is the chance that it then added or took.";

/// A change in a chance, or nothing if there is none.
fn change(share: f64) -> String {
    match share {
        0.0 => String::new(),
        ..0.0 => format!("-{}", percent(-share)),
        _ => format!("+{}", percent(share)),
    }
}

impl EndingStory {
    fn findings(&self, document: &mut Document) {
        let Self {
            chance_target: target,
            first_turn,
            score,
            max,
            ..
        } = *self;
        if target < max {
            document.finding(format_args!("The chances are of {target}, out of {max}."));
        }
        document.finding(format_args!(
            "At turn {first_turn} the chance of {target} was {}.",
            percent(self.start)
        ));
        let errors = match self.total_error {
            0.0 => "No move gave up any of it".into(),
            errors => format!("Errors gave up {}", percent(errors)),
        };
        let luck = match self.total_luck {
            0.0 => "the draws came out even".into(),
            ..0.0 => format!("bad luck took {}", percent(-self.total_luck)),
            luck => format!("good luck added {}", percent(luck)),
        };
        document.finding(format_args!("{errors}, and {luck}."));
        document.finding(match self.end {
            _ if score >= target && self.end == 1.0 => format!("The team reached {target}."),
            0.0 => format!("The team missed it, with {score} on the stacks."),
            end => format!("The record stops with a chance of {} left.", percent(end)),
        });
        let worst = self
            .turns
            .iter()
            .rev()
            .max_by(|a, b| a.error.total_cmp(&b.error));
        if let Some(StoryTurn {
            turn, words, error, ..
        }) = worst.filter(|it| it.error > 0.0)
        {
            document.finding(format_args!(
                "The largest error, of {}, is on turn {turn}: {words}.",
                percent(*error)
            ));
        }
    }
}

impl Report for EndingStory {
    fn document(&self) -> Document {
        let mut document = Document::new(format_args!(
            "{}, the ending",
            parts::source(&self.file, self.line)
        ));
        self.findings(&mut document);
        document
            .fact("View", parts::TABLE_VIEW)
            .fact("Rules", &self.rules);
        let mut grid = Grid::new([
            "Turn", "Deck", "Chance", "Move", "Error", "Draws", "Luck", "Better",
        ]);
        // Once the target is out of reach, no turn has more to say.
        let turns = self.turns.iter().take_while(|it| it.chance > 0.0);
        for it in turns.clone() {
            let [drew, better] = [&it.drew, &it.better].map(|it| it.clone().unwrap_or_default());
            let (turn, deck) = (it.turn.to_string(), it.undrawn.to_string());
            grid.row([
                turn,
                deck,
                percent(it.chance),
                it.words.clone(),
                change(-it.error),
                drew,
                change(it.luck),
                better,
            ]);
        }
        let chances = turns
            .map(|it| it.chance)
            .chain([self.end])
            .map(|it| 100.0 * it);
        let (title, series) = (
            format!("Chance of {} before each turn", self.chance_target),
            [("Chance", Tone::Plain, chances.collect())],
        );
        document
            .chart(Chart::columns(title, "Turn", self.first_turn, "%", &series))
            .grid(grid)
            .text(METHOD);
        document
    }

    fn page(&self) -> Document {
        parts::as_page(self.document(), &self.subject, "the ending")
    }

    fn rows(&self) -> Vec<Value> {
        row_each(json!(self), "turns")
    }
}
