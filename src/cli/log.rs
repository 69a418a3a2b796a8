//! The file that takes every game of a run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::outputs::{Kind, Output, Outputs, Stream};
use crate::task::study::Row;

#[derive(clap::Args)]
pub struct LogArgs {
    /// Also write every game to this file as JSON Lines, which `review` reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub log: Option<PathBuf>,
}

/// A log, if one was asked for, and where a partial one goes.
pub struct Log(Option<(Stream, Option<Result<Output>>)>);

impl Log {
    pub fn claim(path: Option<&Path>, outputs: &mut Outputs) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self(None));
        };
        let file = outputs.claim(path, Kind::LOG)?;
        let aside = file.aside().map(|path| outputs.claim(&path, Kind::LOG));
        Ok(Self(Some((file.stream()?, aside))))
    }

    /// Writes the games among these rows, and gives back the others.
    pub fn sift(&mut self, mut rows: Vec<Row>) -> Result<Vec<Row>> {
        let Some((stream, _)) = &mut self.0 else {
            return Ok(rows);
        };
        let mut lines = String::new();
        rows.retain(|row| match row {
            Row::Logged(line) => {
                lines.extend([line, "\n"]);
                false
            }
            _ => true,
        });
        stream.add(lines.as_bytes()).map(|()| rows)
    }

    /// Gives the file its name, if it has a game. A partial log spares an earlier one.
    pub fn close(self, is_whole: bool) -> Result<Option<PathBuf>> {
        match self.0 {
            Some((stream, aside)) => stream.finish(aside.filter(|_| !is_whole)),
            None => Ok(None),
        }
    }
}
