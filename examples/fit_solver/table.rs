//! A set of weights as a list of numbers, and as source.

use hanahat::solver::fit::{Evaluation, Order};

const SOURCE: &str = include_str!("../../src/solver/weights.rs");

pub trait Table: Copy {
    const NAME: &str;
    const COMMITTED: Self;

    fn entries(&mut self) -> Vec<(&'static str, &mut i32)>;

    /// Takes only the names from the committed table.
    fn of(weights: &[f64]) -> Self {
        let mut table = Self::COMMITTED;
        for (index, (_, entry)) in table.entries().into_iter().enumerate() {
            *entry = weights[index].round() as i32;
        }
        table
    }

    /// A fitting size of change for each weight. One that multiplies a large count moves by less.
    fn units() -> Vec<f64> {
        let unit = |(name, _): (&str, _)| {
            let is_count = name.contains("_per_") || name.starts_with("detour");
            if is_count { 0.25 } else { 1.0 }
        };
        let mut table = Self::COMMITTED;
        table.entries().into_iter().map(unit).collect()
    }

    /// The table of `weights.rs`, with these numbers.
    fn source(mut self) -> String {
        let is_own = |table: &&str| table.contains(&format!(" {} {{", Self::NAME));
        let table = SOURCE.split("\nweights! {").find(is_own);
        let mut text = format!("weights! {{{}", table.expect("it is in the source"));
        for (name, value) in self.entries() {
            let label = format!(" {name}: ");
            let start = text.rfind(&label).expect("it is in the table") + label.len();
            let end = start + text[start..].find(',').expect("a comma ends it");
            text.replace_range(start..end, &value.to_string());
        }
        text
    }
}

impl Table for Order {
    const NAME: &str = "Order";
    const COMMITTED: Self = Self::FITTED;

    fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
        self.entries()
    }
}

impl Table for Evaluation {
    const NAME: &str = "Evaluation";
    const COMMITTED: Self = Self::FITTED;

    fn entries(&mut self) -> Vec<(&'static str, &mut i32)> {
        self.entries()
    }
}
