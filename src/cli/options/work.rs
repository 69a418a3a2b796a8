//! The flags that say which deals to use and how hard to work on them.

use anyhow::{Context, Result};

use crate::task::{Work, parse_count};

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
