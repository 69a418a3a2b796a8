//! Ctrl-C, SIGTERM and SIGHUP: the first asks the work to stop, and the second ends the process.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use crate::task::Work;
use crate::work::Hook;

/// The exit code of a command that was asked to stop.
pub const INTERRUPTED: u8 = 130;

/// `timeout` and a closing terminal send their one request twice, within this time.
const ECHO: Duration = Duration::from_millis(250);
/// The time that a report may still take over its proofs and example games.
const GRACE: Duration = Duration::from_secs(2);
/// How often a wait for input looks up.
const TICK: Duration = Duration::from_millis(50);
/// The silence after which a program that may wait for an answer is taken to be waiting.
const PATIENCE: Duration = Duration::from_secs(1);

static ASKED: OnceLock<Instant> = OnceLock::new();

pub fn is_asked() -> bool {
    ASKED.get().is_some()
}

/// Cancels once a stop is asked.
pub fn hook() -> Hook {
    Hook::default().cancel_when(is_asked)
}

/// Cancels a moment later, so that what was finished still gets its whole report if that is quick.
pub fn late_hook() -> Hook {
    Hook::default().cancel_when(|| ASKED.get().is_some_and(|asked| asked.elapsed() > GRACE))
}

/// The same work, which a signal cancels. Until this is called, a signal simply ends the process.
pub fn watch(work: Work) -> Work {
    static ONCE: Once = Once::new();
    ONCE.call_once(listen);
    Work {
        hook: work.hook.cancel_when(is_asked),
        ..work
    }
}

fn listen() {
    // `ctrlc` would take over the SIGHUP that `nohup` has set to be ignored.
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hangups() == libc::SIG_IGN;
    // Where no handler can be set, Ctrl-C still ends the process.
    drop(ctrlc::set_handler(|| {
        if ASKED.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED.into());
        }
    }));
    #[cfg(unix)]
    if was_ignored {
        ignore_hangups();
    }
}

/// A pipe or a terminal, whose reads fail once a stop is asked. An end of input in their place
/// would pass half an entry off as a whole one.
pub struct Watched {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    times_out: bool,
}

impl Watched {
    /// Opens and reads on a thread of its own, since either may wait for ever. If it `times_out`, a
    /// read that meets only silence fails, and may be tried again.
    pub fn new<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        times_out: bool,
    ) -> Self {
        let (sender, chunks) = sync_channel(1);
        std::thread::spawn(move || {
            let copy = || {
                let (mut input, mut buffer) = (open()?, vec![0; 1 << 16]);
                while let read @ 1.. = input.read(&mut buffer)?
                    && sender.send(Ok(buffer[..read].to_vec())).is_ok()
                {}
                Ok(())
            };
            copy().or_else(|error| sender.send(Err(error)))
        });
        Self {
            chunks,
            chunk: Cursor::default(),
            times_out,
        }
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let started = Instant::now();
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(TICK) {
                _ if is_asked() => return Err(io::Error::other("interrupted")),
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout)
                    if self.times_out && started.elapsed() > PATIENCE =>
                {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
