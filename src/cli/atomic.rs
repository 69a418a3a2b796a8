//! Writing a file so that a reader finds the old contents or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {path}: {cause}")]
pub(crate) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Replaces a file, and makes its folder if there is none.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    replace(path, bytes).map_err(|cause| WriteError {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a device, a pipe or a link itself, not what it leads to.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // The default of a temporary file, private to its owner, is wrong for a report.
    let mut file = (tempfile::Builder::new().prefix(".hanahat-"))
        .make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
