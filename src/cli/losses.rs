//! The `losses` command.

use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::options::{Format, parse_count};
use super::study::{self, LossArgs, PlayArgs};
use crate::analysis::Job;
use crate::loss::Cause;
use crate::task::StudyRequest;
use crate::task::study::Rows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanahat losses mod20 --players 4 --games 100k --causes --html losses.html
  hanahat losses mod20 --show last-copy --rule discard
  hanahat losses mod20 --luck
  hanahat losses mod20 --rows losses --format csv > moves.csv")]
pub struct Args {
    #[command(flatten)]
    more: LossArgs,
    /// Also check that every clue given decodes
    #[arg(long)]
    audit: bool,
    /// Print a CSV or JSON row for each game or each losing move, in place of the summary
    #[arg(
        long,
        value_name = "KIND",
        ignore_case = true,
        conflicts_with = "save",
        help_heading = "Output"
    )]
    rows: Option<RowKind>,
    /// Print the first losing moves of a reason, or of `any`, with the table and a better line
    #[arg(long, value_name = "REASON", conflicts_with_all = ["rows", "save", "html", "log"], help_heading = "Example games")]
    show: Option<String>,
    /// Show only the moves that this rule chose
    #[arg(
        long,
        value_name = "RULE",
        requires = "show",
        help_heading = "Example games"
    )]
    rule: Option<String>,
    /// The number of moves to show
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "3", requires = "show", help_heading = "Example games")]
    examples: u64,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum RowKind {
    Games,
    #[value(alias = "moves")]
    Losses,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = StudyRequest {
        luck: args.more.luck,
        causes: args.more.causes,
        audit: args.audit,
        ..args.play.request()?
    };
    let rows = match (args.rows, &args.show) {
        (Some(RowKind::Games), _) => Some(Rows::Games),
        (Some(RowKind::Losses), _) => Some(Rows::Losses),
        (None, Some(reason)) => {
            args.rule
                .iter()
                .try_for_each(|rule| check_rule(&request, rule))?;
            Some(Rows::Examples {
                cause: cause(reason)?,
                rule: args.rule,
                most: args.examples,
                stories: args.play.deals.output.format.format == Format::Text,
            })
        }
        (None, None) => None,
    };
    study::execute(
        Job::Losses,
        request,
        &args.play.deals,
        rows,
        args.play.log(),
    )
}

fn cause(typed: &str) -> Result<Option<Cause>> {
    let name = typed.to_lowercase().replace(['_', ' '], "-");
    let read = || Cause::deserialize(StrDeserializer::<Error>::new(&name));
    let cause = (name != "any").then(read).transpose();
    cause.map_err(|error| {
        anyhow!(
            "--show: {} or `any`",
            error.to_string().replacen("variant", "reason", 1)
        )
    })
}

/// An outside bot names its own rules, so only a built-in's can be checked.
fn check_rule(request: &StudyRequest, rule: &str) -> Result<()> {
    let Some((owner, names)) = request.sides[0].rule_names() else {
        return Ok(());
    };
    let known = names.iter().any(|name| name.eq_ignore_ascii_case(rule));
    ensure!(
        known,
        "{owner} has no rule {rule:?}: the rules are {}",
        names.join(", ")
    );
    Ok(())
}
