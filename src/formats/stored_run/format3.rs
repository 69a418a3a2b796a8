//! The layout that is written: that of format 2, and then for each side the text of its code file,
//! if it has one. The earlier formats are read as runs that lack those texts.

use anyhow::{Result, ensure};

use super::envelope::{COUNT, RUN, take};
use super::{format1, format2};
use crate::analysis::Run;

pub(crate) fn encode(run: &Run) -> Vec<u8> {
    RUN.seal((format2::Run::from(run), &run.plan.code_files))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Run> {
    ensure!(
        !bytes.starts_with(COUNT.magic.as_bytes()),
        "an exhaustive count has no shards; the command that saved it prints it"
    );
    let run = RUN.open(bytes, |format, body| {
        let mut run = match format {
            1 => take(body).map(format1::Run::migrate),
            _ => take(body),
        }?
        .restore()?;
        if format >= 3 {
            run.plan.code_files = take(body)?;
        }
        Ok(run)
    })?;
    RUN.check_fit(run.is_consistent()).map(|()| run)
}
