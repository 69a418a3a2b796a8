//! The convention lab: one of the command's jobs on the text of a code file.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::host::Page;
use super::options::Options;
use crate::analysis::Job;
use crate::report::Report;
use crate::task::study::{Outcome, carry_out};
use crate::task::{self, SheetRequest, Side, StudyRequest, VerifyRequest};

const GAMES: u64 = 10_000;

#[derive(Deserialize)]
struct File {
    name: String,
    text: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    Check,
    Verify,
    Play,
    Causes,
    Compare,
    Sheet,
}

#[derive(Deserialize)]
pub(super) struct Request {
    action: Action,
    file: File,
    /// What it is compared with.
    other: Option<File>,
}

impl File {
    fn side(&self) -> Result<Side> {
        Side::of_file(&self.name, Path::new(&self.name), &self.text)
    }
}

impl Request {
    pub(super) fn run(self, options: &Options, page: &Page) -> Result<()> {
        let side = self.file.side()?;
        page.send("sound", true);
        let job = match self.action {
            Action::Check => return Ok(()),
            Action::Sheet => {
                let mut request = SheetRequest::new(side);
                request.rules = options.rules()?;
                page.show(task::sheet(request)?.page(), false);
                return Ok(());
            }
            Action::Verify => return verify(side, options, page),
            Action::Play => Job::Simulate,
            Action::Causes => Job::Losses,
            Action::Compare => Job::Compare,
        };
        // A line of the other file is none of the editor's.
        let other = (self.other.iter()).map(|it| Ok(Side::code_file(&it.name, &it.text)?));
        let sides = [Ok(side)]
            .into_iter()
            .chain(other)
            .collect::<Result<Vec<_>>>()?;
        let mut request = StudyRequest::new(sides, options.count("games")?.unwrap_or(GAMES));
        (request.rules, request.work) = (options.rules()?, options.work(page)?);
        request.seed = options.get("seed")?.unwrap_or_default();
        (request.causes, request.examples) = (true, true);
        let prepared = request.prepare(job)?;
        prepared.warnings().for_each(|it| page.send("warning", it));
        match carry_out(prepared, None, |_| Ok(()))? {
            (_, Outcome::Failed(error)) => return Err(error),
            (findings, _) => page.show(findings.page(), false),
        }
        Ok(())
    }
}

fn verify(side: Side, options: &Options, page: &Page) -> Result<()> {
    let mut request = VerifyRequest::new(side);
    (request.rules, request.work) = (options.rules()?, options.work(page)?);
    request.games = options.count("games")?;
    request.seed = options.get("seed")?.unwrap_or_default();
    let verified = task::verify(request)?;
    if let Some(cause) = &verified.unaudited {
        page.send("warning", format!("no games were audited: {cause}"));
    }
    page.show(verified.page(), false);
    Ok(())
}
