//! One set of weights beside another, on the same deals.

use std::fmt;

/// The ratio of two sums, with its 95% interval by the delta method.
pub struct Ratio {
    value: f64,
    margin: f64,
}

impl Ratio {
    pub fn new(ours: &[f64], theirs: &[f64]) -> Self {
        let total: f64 = theirs.iter().sum();
        let value = ours.iter().sum::<f64>() / total;
        let residuals = ours.iter().zip(theirs).map(|(a, b)| a - value * b);
        let margin = 1.96 * residuals.map(|it| it * it).sum::<f64>().sqrt() / total;
        Self { value, margin }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.3} ± {:.3}", self.value, self.margin))
    }
}
