//! Stands in for `process.rs` on systems that have no process groups to end a bot with.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::work::Hook;

pub(super) enum Process {}

impl Process {
    pub(super) fn start(_: &str) -> Result<Self> {
        bail!("outside bots need Linux, macOS or WSL")
    }

    pub(super) fn ask(&mut self, _: &[u8], _: Duration, _: &Hook) -> Result<&[u8]> {
        match *self {}
    }

    pub(super) fn dismiss(&mut self, _: &[u8]) {}

    pub(super) fn await_exit(&mut self, _: Instant) -> io::Result<Option<ExitStatus>> {
        match *self {}
    }
}
