//! The flags that say how to read deals, games and positions.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::inputs;
use super::options::{BudgetArgs, Destination, Format, OutputArgs, RuleArgs, SeedArgs, ThreadArgs};
use super::outputs::Outputs;
use crate::formats::text::read_to_string;
use crate::task::Input;

/// Three times the size of the site's own list.
const MAX_LIST: u64 = 4 << 20;

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    pub rules: RuleArgs,
    /// hanab.live's list of variants, for games whose variant id is newer than August 2026
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    variant_list: Option<PathBuf>,
}

/// The flags of a command that reports on each game of its input.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub source: SourceArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl ReportArgs {
    /// Where the report on these arguments goes.
    pub fn claim(&self, arguments: &[PathBuf]) -> Result<Destination> {
        let inputs = arguments.iter().chain(&self.source.variant_list).cloned();
        self.output.claim(&mut Outputs::apart_from(inputs))
    }
}

impl SourceArgs {
    /// What the arguments hold, with the site's variants by id.
    pub fn input(&self, arguments: &[PathBuf], format: Format) -> Result<Input> {
        let input = inputs::arguments(arguments, format == Format::Json);
        let Some(path) = &self.variant_list else {
            return Ok(input);
        };
        let list = read_to_string(path, MAX_LIST)?;
        (input.with_variant_list(&list)).with_context(|| path.display().to_string())
    }
}
