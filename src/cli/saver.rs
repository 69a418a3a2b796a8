//! Keeps the file of `--save` up to date, and to one process.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::options::note;
use super::outputs::Output;
use super::stop::INTERRUPTED;
use crate::formats::stored_run;

/// The pause between saves grows with the work's age, so little is at risk and little spent.
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(10)];

pub struct Saver {
    file: Output,
    started: Instant,
    due: Instant,
}

impl Saver {
    /// Takes the file, and gives what was stored in it. Failing that it stores `fresh`, so that a
    /// bad path shows at once.
    pub fn open(mut file: Output, fresh: &[u8]) -> Result<(Self, Option<Vec<u8>>)> {
        let stored = Some(file.hold(stored_run::LIMIT as u64)?).filter(|it| !it.is_empty());
        if stored.is_none() {
            file.write(fresh)?;
        }
        let started = Instant::now();
        let due = started + PAUSES[0];
        Ok((Self { file, started, due }, stored))
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        let saved = self.file.write(bytes);
        self.due = Instant::now() + (self.started.elapsed() / 4).clamp(PAUSES[0], PAUSES[1]);
        saved
    }
}

/// Says how to go on after an interruption.
pub fn interrupted(saved: bool) -> std::process::ExitCode {
    note(if saved {
        "interrupted: the same command resumes the run"
    } else {
        "interrupted: a run that is started with --save can be resumed"
    });
    INTERRUPTED.into()
}
