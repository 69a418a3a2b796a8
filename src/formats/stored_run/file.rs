//! A run on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::envelope::LIMIT;
use super::{decode, encode, write_atomically};
use crate::analysis::Run;

pub(crate) fn write(path: &Path, run: &Run) -> Result<()> {
    Ok(write_atomically(path, &encode(run))?)
}

pub(crate) fn read(path: &Path) -> Result<Run> {
    let (mut bytes, name) = (Vec::new(), || path.display().to_string());
    let read = File::open(path).and_then(|file| file.take(LIMIT as u64).read_to_end(&mut bytes));
    read.with_context(name)?;
    decode(&bytes).with_context(name)
}
