//! The flags of the commands that work through many deals.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::analysis::Shard;
use crate::cli::inputs;
use crate::cli::log::LogArgs;
use crate::cli::options::{BudgetArgs, OutputArgs, RuleArgs, SeedArgs, ThreadArgs, parse_count};
use crate::cli::team::TeamArgs;
use crate::task::study::Rows;
use crate::task::{Side, StudyRequest};

#[derive(clap::Args)]
pub struct DealArgs {
    /// Take the deals of this file, one a line, and not random ones; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "seed", "save", "shard"])]
    pub deal_file: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// Store the run in this file as it goes, and resume it from there
    #[arg(long, value_name = "RUN", help_heading = "Long runs")]
    pub save: Option<PathBuf>,
    /// Do only the I-th of N parts of the run; `merge` joins the stored parts
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl DealArgs {
    /// These sides on `count` random deals, or on those of the file.
    pub fn request(&self, sides: Vec<Side>, count: u64) -> StudyRequest {
        StudyRequest {
            seed: self.seed.seed,
            deal_file: self.deal_file.as_deref().map(inputs::file),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            rules: self.rules.choices(),
            work: self.budget.work(),
            ..StudyRequest::new(sides, count)
        }
    }
}

/// One team and the games that it is to play.
#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    team: TeamArgs,
    /// Games to play, such as 100000, 100k or 1e5
    #[arg(id = "count", long = "games", short = 'n', value_name = "N", value_parser = parse_count, default_value = "10000")]
    games: u64,
    /// Also switch each rule off in turn, on the same deals, and rank what each is worth
    #[arg(long)]
    rank_rules: bool,
    #[command(flatten)]
    pub deals: DealArgs,
    #[command(flatten)]
    log: LogArgs,
}

impl PlayArgs {
    pub fn request(&self) -> Result<StudyRequest> {
        let request = self.deals.request(vec![self.team.side()?], self.games);
        Ok(StudyRequest {
            rank_rules: self.rank_rules,
            patience: self.team.patience.patience(),
            ..request
        })
    }

    pub fn log(&self) -> Option<&Path> {
        self.log.log.as_deref()
    }
}

#[derive(clap::Args)]
pub struct LossArgs {
    /// Count the mishaps of every game, and measure what lifting each source of them gains
    #[arg(long)]
    pub causes: bool,
    /// Split each loss into what was to be expected and the luck of the deck, over so many orders
    #[arg(long, value_name = "ORDERS", num_args = 0..=1, require_equals = true, default_missing_value = "16", value_parser = parse_count)]
    pub luck: Option<u64>,
}

#[derive(clap::Args)]
pub struct GameRows {
    /// Print a CSV or JSON row for each deal, in place of the summary
    #[arg(long, value_name = "games", value_parser = ["games", "deals"], hide_possible_values = true, ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = "games", conflicts_with = "save", help_heading = "Output")]
    rows: Option<String>,
}

impl GameRows {
    pub fn rows(&self) -> Option<Rows> {
        self.rows.as_ref().map(|_| Rows::Games)
    }
}
