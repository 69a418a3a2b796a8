//! The games of mixed teams, which are played ahead of their ledgers so that an agent gets many at once.

use std::collections::VecDeque;

use super::Part;
use crate::conventions::{ByTheRules, Decision, Finished, Lineup, PlayError, Team};
use crate::game::{Deal, Position, Rules};
use crate::loss::mishap::{Replays, Watched};
use crate::work::Hook;

/// A game that the caller has played already.
#[derive(Debug)]
pub(crate) struct Given {
    pub(crate) index: u64,
    pub(crate) deal: Deal,
    pub(crate) log: Vec<Decision>,
}

impl Given {
    /// The position after its moves.
    pub(crate) fn end<'r>(&self, rules: &'r Rules) -> Position<'r> {
        let moves = Vec::from_iter(self.log.iter().map(|made| made.action));
        let end = Position::new(rules, &self.deal).after(&moves);
        end.expect("a game that was played")
    }
}

/// A game of the first team that has just ended.
pub(crate) struct Ended<'a> {
    pub(crate) index: u64,
    pub(crate) team: &'a dyn Team,
    pub(crate) log: &'a [Decision],
    pub(crate) end: &'a Position<'a>,
}

/// Who hears of each, whether or not the study goes on to count it.
pub(super) type Keep<'a> = Option<&'a (dyn Fn(Ended) -> Result<(), String> + Sync)>;

/// A game, and what became of it with each source of mishap lifted.
pub(super) type Ahead<'a> = Result<(Finished<'a>, Replays), PlayError>;

/// A part, with each team's games on its deals where those have been played.
pub(super) struct Lot<'a> {
    pub(super) part: Part,
    pub(super) games: Vec<std::vec::IntoIter<Ahead<'a>>>,
}

/// What of a study decides those games.
#[derive(Clone, Copy)]
pub(super) struct Dealer<'s, 'a> {
    pub(super) rules: &'a Rules,
    pub(super) teams: &'s [&'a dyn Team],
    pub(super) cause_deals: u64,
    /// In the order of their deals. Where there are any, nobody plays.
    pub(super) given: &'a [Given],
    pub(super) keep: Keep<'a>,
    pub(super) hook: &'s Hook,
}

impl<'a> Dealer<'_, 'a> {
    /// The parts, with the games of any agent. Which games make a batch depends on no thread.
    pub(super) fn lots(
        self,
        parts: impl Iterator<Item = Part> + Send,
    ) -> impl Iterator<Item = Lot<'a>> + Send {
        let batched = |team: &&'a dyn Team| {
            let lineup = Lineup::of(*team).filter(|_| self.given.is_empty())?;
            Some((lineup, lineup.batch()?))
        };
        let lineups = Vec::from_iter(self.teams.iter().map(batched));
        let batch = lineups.iter().flatten().map(|it| it.1).max();
        let (mut parts, mut ready) = (parts.fuse(), VecDeque::new());
        std::iter::from_fn(move || {
            let Some(batch) = batch else {
                let games = Vec::new();
                return parts.next().map(|part| Lot { part, games });
            };
            if ready.is_empty() && !self.hook.is_cancelled() {
                let (mut taken, mut deals) = (Vec::new(), Vec::new());
                while deals.len() < batch
                    && let Some(part) = parts.next()
                {
                    let earlier = deals.len();
                    deals.extend(part.deals(self.rules));
                    taken.push((part, deals.len() - earlier));
                }
                let played = lineups.iter().enumerate().map(|(team, lineup)| {
                    let games = lineup.map(|it| self.play_ahead(team, it.0, &deals));
                    games.unwrap_or_default().into_iter()
                });
                let mut played = Vec::from_iter(played);
                ready.extend(taken.into_iter().map(|(part, deals)| {
                    let share =
                        |all: &mut _| Vec::from_iter(Iterator::take(all, deals)).into_iter();
                    let games = played.iter_mut().map(share).collect();
                    Lot { part, games }
                }));
            }
            // The part that follows a cancel is what marks the run as cut short.
            let unplayed = |part| Lot {
                part,
                games: Vec::new(),
            };
            ready.pop_front().or_else(|| parts.next().map(unplayed))
        })
    }

    #[inline]
    pub(super) fn keep(
        &self,
        team: usize,
        index: u64,
        log: &[Decision],
        end: &Position,
    ) -> Result<(), PlayError> {
        let Some(keep) = self.keep.filter(|_| team == 0) else {
            return Ok(());
        };
        let game = Ended {
            index,
            team: self.teams[0],
            log,
            end,
        };
        keep(game).map_err(|cause| PlayError::NoMove(end.turn(), cause))
    }

    /// A team's game on each of these deals.
    pub(super) fn play_ahead(
        &self,
        team: usize,
        lineup: &'a Lineup,
        deals: &[(u64, Deal)],
    ) -> Vec<Ahead<'a>> {
        let start = |deal: &Deal| Position::new(self.rules, deal);
        let kept = |(game, (index, _)): (Result<Finished<'a>, _>, &(u64, Deal))| {
            game.and_then(|game| self.keep(team, *index, &game.log, &game.end).map(|()| game))
        };
        if !self.given.is_empty() {
            let games = deals.iter().map(|it| kept((Ok(self.given_game(it.0)), it)));
            return games.map(|game| Ok((game?, Replays::Impossible))).collect();
        }
        let plain = (deals.iter()).map(|(index, deal)| (Some(*index), start(deal), ByTheRules));
        let games = Vec::from_iter(lineup.play_all(plain).zip(deals).map(kept));

        let watched = Watched {
            team: lineup,
            code: None,
        };
        let mut counts = vec![0; deals.len()];
        let lifts =
            (deals.iter().zip(&games).zip(&mut counts)).flat_map(|((deal, game), count)| {
                let (index, start) = (deal.0, start(&deal.1));
                let game = (game.as_ref().ok()).filter(|_| team == 0 && index < self.cause_deals);
                let lifts = game.map_or(Vec::new(), |game| watched.lifts(&start, &game.log));
                *count = lifts.len();
                lifts
                    .into_iter()
                    .map(move |lift| (Some(index), start, lift))
            });
        let scores = lineup.play_all(lifts).map(|again| Ok(again?.end.score()));
        let mut scores = Vec::from_iter(scores).into_iter();

        let with_replays = |(game, count): (Result<Finished<'a>, _>, _)| {
            let game = game?;
            let replays = Replays::Played {
                scores: scores.by_ref().take(count).collect(),
                forfeit: game.end.is_forfeited().then(|| game.end.score()),
            };
            Ok((game, replays))
        };
        games.into_iter().zip(counts).map(with_replays).collect()
    }

    fn given_game(&self, index: u64) -> Finished<'a> {
        let given = &self.given[self.given.partition_point(|it| it.index < index)];
        Finished {
            end: given.end(self.rules),
            log: given.log.clone(),
            fouls: Default::default(),
        }
    }
}
