//! The best scores of every deal of a small deck.

use serde_json::{Value, json};

use super::numbers::{count, counted, percent};
use super::{Chart, Document, Grid, Report, Tone};
use crate::task::DealCount;

impl Report for DealCount {
    fn document(&self) -> Document {
        let (max, mut document) = (self.max(), Document::new("The best score of every deal"));
        document.fact("Rules", &self.rules);
        if self.missing() == 0 {
            document.finding(format_args!(
                "With every card known, {} of the {} ({}) allow the maximum of {max}, and the mean best score is {:.6}. Nothing is sampled, and every score is proven.",
                count(self.histogram[max]),
                counted(self.deals(), "deal"),
                percent(self.share(max)),
                self.mean(),
            ));
        } else {
            document.finding(format_args!(
                "Only {} of the {} were counted, and they are no fair sample. With every card known, at least {} and at most {} of all allow the maximum of {max}.",
                count(self.deals()),
                counted(self.all_deals, "deal"),
                count(self.histogram[max]),
                count(self.histogram[max] + self.missing()),
            ));
        }
        if self.deals() == 0 {
            return document;
        }
        let lowest = self.scores().next().unwrap_or(max);
        let shares = (lowest..=max).map(|score| 100.0 * self.share(score));
        let series = [("best score", Tone::Plain, shares.collect())];
        document.chart(Chart::scores("score", lowest, &series));
        let mut grid = Grid::new(["Score", "Deals", "Share"]);
        for score in self.scores().rev() {
            let (deals, share) = (count(self.histogram[score]), percent(self.share(score)));
            grid.row([score.to_string(), deals, share]);
        }
        document.grid(grid);
        document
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
