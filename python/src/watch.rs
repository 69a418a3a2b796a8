//! Long work on threads of its own, while the caller's thread sees to Python: Ctrl-C, the progress
//! bar, and the moves of agents, which so keep the caller's `torch.no_grad()` and the like.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hanahat::cli::embedded::{Agent, Turns};
use hanahat::{Hook, Progress};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::options::Options;
use crate::results::{Partly, error};

const TICK: Duration = Duration::from_millis(50);
/// As for the command.
const MAX_THREADS: usize = 1024;

enum Message {
    Move(Arc<Py<PyAny>>, Turns, Sender<Vec<i64>>),
    Done,
}

pub struct Watch {
    pub hook: Hook,
    cancelled: Arc<AtomicBool>,
    latest: Arc<Mutex<Option<Progress>>>,
    listener: Option<Py<PyAny>>,
    threads: usize,
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Watch {
    pub fn new(options: &Options) -> PyResult<Self> {
        let threads = options.take("threads")?;
        if let Some(threads) = threads.filter(|it| !(1..=MAX_THREADS).contains(it)) {
            return Err(error(format_args!(
                "give from 1 to {MAX_THREADS} threads, not {threads}"
            )));
        }
        let (cancelled, latest) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None)));
        let (asked, heard, (sender, receiver)) = (cancelled.clone(), latest.clone(), channel());
        let hook = Hook::default()
            .cancel_when(move || asked.load(Relaxed))
            .on_progress(move |progress| _ = heard.lock().map(|mut it| *it = Some(progress)));
        Ok(Self {
            hook,
            cancelled,
            latest,
            listener: options.take("progress")?,
            threads: threads.unwrap_or(0),
            sender,
            receiver,
        })
    }

    /// A function of observations and legal moves, which is called while [`Self::run`] waits.
    pub fn agent(&self, function: Py<PyAny>, batch: usize) -> Arc<dyn Agent> {
        Arc::new(Proxy(Arc::new(function), batch, self.sender.clone()))
    }

    /// The result of the work. An exception in Python cancels it, and comes back beside what it has.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<Partly<T>> {
        // Rayon's global pool would hang in a process that was forked from this one.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build();
        let pool =
            pool.map_err(|cause| error(format_args!("cannot start the threads: {cause}")))?;
        let (mut result, mut raised) = (None, None);
        let (done, slot, caught) = (OnDrop(self.sender.clone()), &mut result, &mut raised);
        py.detach(move || {
            std::thread::scope(|scope| {
                scope.spawn(move || (*slot = Some(pool.install(work)), drop(done)));
                let mut looked = Instant::now();
                loop {
                    let message = self.receiver.recv_timeout(TICK).ok();
                    let is_done = matches!(message, Some(Message::Done));
                    let is_due = is_done || looked.elapsed() >= TICK;
                    if caught.is_none() {
                        *caught = Python::attach(|py| self.serve(py, message, is_due)).err();
                        self.cancelled.store(caught.is_some(), Relaxed);
                    }
                    if is_done {
                        break;
                    } else if is_due {
                        looked = Instant::now();
                    }
                }
            });
        });
        Ok((result.expect("the work has ended"), raised))
    }

    fn serve(&self, py: Python, message: Option<Message>, is_due: bool) -> PyResult<()> {
        py.check_signals()?;
        let latest = self
            .latest
            .lock()
            .ok()
            .filter(|_| is_due)
            .and_then(|mut it| it.take());
        if let (Some(listener), Some(it)) = (&self.listener, latest) {
            listener.call1(py, (it.unit, it.done, it.total))?;
        }
        if let Some(Message::Move(function, turns, reply)) = message {
            let (rows, observations, legal) = (turns.rows, turns.observations, turns.legal);
            let shapes = [
                [rows, observations.len() / rows],
                [rows, legal.len() / rows],
            ];
            let observations = observations.into_pyarray(py).reshape(shapes[0])?;
            let legal = legal.into_pyarray(py).reshape(shapes[1])?;
            // The flag is up before `reply` goes, so that the game does not count as failed.
            let actions = (function.call1(py, (observations, legal)))
                .inspect_err(|_| self.cancelled.store(true, Relaxed))?;
            let actions: PyReadonlyArray1<i64> = actions.bind(py).extract()?;
            _ = reply.send(actions.as_array().to_vec());
        }
        Ok(())
    }
}

/// Ends the wait, also if the work panics.
struct OnDrop(Sender<Message>);

impl Drop for OnDrop {
    fn drop(&mut self) {
        _ = self.0.send(Message::Done);
    }
}

struct Proxy(Arc<Py<PyAny>>, usize, Sender<Message>);

impl Agent for Proxy {
    fn batch(&self) -> usize {
        self.1
    }

    fn act(&self, turns: Turns) -> Result<Vec<i64>, String> {
        let (reply, actions) = channel();
        _ = self.2.send(Message::Move(self.0.clone(), turns, reply));
        actions
            .recv()
            .map_err(|_| "the agent was interrupted".into())
    }
}
