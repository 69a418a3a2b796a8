//! A cell of an analysis file as a request. Its settings are read as the flags of the same names.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::BoolishValueParser;
use clap::{CommandFactory, Parser};

use crate::analysis::Job;
use crate::cli::options::{BudgetArgs, RuleArgs, SeedArgs, parse_count};
use crate::cli::team;
use crate::formats::analysis_file::{Cell, Setting};
use crate::task::StudyRequest;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Settings {
    #[arg(long, value_parser = job)]
    command: Option<Job>,
    #[arg(long)]
    convention: Option<String>,
    #[arg(long)]
    against: Option<String>,
    #[arg(long, value_parser = parse_count)]
    games: Option<u64>,
    #[arg(long, value_parser = parse_count)]
    luck: Option<u64>,
    #[arg(long, value_parser = BoolishValueParser::new())]
    bound: Option<bool>,
    #[arg(long, value_parser = BoolishValueParser::new())]
    audit: Option<bool>,
    #[arg(long, value_parser = BoolishValueParser::new())]
    rank_rules: Option<bool>,
    #[arg(long, value_parser = BoolishValueParser::new())]
    causes: Option<bool>,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn job(name: &str) -> Result<Job, String> {
    let job = Job::ALL
        .into_iter()
        .find(|job| job.name().eq_ignore_ascii_case(name));
    job.ok_or_else(|| format!("the commands are {}", Job::ALL.map(Job::name).join(", ")))
}

/// The keys that a setting may have.
pub fn keys() -> Vec<String> {
    let command = Settings::command();
    command
        .get_arguments()
        .filter_map(|arg| arg.get_long().map(String::from))
        .collect()
}

fn parse(settings: &[Setting]) -> Result<Settings, clap::Error> {
    Settings::try_parse_from(
        settings
            .iter()
            .map(|it| format!("--{}={}", it.key, it.value)),
    )
}

/// The command and the request of a cell. Files that it names are looked for from `folder`.
pub fn request(cell: &Cell, folder: &Path) -> Result<(Job, StudyRequest)> {
    let mut sides = [None, None];
    for setting @ Setting { key, value, line } in &cell.settings {
        parse(std::slice::from_ref(setting)).map_err(|error| {
            let cause = std::error::Error::source(&error)
                .map_or(error.kind().to_string(), ToString::to_string);
            anyhow!("line {line}: {key} cannot be {value:.40?}: {cause}")
        })?;
        if let Some(place) = ["convention", "against"]
            .iter()
            .position(|side| side == key)
        {
            let side = team::side(value, folder).with_context(|| format!("line {line}"))?;
            ensure!(
                side.entry().is_some(),
                "line {line}: an analysis file runs no outside program"
            );
            sides[place] = Some(side);
        }
    }
    let request = || {
        let settings = parse(&cell.settings)
            .ok()
            .context("variant cannot be set together with suits or copies")?;
        let job = settings.command.context("command is not set")?;
        let named = sides
            .into_iter()
            .zip(["convention", "against"])
            .take(job.sides());
        let sides = named
            .map(|(side, key)| side.with_context(|| format!("{} needs the key {key}", job.name())));
        let deals = settings
            .games
            .with_context(|| format!("{}s is not set", job.unit()))?;
        // A setting at the top serves only the commands that have it as a flag.
        let request = StudyRequest {
            seed: settings.seed.seed,
            bound: settings.bound == Some(true),
            audit: settings.audit == Some(true),
            luck: settings.luck,
            causes: settings.causes == Some(true),
            rank_rules: settings.rank_rules == Some(true),
            rules: settings.rules.choices(),
            work: settings.budget.work(),
            ..StudyRequest::new(sides.collect::<Result<Vec<_>>>()?, deals)
        };
        anyhow::Ok((job, request))
    };
    request().with_context(|| format!("line {}", cell.line))
}
