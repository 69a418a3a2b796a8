//! A bot's process: lines in and out within a time limit, and nothing left behind.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::protocol::{Lapse, MAX_LINE};
use crate::formats::text::excerpt;
use crate::work::Hook;

/// How long a bot may take to exit once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// How often the wait for a move asks whether it is cancelled.
const TICK: Duration = Duration::from_millis(50);

pub(super) struct Process {
    bot: Child,
    /// Leads the bot's process group, and kills all of it when its own input closes. That happens
    /// however hanahat ends, even by SIGKILL.
    guard: Child,
    line: Vec<u8>,
}

impl Process {
    /// Runs a shell command. Its standard error stays ours.
    pub(super) fn start(command: &str) -> Result<Self> {
        let shell = |script: &str, group| {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", script]).process_group(group);
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        let mut guard = shell("trap '' HUP INT TERM; read -r _; kill -s KILL 0", 0)?;
        let bot = shell(command, guard.id().cast_signed()).inspect_err(|_| _ = guard.wait())?;
        let process = Self {
            bot,
            guard,
            line: Vec::new(),
        };
        if let Some(input) = &process.bot.stdin {
            rustix::io::ioctl_fionbio(input, true)?;
        }
        Ok(process)
    }

    /// Sends messages and returns the one line that answers them, unless `hook` cancels the wait.
    pub(super) fn ask(
        &mut self,
        mut messages: &[u8],
        timeout: Duration,
        hook: &Hook,
    ) -> Result<&[u8]> {
        let started = Instant::now();
        self.line.clear();
        loop {
            let (Some(input), Some(output)) = (&mut self.bot.stdin, &mut self.bot.stdout) else {
                bail!("was already told to exit");
            };
            ensure!(!hook.is_cancelled(), "was interrupted");
            let left = timeout.saturating_sub(started.elapsed());
            let mut pipes = [
                PollFd::new(output, PollFlags::IN),
                PollFd::new(input, PollFlags::OUT),
            ];
            let watched = if messages.is_empty() { 1 } else { 2 };
            match poll(
                &mut pipes[..watched],
                Some(&Timespec::try_from(left.min(TICK))?),
            ) {
                Ok(0) if left > TICK => continue,
                Ok(0) => bail!(Lapse::Late(timeout.as_secs_f64())),
                Err(rustix::io::Errno::INTR) => continue,
                other => other?,
            };
            if pipes[0].revents().is_empty() {
                match input.write(messages) {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => return Err(self.death()),
                    written => messages = &messages[written?..],
                }
                continue;
            }
            let mut buffer = [0; 4096];
            let read = output.read(&mut buffer)?;
            if read == 0 {
                return Err(self.death());
            }
            self.line.extend(&buffer[..read]);
            let end = buffer[..read].iter().position(|&byte| byte == b'\n');
            let shown = || excerpt(&String::from_utf8_lossy(&self.line));
            ensure!(
                messages.is_empty() && end.is_none_or(|end| end + 1 == read),
                Lapse::Garbled(format!(
                    "wrote more than one line a turn: {:?}; send logs to standard error",
                    shown()
                ))
            );
            ensure!(
                self.line.len() <= MAX_LINE,
                Lapse::Garbled(format!(
                    "wrote a line of over {} kB: {:?}",
                    MAX_LINE >> 10,
                    shown()
                ))
            );
            if end.is_some() {
                return Ok(&self.line);
            }
        }
    }

    /// Sends last messages if the pipe takes them, and closes the bot's input.
    pub(super) fn dismiss(&mut self, messages: &[u8]) {
        if let Some(mut input) = self.bot.stdin.take() {
            let _ = input.write_all(messages);
        }
    }

    /// Gives the bot a moment to exit by itself.
    pub(super) fn await_exit(&mut self, since: Instant) -> io::Result<Option<ExitStatus>> {
        while self.bot.try_wait()?.is_none() && since.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.bot.try_wait()
    }

    fn death(&mut self) -> anyhow::Error {
        anyhow!(Lapse::Gone(match self.await_exit(Instant::now()) {
            Ok(Some(status)) => format!("ended without a move ({status})"),
            _ => "closed its input or output without a move".into(),
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the guard's input. The bot is also killed directly, in case it left the group.
        let _ = (self.guard.wait(), self.bot.kill(), self.bot.wait());
    }
}
