//! What `improve` found.

use serde_json::{Value, json};

use super::numbers::{Figure, counted};
use super::{Document, Grid, Report};
use crate::task::words::listed;
use crate::task::{Improved, Improvement};

impl Report for Improved {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Edits to {}", self.name));
        let (edits, tried) = (
            counted(self.edits.len() as u64, "edit"),
            counted(self.trials, "trial"),
        );
        let gain = Figure::gain(self.gain).words();
        document.finding(match () {
            () if self.edits.is_empty() => format!("In {tried} no edit was sure to gain, so the file is as it was."),
            () if self.gain.low > 0.0 => format!("With {edits}, the mean score rises from {:.3} to {:.3}: {gain} points a game.", self.before.value, self.after.value),
            () => format!("With {edits}, the mean score changes by {gain} points a game, so no gain is confirmed."),
        });
        let proved = |names: &[&str]| {
            if names.is_empty() {
                "nothing".into()
            } else {
                listed(names)
            }
        };
        document
            .fact("Rules", &self.rules)
            .fact("Search", format!("{tried}, seed {}", self.seed))
            .fact(
                "Sample",
                format!(
                    "{} that the search did not use",
                    counted(self.games, "deal")
                ),
            )
            .fact("Proved before", proved(&self.proved[0]))
            .fact("Proved after", proved(&self.proved[1]));
        let mut scores = Grid::of_figures("Figure", "Value", &[]);
        for (when, mean, perfect) in [
            ("before", self.before, self.perfect[0]),
            ("after", self.after, self.perfect[1]),
        ] {
            scores.figure(format!("Mean score {when}"), Figure::points(mean), &[]);
            scores.figure(format!("Perfect games {when}"), Figure::share(perfect), &[]);
        }
        document.grid(scores);
        if !self.edits.is_empty() {
            let mut grid = Grid::new(["Gain", "95% interval", "Edit"]);
            for Improvement { edit, gain } in &self.edits {
                grid.row(Figure::gain(*gain).cells().iter().chain([edit]));
            }
            document.section("The edits, in order").grid(grid);
            document.text("Each gain is in points a game, on top of the edits above it. An edit that gains nothing was kept because it shortens the file. All were judged under these rules of play alone.");
        }
        document
    }

    fn rows(&self) -> Vec<Value> {
        let row = |it: &Improvement| {
            let [low, high] = it.gain.interval();
            json!({"convention": self.name, "edit": it.edit, "gain": it.gain.value, "gain_low": low, "gain_high": high, "before": self.before.value, "after": self.after.value})
        };
        self.edits.iter().map(row).collect()
    }
}
