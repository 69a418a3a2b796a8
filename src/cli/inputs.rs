//! What the arguments name: files, folders, standard input, or one entry typed in place.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::formats::entries::{Entries, Entry, InputError, Origin};
use crate::formats::input::is_typed;
use crate::formats::text::excerpt;
use crate::task::{Feed, Input};

/// Whatever these arguments hold.
pub fn arguments(paths: &[PathBuf]) -> Input {
    let waiting = VecDeque::from_iter(paths.iter().cloned());
    Input::streamed("the arguments", move || {
        let waiting = waiting.clone();
        Ok(Box::new(Inputs {
            waiting,
            open: None,
        }))
    })
}

/// One file, or standard input.
pub fn file(path: &Path) -> Input {
    let path = path.to_owned();
    Input::streamed(path.display().to_string(), move || {
        Ok(Box::new(open(&path)?))
    })
}

/// The entries of a file; `-` is standard input.
fn open(path: &Path) -> Result<Entries, InputError> {
    if path == Path::new("-") {
        return Ok(Entries::new("standard input", io::stdin()));
    }
    let file = fs::File::open(path).map_err(|error| Origin::whole(path.display()).error(error))?;
    Ok(Entries::new(&path.display().to_string(), file))
}

/// The entries of several arguments, in order. A bad file yields an error, and the rest follow.
struct Inputs {
    waiting: VecDeque<PathBuf>,
    open: Option<Entries>,
}

impl Feed for Inputs {
    fn is_ready(&self) -> bool {
        self.open.as_ref().is_none_or(Entries::is_ready)
    }
}

impl Inputs {
    /// Starts on an argument, and returns it if it is an entry itself.
    fn start(&mut self, argument: &Path) -> Result<Option<Entry>, InputError> {
        let text = argument.to_string_lossy();
        if argument.is_dir() {
            let origin = Origin::whole(&text);
            let mut files = Vec::new();
            json_files(argument, &mut files).map_err(|error| origin.error(error))?;
            if files.is_empty() {
                return Err(origin.error("the folder holds no .json or .jsonl file"));
            }
            files.sort();
            files
                .into_iter()
                .rev()
                .for_each(|file| self.waiting.push_front(file));
        } else if is_typed(&text) && !argument.exists() {
            return Ok(Some(Entry {
                origin: Origin::whole(excerpt(&text)),
                bytes: text.trim().into(),
            }));
        } else {
            self.open = Some(open(argument)?);
        }
        Ok(None)
    }
}

impl Iterator for Inputs {
    type Item = Result<Entry, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.open.as_mut().and_then(Entries::next) {
                return Some(entry);
            }
            self.open = None;
            let argument = self.waiting.pop_front()?;
            if let Some(entry) = self.start(&argument).transpose() {
                return Some(entry);
            }
        }
    }
}

fn json_files(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            json_files(&entry.path(), found)?;
        } else if [".json", ".jsonl", ".ndjson"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            found.push(entry.path());
        }
    }
    Ok(())
}
