//! `bound --exhaustive`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;

use super::options::{note, with_bar};
use super::study::DealArgs;
use crate::report::numbers::count;
use crate::task::ExhaustiveRequest;

pub fn run(args: &DealArgs) -> Result<ExitCode> {
    args.threads.start()?;
    let request = ExhaustiveRequest {
        rules: args.rules.choices(),
        work: with_bar(args.budget.work()),
    };
    let counted = request.run(|deals, seconds| {
        note(format_args!(
            "counting {} deals: roughly {} of work for one core",
            count(deals),
            HumanDuration(Duration::from_secs_f64(seconds.ceil())),
        ));
    });
    args.output.emit(&counted?)?;
    Ok(ExitCode::SUCCESS)
}
