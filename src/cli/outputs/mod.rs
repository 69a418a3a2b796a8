//! The one way to write a file. A command claims each before it starts work, and is refused any
//! that it reads or that holds something else.

mod atomic;
mod kind;
mod place;

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

pub use kind::Kind;
use place::Place;

use super::inputs;

/// What a command reads, and what it has claimed so far.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<(Place, Kind)>,
}

impl Outputs {
    /// For a command that reads these files and folders; `-` is standard input.
    pub fn apart_from(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            claimed: Vec::new(),
        }
    }

    /// The right to write a file of this kind. Nothing is touched yet.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Output> {
        let mut claim = || {
            let place = Place::of(path)?;
            let file = match &place {
                Place::File(file) => file,
                _ => path,
            };
            if let Some(input) = self.input_at(file) {
                bail!("it is an input of this command, as {input}");
            }
            if let Place::File(file) = &place {
                let clash = (self.claimed.iter()).find(|it| it.0 == place && it.1 != kind);
                if let Some((_, other)) = clash {
                    bail!("this command also writes {} there", other.name);
                }
                check_kind(file, kind)?;
                self.claimed.push((place.clone(), kind));
            }
            Ok(place)
        };
        Ok(Output {
            place: claim().with_context(|| cannot_write(path))?,
            path: path.to_owned(),
            kind,
            held: None,
        })
    }

    /// The same for a file in a folder that a flag names.
    pub fn claim_in(&mut self, folder: &Path, name: &str, kind: Kind) -> Result<Output> {
        ensure!(
            folder.is_dir() || !folder.exists(),
            "{}: it is not a folder",
            cannot_write(folder)
        );
        self.claim(&folder.join(name), kind)
    }

    /// The name of the input that is this very file, by whatever path or link.
    fn input_at(&self, path: &Path) -> Option<String> {
        // Opening a pipe would wait for its writer.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let ours = Some(identity(path)?);
        let mut files = self.inputs.iter().flat_map(|input| inputs::files(input));
        files.find_map(|file| match file == Path::new("-") {
            true => (Handle::stdin().ok() == ours).then(|| inputs::STANDARD_INPUT.into()),
            false => (identity(&file) == ours).then(|| file.display().to_string()),
        })
    }
}

/// A file that a command may write.
pub struct Output {
    /// As the user spelled it.
    pub path: PathBuf,
    place: Place,
    kind: Kind,
    /// The file that has the name now, while other processes are kept from it.
    held: Option<File>,
}

impl Output {
    /// Keeps other processes from the file until this is dropped, and reads up to `limit` bytes.
    pub fn hold(&mut self, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Place::File(path) = &self.place {
            let file = atomic::hold(path).with_context(|| cannot_write(&self.path))?;
            let read = self.held.insert(file).take(limit).read_to_end(&mut bytes);
            read.with_context(|| self.path.display().to_string())?;
        } else if self.path.is_file() {
            let refusal = cannot_write(&self.path);
            bail!("{refusal}: each save replaces the file, so give its own name");
        }
        Ok(bytes)
    }

    /// `NAME.partial.html` beside `NAME.html`, if that holds an earlier result.
    pub fn aside(&self) -> Option<PathBuf> {
        let Place::File(file) = &self.place else {
            return None;
        };
        let ending = self.path.extension().unwrap_or_default().display();
        let ending = format!("partial.{ending}");
        (file.metadata().is_ok_and(|it| it.len() > 0))
            .then(|| self.path.with_extension(ending.trim_end_matches('.')))
    }

    /// Begins a file that is too large to hold. If the process is killed, what was added so far stays
    /// in `NAME.unfinished-XXXXXX`.
    pub fn stream(self) -> Result<Stream> {
        let draft = match &self.place {
            Place::File(path) => {
                let mut start = path.file_name().unwrap_or_default().to_owned();
                start.push(".unfinished-");
                Some(atomic::draft(path, &start).with_context(|| cannot_write(&self.path))?)
            }
            _ => None,
        };
        Ok(Stream {
            output: self,
            draft,
            pieces: Vec::new(),
        })
    }

    /// Replaces a file, and makes its folder if there is none. Anything else is added to.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let mut write = || -> Result<()> {
            match &self.place {
                Place::Stdout => io::stdout().write_all(bytes).and(io::stdout().flush())?,
                Place::Stderr => io::stderr().write_all(bytes)?,
                Place::Stream(path) => File::options().append(true).open(path)?.write_all(bytes)?,
                Place::File(path) if self.held.is_some() => {
                    self.held = Some(atomic::replace(path, |it| it.write_all(bytes), true)?);
                }
                Place::File(path) => {
                    // Another file may have taken the name while the work went on.
                    check_kind(path, self.kind)?;
                    atomic::replace(path, |it| it.write_all(bytes), false)?;
                }
            }
            Ok(())
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

/// A file whose pieces are written as they come. At the end they are put in the order of their
/// keys, and it takes its name.
pub struct Stream {
    output: Output,
    /// A device or a pipe has none, and keeps the order in which they came.
    draft: Option<atomic::Draft>,
    /// The key of each piece, and where it lies.
    pieces: Vec<(u64, Range<u64>)>,
}

impl Stream {
    pub fn add(&mut self, key: u64, bytes: &[u8]) -> Result<()> {
        let Some(draft) = &mut self.draft else {
            return self.output.write(bytes);
        };
        (draft.write_all(bytes)).with_context(|| cannot_write(&self.output.path))?;
        let start = self.pieces.last().map_or(0, |it| it.1.end);
        self.pieces.push((key, start..start + bytes.len() as u64));
        Ok(())
    }

    /// Gives it its name, or `another`, and returns that. With nothing in it, no file is touched.
    pub fn finish(mut self, another: Option<Result<Output>>) -> Result<Option<PathBuf>> {
        let Some(mut draft) = self.draft.filter(|_| !self.pieces.is_empty()) else {
            return Ok(None);
        };
        self.pieces.sort_by_key(|it| it.0);
        let install = || {
            let output = another.unwrap_or(Ok(self.output))?;
            let Place::File(path) = &output.place else {
                bail!("{}: it is not a file", cannot_write(&output.path));
            };
            let mut source = draft.reopen()?;
            let copy = |file: &mut File| {
                let (mut file, mut piece) = (BufWriter::new(file), Vec::new());
                for (_, place) in &self.pieces {
                    piece.resize((place.end - place.start) as usize, 0);
                    source.seek(SeekFrom::Start(place.start))?;
                    source.read_exact(&mut piece)?;
                    file.write_all(&piece)?;
                }
                file.flush()
            };
            (check_kind(path, output.kind).and_then(|()| Ok(atomic::replace(path, copy, false)?)))
                .with_context(|| cannot_write(&output.path))?;
            Ok(Some(output.path))
        };
        let installed = install();
        // Whatever went wrong, the work is not thrown away.
        draft.disable_cleanup(installed.is_err());
        installed.with_context(|| format!("what was written is in {}", draft.path().display()))
    }
}

fn check_kind(path: &Path, kind: Kind) -> Result<()> {
    ensure!(
        !path.is_file() || kind.may_replace(path)?,
        "it exists, and is not {} of hanahat; remove it or write elsewhere",
        kind.name
    );
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
