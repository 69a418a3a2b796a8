//! A turn with moves of the user's own, and the odds of each next one.

use anyhow::Result;
use serde::Deserialize;

use super::games::Source;
use super::host::Page;
use super::options::Options;
use crate::report::endings::explore::Weighed;
use crate::task::endings::explore::Explored;
use crate::task::{EndingsRequest, Error};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    source: Source,
    line: Vec<String>,
    is_seat: bool,
}

impl Request {
    pub(super) fn run(self, options: &Options, page: &Page) -> Result<()> {
        let mut request = EndingsRequest::new(self.source.input());
        (request.turn, request.target) = (options.get("turn")?, options.get("target")?);
        (request.rules, request.work) = (options.rules()?, options.work(page)?);
        let explored = request.explore(&self.line)?;
        let is_seat = self.is_seat || !explored.subject.hidden().hand.is_empty();
        page.send("table", explored.table(is_seat));
        match is_seat {
            _ if explored.position().is_over() => Ok(()),
            true => weigh(&explored, Explored::at_seat, page),
            false => weigh(&explored, Explored::at_table, page),
        }
    }
}

/// Shows the odds in a hurry, and then in full if that can add to them.
fn weigh<W: Weighed>(
    explored: &Explored,
    view: fn(&Explored, bool) -> Result<W, Error>,
    page: &Page,
) -> Result<()> {
    for is_hurried in [true, false] {
        let weighed = view(explored, is_hurried)?;
        let is_partial = is_hurried && !weighed.is_settled();
        page.send("odds", weighed.odds(&explored.position()));
        page.show_as(
            &weighed.beside_board(),
            explored.report(&weighed),
            is_partial,
        );
        if !is_partial {
            break;
        }
    }
    Ok(())
}
