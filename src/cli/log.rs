//! The file that takes every game of a run.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::outputs::{Kind, Output, Outputs, Stream};
use crate::task::StudyRequest;
use crate::task::study::LogSink;

#[derive(clap::Args)]
pub struct LogArgs {
    /// Also write every game to this file as JSON Lines, which `review` reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub log: Option<PathBuf>,
}

/// A log, if one was asked for.
#[derive(Default)]
pub struct Log {
    stream: Arc<Mutex<Option<Stream>>>,
    /// Where a partial one goes.
    aside: Option<Result<Output>>,
}

fn lock(stream: &Mutex<Option<Stream>>) -> MutexGuard<'_, Option<Stream>> {
    stream.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Log {
    /// Has the request's games written to this path.
    pub fn claim(
        path: Option<&Path>,
        outputs: &mut Outputs,
        request: &mut StudyRequest,
    ) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::default());
        };
        let file = outputs.claim(path, Kind::LOG)?;
        let aside = file.aside().map(|path| outputs.claim(&path, Kind::LOG));
        let stream = Arc::new(Mutex::new(Some(file.stream()?)));
        let shared = stream.clone();
        request.log = Some(LogSink::new(move |id, line| {
            let added = lock(&shared).as_mut().map(|it| it.add(id, line.as_bytes()));
            added
                .unwrap_or(Ok(()))
                .map_err(|error| format!("{error:#}"))
        }));
        Ok(Self { stream, aside })
    }

    /// Gives the file its name, if it has a game. A partial log spares an earlier one.
    pub fn close(self, is_whole: bool) -> Result<Option<PathBuf>> {
        let stream = lock(&self.stream).take();
        stream.map_or(Ok(None), |it| it.finish(self.aside.filter(|_| !is_whole)))
    }
}
