//! What the arguments name: files, folders, standard input, or one entry typed in place.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail};
use same_file::Handle;

use super::options::remark;
use super::stop::Watched;
use crate::formats::entries::{Entries, Entry, Feed, InputError, Origin, or_error};
use crate::formats::input::is_typed;
use crate::formats::text::{read_bytes, read_to_string};
use crate::formats::{folder, log};
use crate::task::Input;

/// The name of `-` in results and messages.
pub const STANDARD_INPUT: &str = "standard input";

/// Whatever these arguments hold. `awaited` says that a program may wait for each answer before it
/// sends more.
pub fn arguments(paths: &[PathBuf], awaited: bool) -> Input {
    let paths = paths.to_vec();
    Input::streamed("the arguments", move || Ok(all(paths.clone(), awaited)))
}

/// One file, or standard input.
pub fn file(path: &Path) -> Input {
    let path = path.to_owned();
    Input::streamed(path.display().to_string(), move || open(&path, false))
}

/// One file or folder, whatever its name looks like.
pub fn path(path: &Path) -> Input {
    let path = path.to_owned();
    Input::streamed(path.display().to_string(), move || match path.is_dir() {
        true => entries(&path, false),
        false => open(&path, false),
    })
}

/// Whether text holds entries itself, rather than the name of a file.
pub fn is_in_place(text: &str) -> bool {
    text.contains(['\n', '\r']) || text.trim_start().starts_with(['{', '[']) || is_typed(text)
}

/// A format of research programs.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Research {
    /// Two files: decks, and the action numbers of hanabi-learning-environment
    Hle,
    /// The safetensors files of the Ad-Hoc Human-AI Coordination Challenge
    Ah2ac2,
}

/// The games of these files in such a format.
pub fn research(format: Research, paths: &[PathBuf], players: Option<usize>) -> Result<Input> {
    let paths = paths.to_vec();
    Ok(match format {
        Research::Hle => {
            let (decks, actions) = match &paths[..] {
                [both] => (both.clone(), both.clone()),
                [decks, actions] => (decks.clone(), actions.clone()),
                _ => bail!("a log of hle is two files: the decks, and then the actions"),
            };
            let read = |path: PathBuf| {
                if has_ending(&path, &["npy", "npz", "pkl", "gz", "zip"]) {
                    bail!(
                        "{}: a log of hle is JSON or plain text, such as numpy.savetxt writes",
                        path.display()
                    );
                }
                read_to_string(&path, log::MAX_BYTES).map(|text| (path.display().to_string(), text))
            };
            let files = [read(decks)?, read(actions)?];
            Input::streamed("the log", move || {
                log::hle::entries(files.each_ref().map(|it| (&*it.0, &*it.1)), players)
            })
        }
        Research::Ah2ac2 => Input::streamed("the log", move || {
            let read = |path: PathBuf| {
                let name = path.display().to_string();
                let bytes =
                    read_bytes(&path, log::MAX_BYTES).map_err(|it| Origin::whole(&name).error(it));
                or_error(bytes.and_then(|bytes| log::ah2ac2::entries(&name, &bytes)))
            };
            Ok(Box::new(paths.clone().into_iter().flat_map(read)))
        }),
    })
}

/// The files that an argument may stand for: itself, or those that are read of a folder.
pub fn files(argument: &Path) -> Vec<PathBuf> {
    let mut files = vec![argument.to_owned()];
    // Reading reports a folder that cannot be listed.
    let _ = json_files(argument, &mut files);
    files
}

/// The entries of a file; `-` is standard input.
fn open(path: &Path, awaited: bool) -> Result<Feed, InputError> {
    let name = path.display().to_string();
    let entries = if path == Path::new("-") {
        Entries::new(STANDARD_INPUT, Watched::new(|| Ok(io::stdin()), awaited))
    } else if path.exists() && !path.is_file() {
        let path = path.to_owned();
        Entries::new(&name, Watched::new(|| fs::File::open(path), false))
    } else if has_ending(path, &["safetensors"]) {
        return Err(Origin::whole(&name).error("only `review --from ah2ac2` reads such a file"));
    } else if is_stdout(path) {
        return Err(Origin::whole(&name).error("the output goes to this file, so it is not read"));
    } else {
        let file = fs::File::open(path).map_err(|error| Origin::whole(&name).error(error))?;
        Entries::new(&name, file)
    };
    // On standard error, so that a file with a title gives the same results as one without.
    Ok(Box::new(entries.map(|entry| {
        let mut entry = entry?;
        remark(&std::mem::take(&mut entry.skipped));
        Ok(entry)
    })))
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

/// Reading such a file would feed the command its own output, without end.
fn is_stdout(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|it| Handle::stdout().ok() == Some(it))
}

/// The entries of several arguments, in order. A bad file yields an error, and the rest follow.
fn all(arguments: Vec<PathBuf>, awaited: bool) -> Feed {
    let feed = move |it: PathBuf| or_error(entries(&it, awaited));
    Box::new(arguments.into_iter().flat_map(feed))
}

fn entries(argument: &Path, awaited: bool) -> Result<Feed, InputError> {
    let text = argument.to_string_lossy();
    if argument.is_dir() {
        let (origin, mut files) = (Origin::whole(&text), Vec::new());
        json_files(argument, &mut files).map_err(|error| origin.error(error))?;
        files.retain(|file| !is_stdout(file));
        if files.is_empty() {
            return Err(origin.error(folder::NO_GAMES));
        }
        files.sort();
        Ok(all(files, false))
    } else if is_typed(&text) && !argument.exists() {
        Ok(Entry::typed(&text))
    } else {
        open(argument, awaited)
    }
}

fn json_files(path: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if folder::is_hidden(&name) {
            continue;
        } else if entry.file_type()?.is_dir() {
            json_files(&entry.path(), found)?;
        } else if folder::holds_games(&name) {
            found.push(entry.path());
        }
    }
    Ok(())
}
