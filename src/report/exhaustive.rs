//! The best scores of every deal of a small deck.

use serde_json::{Map, Value, json};

use super::numbers::{count, counted, percent};
use super::{Chart, Document, Grid, Report, Tone};
use crate::game::Rules;

pub(crate) struct Census {
    pub(crate) rules: Rules,
    /// The deals with each best score, from 0 to the maximum.
    pub(crate) histogram: Vec<u64>,
}

impl Census {
    fn max(&self) -> usize {
        self.histogram.len() - 1
    }

    fn deals(&self) -> u64 {
        self.histogram.iter().sum()
    }

    fn share(&self, score: usize) -> f64 {
        self.histogram[score] as f64 / self.deals() as f64
    }

    /// The scores that occur, lowest first.
    fn scores(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=self.max()).filter(|&score| self.histogram[score] > 0)
    }

    fn mean(&self) -> f64 {
        let points = |score| score as u128 * u128::from(self.histogram[score]);
        self.scores().map(points).sum::<u128>() as f64 / self.deals() as f64
    }
}

impl Report for Census {
    fn document(&self) -> Document {
        let (max, mut document) = (self.max(), Document::new("The best score of every deal"));
        document.finding(format_args!(
            "With every card known, {} of the {} ({}) allow the maximum of {max}, and the mean best score is {:.6}. Nothing is sampled, and every score is proven.",
            count(self.histogram[max]),
            counted(self.deals(), "deal"),
            percent(self.share(max)),
            self.mean(),
        ));
        document.fact("Rules", &self.rules);
        let lowest = self.scores().next().unwrap_or(max);
        let shares = (lowest..=max).map(|score| 100.0 * self.share(score));
        let series = [("best score", Tone::Plain, shares.collect())];
        let title = "Share of deals at each score";
        document.chart(Chart::columns(title, "score", lowest, "%", &series));
        let mut grid = Grid::new(["Score", "Deals", "Share"]);
        for score in self.scores().rev() {
            let (deals, share) = (count(self.histogram[score]), percent(self.share(score)));
            grid.row([score.to_string(), deals, share]);
        }
        document.grid(grid);
        document
    }

    fn json(&self) -> Value {
        let entry = |score: usize| (score.to_string(), self.histogram[score].into());
        json!({
            "deals": self.deals(),
            "max": self.max(),
            "mean_best": self.mean(),
            "winnable": self.share(self.max()),
            "unresolved": 0,
            "histogram": self.scores().map(entry).collect::<Map<_, _>>(),
            "exhaustive": true,
            "players": self.rules.players(),
            "variant": self.rules.variant().name(),
            "rules": self.rules.to_string(),
        })
    }

    fn rows(&self) -> Vec<Value> {
        let row = |score| {
            json!({
                "score": score,
                "deals": self.histogram[score],
                "share": self.share(score),
                "rules": self.rules.to_string(),
            })
        };
        self.scores().map(row).collect()
    }
}
