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

use crate::conventions::{Decision, PlayError, Referee, Takes};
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

/// Where a game's scores with each source lifted come from.
pub(crate) enum Replays {
    /// The team plays them when asked.
    Live,
    Played {
        /// Under each of [`Watched::lifts`].
        scores: Vec<Result<u8, PlayError>>,
        /// The game's own score, if it was forfeited.
        forfeit: Option<u8>,
    },
    /// Nobody is there to play them.
    Impossible,
}

impl<'a> Watched<'a> {
    /// Counts the mishaps of a game that this team played, and lifts those of each source in turn.
    /// A source that the game lacks would change nothing. It is an error if a bot fails in such a game.
    pub(crate) fn measure(
        self,
        odds: &mut Odds<'a>,
        start: &Position<'a>,
        log: &[Decision],
        mut replays: Replays,
    ) -> Result<Vec<Measured<'a>>, String> {
        let (mut found, mut relieved, mut score) = self.count(Some(odds), start, log);
        // Handing the ending over would take the credit for the forfeit that it avoids.
        if let Replays::Played {
            forfeit: Some(real),
            ..
        } = replays
        {
            (relieved, score) = (real, real);
        }
        let takes = match replays {
            Replays::Impossible => Takes::default(),
            _ => self.team.takes(log),
        };
        for it in (found.iter_mut()).filter(|it| it.source.mishap.can_be_lifted(takes)) {
            let lifted = match (&mut replays, it.source.mishap) {
                (_, Mishap::Ending) => Ok(relieved),
                (Replays::Played { scores, .. }, _) => scores.remove(0),
                _ => (self.team.play_refereed(*start, &mut self.lift(start, it)))
                    .map(|end| end.score()),
            };
            it.gain = match lifted {
                Ok(lifted) => Some(i64::from(lifted) - i64::from(score)),
                // A convention may have no legal move on a table that play never leads to.
                Err(PlayError::Illegal(..)) => None,
                Err(error) => {
                    let remedy = it.source.mishap.remedy();
                    return Err(format!("in playing it again and {remedy}, {error}"));
                }
            };
        }
        Ok(found)
    }

    /// The referee of each game that [`Self::measure`] needs played, in its order.
    pub(crate) fn lifts(
        self,
        start: &Position<'a>,
        log: &[Decision],
    ) -> Vec<impl Referee + use<'a>> {
        let ((mut found, ..), takes) = (self.count(None, start, log), self.team.takes(log));
        found.retain(|it| it.source.mishap.can_be_lifted(takes));
        found.iter().map(|it| self.lift(start, it)).collect()
    }

    fn lift(self, start: &Position<'a>, mishaps: &Measured<'a>) -> Lift<'a> {
        let watcher = Watcher::new(self, start);
        Lift::new(watcher, mishaps.source, mishaps.first_turn)
    }

    /// The mishaps, the score with the ending handed over, and the real score. Without `odds` the
    /// ending is left out.
    fn count(
        self,
        mut odds: Option<&mut Odds<'a>>,
        start: &Position<'a>,
        log: &[Decision],
    ) -> (Vec<Measured<'a>>, u8, u8) {
        let (mut watcher, mut position) = (Watcher::new(self, start), *start);
        let (mut found, mut relieved) = (Vec::<Measured>::new(), None);
        for decision in log {
            let Ok(event) = position.preview(decision.action) else {
                break;
            };
            let odds = odds.as_mut().filter(|_| relieved.is_none());
            let slip = odds.and_then(|odds| ending::slip(odds, &position, decision.action));
            let slip = slip.map(|(detail, score)| {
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
        let score = position.score();
        (found, relieved.unwrap_or(score), score)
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
