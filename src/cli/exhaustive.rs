//! `bound --exhaustive`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::HumanDuration;

use super::options::{note, with_bar};
use super::outputs::{Kind, Outputs};
use super::saver::{Saver, interrupted};
use super::stop;
use super::study::DealArgs;
use crate::formats::stored_run::{encode_count, resume_count};
use crate::report::numbers::{count, counted};
use crate::task::ExhaustiveRequest;

pub fn run(args: &DealArgs) -> Result<ExitCode> {
    let mut outputs = Outputs::apart_from([]);
    let mut output = args.output.claim(&mut outputs)?;
    args.threads.start()?;
    let request = ExhaustiveRequest {
        rules: args.rules.choices(),
        work: with_bar(stop::watch(args.budget.work())),
    };
    let (mut done, deals, seconds) = request.start()?;
    let mut saver = None;
    if let Some(path) = &args.save {
        let file = outputs.claim(path, Kind::COUNT)?;
        let (opened, stored) = Saver::open(file, &encode_count(&done))?;
        if let Some(stored) = stored {
            let name = path.display();
            resume_count(&stored, &mut done).with_context(|| name.to_string())?;
            let done = counted(done.deals(), "deal");
            note(format_args!("resuming from {name}, with {done} done"));
        }
        saver = Some(opened);
    }
    if let left @ 1.. = deals.saturating_sub(done.deals()) {
        let seconds = seconds * left as f64 / deals as f64;
        note(format_args!(
            "counting {} deals: roughly {} of work for one core",
            count(left),
            HumanDuration(Duration::from_secs_f64(seconds.ceil())),
        ));
    }
    let result = request.go_on(&mut done, |done| {
        let due = saver.as_mut().filter(|saver| saver.is_due());
        // The count goes on, since a later save may succeed and the result is wanted anyway.
        if let Some(Err(error)) = due.map(|saver| saver.save(&encode_count(done))) {
            note(format_args!("warning: {error:#}"));
        }
    })?;
    // With it goes the bar.
    drop(request);
    let saved = saver.map_or(Ok(()), |mut saver| saver.save(&encode_count(&done)));
    saved.and(output.emit(&result))?;
    Ok(match stop::is_asked() {
        true => interrupted(args.save.is_some()),
        false => ExitCode::SUCCESS,
    })
}
