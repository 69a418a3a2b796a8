//! A run on disk.
//!
//! ```text
//! "hanahat run\n"   format (u32)   release and run (bincode)   CRC-64/XZ of all before it (u64)
//! ```

mod atomic;
mod merge;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use atomic::{WriteError, write_atomically};
pub(crate) use merge::{Merger, difference};

use crate::analysis::Run;

const MAGIC: &[u8] = b"hanahat run\n";
/// Raise this whenever the layout of [`Run`] or the size of its blocks changes.
const FORMAT: u32 = 1;
/// Another release may play or solve differently, so its tallies must not be mixed with ours.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A real run is some tens of kilobytes, and the largest bitmap 128 KiB.
const LIMIT: usize = 16 << 20;
pub(crate) const CHECKSUM: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

/// Why a stored run is refused.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub(crate) struct ReadError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Io(io::Error),
    #[error("not a stored run of hanahat")]
    Foreign,
    #[error("the stored run is damaged: {0}")]
    Damaged(String),
    #[error("the stored run has the newer format {0}, and this hanahat reads format {FORMAT}")]
    Newer(u32),
    #[error(
        "the run was stored by hanahat {0}, whose games may differ from those of this {RELEASE}"
    )]
    Release(String),
}

pub(crate) fn write(path: &Path, run: &Run) -> Result<(), WriteError> {
    write_atomically(path, &encode(run))
}

pub(crate) fn read(path: &Path) -> Result<Run, ReadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LIMIT as u64).read_to_end(&mut bytes))
        .map_err(Fault::Io)
        .and_then(|_| decode(&bytes))
        .map_err(|fault| ReadError {
            path: path.to_owned(),
            fault,
        })
}

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<LIMIT>()
}

fn encode(run: &Run) -> Vec<u8> {
    let body = bincode::serde::encode_to_vec((RELEASE, run), config());
    let body = body.expect("a run holds only lists of known length");
    let mut bytes = [MAGIC, &FORMAT.to_le_bytes(), &body].concat();
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Run, Fault> {
    let cut_off = || Fault::Damaged("it is cut off".into());
    let unreadable = |error: bincode::error::DecodeError| Fault::Damaged(error.to_string());
    let rest = bytes.strip_prefix(MAGIC).ok_or(Fault::Foreign)?;
    let (&format, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let format = u32::from_le_bytes(format);
    if format > FORMAT {
        return Err(Fault::Newer(format));
    }
    let (body, &sum) = rest.split_last_chunk().ok_or_else(cut_off)?;
    if u64::from_le_bytes(sum) != CHECKSUM.checksum(&bytes[..bytes.len() - sum.len()]) {
        return Err(Fault::Damaged("its checksum does not match".into()));
    }
    let (release, used): (String, _) =
        bincode::serde::decode_from_slice(body, config()).map_err(unreadable)?;
    if release != RELEASE {
        return Err(Fault::Release(release));
    }
    let (run, _): (Run, _) =
        bincode::serde::decode_from_slice(&body[used..], config()).map_err(unreadable)?;
    if !run.is_consistent() {
        return Err(Fault::Damaged("its tallies do not fit its settings".into()));
    }
    Ok(run)
}
