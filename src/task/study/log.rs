//! Each game of the first side as a line of a log, as soon as it ends.

use std::sync::Arc;

use crate::analysis::{Ended, Plan};
use crate::formats::log::Line;

type Write = dyn Fn(u64, &str) -> Result<(), String> + Send + Sync;

/// Takes the lines with their ids, from any thread and in any order.
#[derive(Clone)]
pub(crate) struct LogSink {
    write: Arc<Write>,
    /// That of deal 0.
    pub(super) first_id: u64,
}

impl LogSink {
    pub(crate) fn new(
        write: impl Fn(u64, &str) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            write: Arc::new(write),
            first_id: 0,
        }
    }

    pub(super) fn add(&self, plan: &Plan, game: Ended) -> Result<(), String> {
        let (id, seed) = (self.first_id + game.index, plan.sample().map(|it| it.seed));
        let agents = plan.seated(game.team, game.index);
        let line = Line::played(id, (game.index, seed), agents, game.log, game.end);
        (self.write)(id, &(line.json() + "\n"))
    }
}

impl std::fmt::Debug for LogSink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LogSink").finish_non_exhaustive()
    }
}
