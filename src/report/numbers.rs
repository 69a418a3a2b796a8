//! Figures as people read them.

use std::fmt;

use super::{Bar, Grid, Tone};
use crate::analysis::Estimate;
pub(crate) use crate::task::words::{count, counted};

pub(crate) const INTERVAL: &str = "95% interval";

/// A share as a percentage, with the digits needed to tell it from none and from all.
pub(crate) fn percent(share: f64) -> String {
    let margin = 100.0 * share.min(1.0 - share);
    let digits = if margin > 0.0 {
        (1.0 - margin.log10().floor()).clamp(2.0, 12.0)
    } else {
        0.0
    };
    format!("{:.*}%", digits as usize, 100.0 * share)
}

/// The words before a figure that the solver's budget may have left too low.
pub(crate) fn at_least(is_open: bool) -> &'static str {
    if is_open { "at least " } else { "" }
}

/// A score that the solver may have left open.
pub(crate) fn range<T: fmt::Display + Ord>(best: T, upper: T) -> String {
    match best < upper {
        true => format!("{best} to {upper}"),
        false => best.to_string(),
    }
}

/// A sampled figure as text: the value, and its interval to as many digits.
pub(crate) struct Figure {
    pub(crate) value: String,
    pub(crate) interval: String,
    /// The most that it may be, where the solver left deals open. `value` is then the least.
    most: Option<String>,
    /// The numbers, in the unit that the text shows.
    shown: Estimate,
}

impl Figure {
    /// A number of points.
    pub(crate) fn points(estimate: Estimate) -> Self {
        Self::new(estimate, 1.0, 3, false, "")
    }

    /// A difference in points, with its sign.
    pub(crate) fn gain(estimate: Estimate) -> Self {
        Self::new(estimate, 1.0, 3, true, "")
    }

    /// A share, as a percentage.
    pub(crate) fn share(estimate: Estimate) -> Self {
        Self::new(estimate, 100.0, 2, false, "%")
    }

    /// A difference in shares, in percentage points.
    pub(crate) fn share_gain(estimate: Estimate) -> Self {
        Self::new(estimate, 100.0, 2, true, "%")
    }

    /// Shows at least `least` decimals, and enough for the first digit of the margin.
    fn new(estimate: Estimate, scale: f64, least: usize, signed: bool, unit: &str) -> Self {
        let margin = scale * (estimate.high - estimate.low) / 2.0;
        let digits = if margin > 0.0 {
            (-margin.log10().floor() as usize).clamp(least, 9)
        } else {
            least
        };
        // A figure just short of a whole number, such as the maximum, must not round to it.
        let gap = (scale * estimate.value).ceil() - scale * estimate.value;
        let hidden = gap > 1e-9 && gap <= 0.5001 * 0.1f64.powi(digits as i32);
        let digits = if hidden {
            -gap.log10().floor() as usize
        } else {
            digits
        };
        let text = |number: f64| {
            let sign = if signed && number > 0.0 { "+" } else { "" };
            // Adding zero turns a negative zero into the plain one.
            format!("{sign}{:.digits$}{unit}", scale * number + 0.0)
        };
        Self {
            value: text(estimate.value),
            interval: match estimate.interval().map(f64::is_finite) {
                [true, true] => format!("{} to {}", text(estimate.low), text(estimate.high)),
                // One game shows no spread.
                _ => "-".into(),
            },
            most: None,
            shown: estimate.times(scale),
        }
    }

    /// The same as the least of a range, if what the solver left open could make it `most`.
    pub(crate) fn up_to(self, most: Self) -> Self {
        let most = (most.shown.value > self.shown.value).then_some(most.value);
        Self { most, ..self }
    }

    /// The value or its range, in a sentence.
    pub(crate) fn words(&self) -> String {
        match &self.most {
            Some(most) => format!("at least {} (up to {most})", self.value),
            None => self.value.clone(),
        }
    }

    /// The value or its range, in a table or a chart.
    pub(crate) fn cell(&self) -> String {
        match &self.most {
            Some(most) => format!("{} to {most}", self.value),
            None => self.value.clone(),
        }
    }

    /// The two cells of a table.
    pub(crate) fn cells(self) -> [String; 2] {
        [self.cell(), self.interval]
    }

    /// A bar from zero with its whisker.
    pub(crate) fn bar(&self, label: impl Into<String>, tone: Tone) -> Bar {
        Bar {
            interval: Some(self.shown.interval()),
            ..Bar::new(label, self.shown.value, self.cell(), tone)
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.cell(), self.interval)
    }
}

impl Grid {
    /// A table whose rows each have a label, a figure with its interval, and any more cells.
    pub(crate) fn of_figures(label: &str, figure: &str, more: &[&str]) -> Self {
        Self::new([label, figure, INTERVAL].iter().chain(more))
    }

    pub(crate) fn figure(&mut self, label: impl ToString, figure: Figure, more: &[String]) {
        self.row([&[label.to_string()], &figure.cells()[..], more].concat());
    }
}
