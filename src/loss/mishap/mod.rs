//! What goes wrong in a convention's games, and what each kind of mishap is worth.
//!
//! A mishap is measured as a causal profiler would: the same deal is played again with it lifted.
//! Where it can, a remedy changes what a move costs rather than the move, so that the players still
//! understand each other.

mod calls;
mod ending;
mod lift;
mod source;
mod watcher;

pub(crate) use ending::ENDING;
pub(crate) use source::{Detail, Mishap, Source};
pub(crate) use watcher::Watched;

use crate::conventions::{Decision, PlayError};
use crate::game::Position;
use crate::odds::Odds;
use lift::Lift;
use watcher::Watcher;

/// The mishaps of one source in one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured<'a> {
    pub(crate) source: Source<&'a str>,
    pub(crate) times: u64,
    pub(crate) first_turn: usize,
    /// The points that lifting them gains, if the team can play on without them.
    pub(crate) gain: Option<i64>,
}

impl<'a> Watched<'a> {
    /// Counts the mishaps of a game that this team played, and lifts those of each source in turn.
    /// A source that the game lacks would change nothing. It is an error if a bot fails in such a game.
    pub(crate) fn measure(
        self,
        odds: &mut Odds<'a>,
        start: &Position<'a>,
        log: &[Decision],
    ) -> Result<Vec<Measured<'a>>, String> {
        let (mut watcher, mut position) = (Watcher::new(self, start), *start);
        let (mut found, mut relieved) = (Vec::<Measured>::new(), None);
        for decision in log {
            let Ok(event) = position.preview(decision.action) else {
                break;
            };
            let slip = relieved
                .is_none()
                .then(|| ending::slip(odds, &position, decision.action));
            let slip = slip.flatten().map(|(detail, score)| {
                relieved = Some(score);
                Source {
                    mishap: Mishap::Ending,
                    detail: Some(detail),
                    rule: decision.rule,
                    case: watcher.case(&position, decision),
                    failure: None,
                }
            });
            for source in watcher.follow(&position, decision, &event).chain(slip) {
                match found.iter_mut().find(|it| it.source == source) {
                    Some(known) => known.times += 1,
                    None => found.push(Measured {
                        source,
                        times: 1,
                        first_turn: position.turn(),
                        gain: None,
                    }),
                }
            }
            position.commit(&event);
        }
        let takes = self.team.takes(log);
        for it in found
            .iter_mut()
            .filter(|it| it.source.mishap.can_be_lifted(takes))
        {
            let score = match it.source.mishap {
                Mishap::Ending => relieved,
                mishap => {
                    let mut lift = Lift::new(Watcher::new(self, start), it.source, it.first_turn);
                    match self.team.play_refereed(*start, &mut lift) {
                        Ok(end) => Some(end.score()),
                        // A convention may have no legal move on a table that play never leads to.
                        Err(PlayError::Illegal(..)) => None,
                        Err(error) => {
                            return Err(format!(
                                "in playing it again and {}, {error}",
                                mishap.remedy()
                            ));
                        }
                    }
                }
            };
            it.gain = score.map(|score| i64::from(score) - i64::from(position.score()));
        }
        Ok(found)
    }

    /// The case of the code behind the last of these decisions.
    pub(crate) fn case(self, start: &Position<'a>, log: &[Decision]) -> Option<&'a str> {
        let (last, earlier) = log
            .split_last()
            .filter(|it| self.code.is_some() && it.0.told.is_some())?;
        let (mut watcher, mut position) = (Watcher::new(self, start), *start);
        for decision in earlier {
            let event = position.preview(decision.action).ok()?;
            _ = watcher.follow(&position, decision, &event);
            position.commit(&event);
        }
        watcher.case(&position, last)
    }
}
