//! Sampled figures with their 95% intervals, from integer sums.

use serde::{Deserialize, Serialize};
use statrs::distribution::{Beta, ContinuousCDF, StudentsT};

/// The chance left outside each end of an interval.
const TAIL: f64 = 0.025;

/// A figure and its 95% interval. With no deals behind it, all three are NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure in the sample.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A share with its Clopper-Pearson interval.
    pub(crate) fn share(hits: u64, trials: u64) -> Self {
        let (hits, misses) = (hits as f64, trials.saturating_sub(hits) as f64);
        let value = hits / (hits + misses);
        // statrs's inverse never ends for rare events, and its `cdf` is wrong near the mean of a
        // huge sample, so bisect each side apart.
        let limit = |a: f64, b: f64, chance: f64, mut low: f64, mut high: f64| {
            let Ok(beta) = Beta::new(a, b) else {
                return value;
            };
            for _ in 0..64 {
                let middle = low.midpoint(high);
                *if beta.cdf(middle) < chance {
                    &mut low
                } else {
                    &mut high
                } = middle;
            }
            low
        };
        Self {
            value,
            low: limit(hits, misses + 1.0, TAIL, 0.0, value),
            high: limit(hits + 1.0, misses, 1.0 - TAIL, value, 1.0),
        }
    }

    /// The two ends.
    pub fn interval(self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// The interval cut to what is possible.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self {
            low: self.low.clamp(least, most),
            high: self.high.clamp(least, most),
            ..self
        }
    }

    pub(crate) fn times(self, scale: f64) -> Self {
        Self {
            value: self.value * scale,
            low: self.low * scale,
            high: self.high * scale,
        }
    }

    /// The figure taken from a constant.
    pub(crate) fn taken_from(self, total: f64) -> Self {
        Self {
            value: total - self.value,
            low: total - self.high,
            high: total - self.low,
        }
    }
}

/// The sums that give a mean and its spread. A zero need not be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub(crate) sum: i64,
    pub(crate) squares: u64,
}

impl Moments {
    #[inline]
    pub(crate) fn add(&mut self, value: i64, times: u64) {
        self.sum += value * times as i64;
        self.squares += (value * value) as u64 * times;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// The mean of `count` values, with Student's interval.
    ///
    /// That alone has no width when every value is the same, and too little when few differ. So it
    /// is joined, in quadrature, by the most that one-point events never seen could be worth.
    pub(crate) fn mean(self, count: u64) -> Estimate {
        self.mean_of_steps(count, 1.0)
    }

    /// As [`Self::mean`], for values that were added as so many `steps` to the point.
    pub(crate) fn mean_of_steps(self, count: u64, steps: f64) -> Estimate {
        let size = count as f64;
        let value = self.sum as f64 / steps / size;
        let scatter = i128::from(self.squares) * i128::from(count) - i128::from(self.sum).pow(2);
        // Beyond this many degrees of freedom the quantile moves only in its fifth digit.
        let half = match StudentsT::new(0.0, 1.0, (size - 1.0).min(10_000.0)) {
            Ok(student) => {
                let error = (scatter as f64 / (size - 1.0)).sqrt() / steps / size;
                (student.inverse_cdf(1.0 - TAIL) * error).hypot(TAIL.ln() / size)
            }
            Err(_) => f64::INFINITY,
        };
        Estimate {
            value,
            low: value - half,
            high: value + half,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Shuffler;

    fn close(found: f64, expected: f64) -> bool {
        (found - expected).abs() <= 2e-3 * expected.abs()
    }

    #[test]
    fn shares_match_the_closed_forms_and_tables() {
        for trials in [1, 10, 10_000_000, 1_000_000_000] {
            let none = Estimate::share(0, trials);
            assert_eq!(none.low, 0.0);
            assert!(
                close(none.high, -(TAIL.ln() / trials as f64).exp_m1()),
                "{none:?}"
            );
            assert_eq!(Estimate::share(trials, trials).high, 1.0);
        }
        let half = Estimate::share(5, 10);
        assert!(close(half.low, 0.1871) && close(half.high, 0.8129));
        // The Poisson limits for three events.
        let rare = Estimate::share(3, 10_000_000);
        assert!(close(rare.low, 0.6187e-7) && close(rare.high, 8.767e-7));
    }

    #[test]
    fn huge_samples_agree_with_the_normal_interval() {
        for trials in [1_000_000, 100_000_000, 1_000_000_000_000] {
            let share = Estimate::share(trials / 4, trials);
            let half = 1.96 * (0.1875 / trials as f64).sqrt();
            assert!(
                close(share.high - 0.25, half) && close(0.25 - share.low, half),
                "{share:?}"
            );
        }
    }

    #[test]
    fn means_cover_the_truth_for_common_and_rare_events() {
        let mut random = Shuffler::new(1, 99, 0);
        for (odds, count) in [(2, 200), (100, 200), (1000, 200)] {
            let covers = |_: &usize| {
                let mut moments = Moments::default();
                (0..count).for_each(|_| moments.add((random.below(odds) == 0).into(), 1));
                let mean = moments.mean(count);
                (mean.low..=mean.high).contains(&(1.0 / f64::from(odds)))
            };
            let covered = (0..2000).filter(covers).count();
            assert!(covered >= 1870, "1 in {odds}: {covered}");
            assert!(odds > 2 || covered <= 1960, "too wide: {covered}");
        }
    }
}
