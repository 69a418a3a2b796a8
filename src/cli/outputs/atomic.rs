//! Writing a file so that a reader finds the old contents or the new, never a part.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

const TAKEN: &str = "another hanahat is saving to it; give each run and shard a file of its own";

/// A file under a name of its own, which goes when it is dropped.
pub(super) type Draft = tempfile::NamedTempFile;

/// An empty draft beside this path, whose name starts so.
pub(super) fn draft(path: &Path, start: &OsStr) -> io::Result<Draft> {
    // The default of a temporary file, private to its owner, is wrong for a new report.
    (tempfile::Builder::new().prefix(start))
        .make_in(make_folder(path)?, |name| File::create_new(name))
}

/// Replaces a file and keeps its mode. The new file is returned open, and if `locked` has had the
/// lock of [`hold`] since before it took the name.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    locked: bool,
) -> io::Result<File> {
    let (mut file, name) = draft(path, ".hanahat-".as_ref())?.into_parts();
    if let Ok(old) = fs::metadata(path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only a member may choose its group.
            let _ = fchown(&file, None, Some(old.gid()));
            let _ = fchown(&file, Some(old.uid()), None);
        }
        if file.metadata()?.permissions() != old.permissions() {
            file.set_permissions(old.permissions())?;
        }
    }
    fill(&mut file)?;
    file.sync_all()?;
    if locked {
        lock(&file)?;
    }
    fs::rename(&name, path)?;
    Ok(file)
}

/// Opens a file, made empty if there is none, that no other process can hold until it is closed.
/// The lock is the system's, so it goes however the process ends.
pub(super) fn hold(path: &Path) -> io::Result<File> {
    make_folder(path)?;
    // NFS locks only what is open for writing.
    let writable = !fs::metadata(path).is_ok_and(|file| file.permissions().readonly());
    let file = (File::options().read(true).write(writable))
        .create(writable)
        .truncate(false)
        .open(path)?;
    lock(&file)?;
    // Its holder may have replaced it, and so let go of it, since it was opened.
    match Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
        true => Ok(file),
        false => Err(io::Error::other(TAKEN)),
    }
}

fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other(TAKEN)),
        // Some clusters' file systems have no locks, and their runs must still be saved.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

fn make_folder(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map(|()| folder)
}
