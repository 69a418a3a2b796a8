//! Keeps a run's file up to date.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::analysis::Run;
use crate::cli::atomic::write_atomically;
use crate::cli::options::note;
use crate::formats::stored_run;
use crate::report::numbers::counted;

/// The pause between saves grows with the run's age, so little is at risk and little spent.
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(10)];

pub fn read_run(path: &Path) -> Result<Run> {
    let (mut bytes, name) = (Vec::new(), || path.display().to_string());
    let limit = stored_run::LIMIT as u64;
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.with_context(name)?;
    stored_run::decode(&bytes).with_context(name)
}

pub struct Saver<'a> {
    path: &'a Path,
    started: Instant,
    due: Instant,
}

impl<'a> Saver<'a> {
    /// Replaces a new run with the stored one, or else stores it, so that a bad path shows at once.
    pub fn resume(path: &'a Path, run: &mut Run) -> Result<Self> {
        // An empty file, as `mktemp` makes, holds nothing to lose.
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let (stored, name) = (read_run(path)?, path.display());
            if let Some(difference) = stored_run::difference(&stored.plan, &run.plan) {
                bail!(
                    "{name} holds another run, which differs in {difference}; remove it or save elsewhere"
                );
            }
            ensure!(
                stored.shard == run.shard,
                "{name} holds shard {}, not {}",
                stored.shard,
                run.shard
            );
            note(format_args!(
                "resuming from {name}, with {} done",
                counted(stored.tally.deals, run.plan.job.unit())
            ));
            (run.finished, run.tally) = (stored.finished, stored.tally);
        } else {
            write_atomically(path, &stored_run::encode(run))?;
        }
        let started = Instant::now();
        Ok(Self {
            path,
            started,
            due: started + PAUSES[0],
        })
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub fn save(&mut self, run: &Run) -> Result<()> {
        write_atomically(self.path, &stored_run::encode(run))?;
        self.due = Instant::now() + (self.started.elapsed() / 4).clamp(PAUSES[0], PAUSES[1]);
        Ok(())
    }
}
