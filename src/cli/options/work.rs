//! The flags that say which deals to use and how hard to work on them.

use anyhow::{Context, Result};

use crate::task::{MAX_COUNT, Work};

/// More would only exhaust the system's threads.
const MAX_THREADS: i64 = 1024;

#[derive(clap::Args, Clone, Copy)]
pub struct SeedArgs {
    /// Chooses the random deals; the same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Work")]
    pub seed: u64,
}

#[derive(clap::Args, Clone, Copy)]
pub struct ThreadArgs {
    /// Threads to use; results never depend on it [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Work")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadArgs {
    /// Sizes rayon's pool. Call it once, before any parallel work.
    pub fn start(self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .context("cannot start the threads")
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct BudgetArgs {
    /// Search nodes for one position, past which the answer is a range [default: 10m; 100m for solve and review]
    #[arg(long, value_name = "NODES", value_parser = parse_count, help_heading = "Work")]
    pub budget: Option<u64>,
}

impl BudgetArgs {
    pub fn work(self) -> Work {
        Work::of(self.budget)
    }
}

/// Reads a count of at least one, such as `100000`, `100_000`, `100,000`, `100k`, `10m` or `1e7`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase().replace(['_', ','], "");
    let text = text.replace('k', "e3").replace('m', "e6");
    match text.parse::<f64>() {
        Ok(count) if count.fract() == 0.0 && (1.0..=MAX_COUNT as f64).contains(&count) => {
            Ok(count as u64)
        }
        _ => Err("expected a whole number from 1 to 1e12, such as 100000, 100k or 1e5".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in ["100000", "100_000", "100,000", "100K", "0.1m", "1e5"] {
            assert_eq!(parse_count(text), Ok(100_000), "{text}");
        }
        for text in ["0", "-1", "1.5", "", "many", "inf", "nan", "1e13"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
