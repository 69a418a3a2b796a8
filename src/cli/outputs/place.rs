//! Where a path leads.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Place {
    Stdout,
    Stderr,
    /// A device, a pipe or another open descriptor, which is written to and never replaced.
    Stream(PathBuf),
    /// The one spelling of a file, which need not exist.
    File(PathBuf),
}

impl Place {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let (mut path, descriptors) = (std::path::absolute(path)?, real(Path::new("/dev/fd")));
        // Link by link, since the one past a descriptor hides that the shell has opened the file.
        for _ in 0..MAX_LINKS {
            let folder = real(path.parent().unwrap_or(&path));
            path = folder.join(path.file_name().unwrap_or("..".as_ref()));
            if folder == descriptors {
                // Opening it anew would write to a file that was given only to be read.
                if fs::symlink_metadata(&path)?.permissions().readonly() {
                    return Err(io::Error::other("it is open only for reading"));
                }
                return Ok(match path.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Self::Stdout,
                    Some("2") => Self::Stderr,
                    _ => Self::Stream(path),
                });
            } else if let Ok(target) = fs::read_link(&path) {
                path = folder.join(target);
            } else if path.is_dir() {
                return Err(io::Error::other("it is a folder"));
            } else if path.exists() && !path.is_file() {
                return Ok(Self::Stream(path));
            } else {
                return Ok(Self::File(path));
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// A folder without links or `..`, as it will be once its missing parts are made.
fn real(folder: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in folder.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = fs::canonicalize(&real).unwrap_or(real);
    }
    real
}
