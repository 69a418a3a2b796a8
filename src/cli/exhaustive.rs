//! `bound --exhaustive`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::HumanDuration;

use super::options::{note, progress_bar};
use super::study::DealArgs;
use crate::analysis::Exhaustive;
use crate::game::{Options, Variant};
use crate::report::exhaustive::Census;
use crate::report::numbers::count;

pub fn run(args: &DealArgs) -> Result<ExitCode> {
    let rules = (args.rules).rules(Variant::standard(), 4, Options::default())?;
    let exhaustive = Exhaustive::new(&rules).map_err(|error| {
        anyhow!(
            "{error}. Sample it with --deals N, or name a smaller deck with --suits and --copies"
        )
    })?;
    args.threads.start()?;
    note(format_args!(
        "counting {} deals: roughly {} of work for one core",
        count(exhaustive.deals()),
        HumanDuration(Duration::from_secs_f64(exhaustive.seconds().ceil())),
    ));
    let bar = progress_bar(exhaustive.deals(), "deals");
    let histogram = exhaustive.histogram(|deals| bar.inc(deals));
    drop(bar);
    args.output.emit(&Census { rules, histogram })?;
    Ok(ExitCode::SUCCESS)
}
