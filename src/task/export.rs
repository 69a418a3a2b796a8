//! A game to take to hanab.live: recorded, played by a convention, or continued by the solver.

use anyhow::{Context, Result, bail};

use super::input::{Input, Worker};
use super::request::RuleChoices;
use super::side::Side;
use crate::analysis::Work;
use crate::conventions::Lineup;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::formats::live::Game;
use crate::game::{Deal, Position, Rules};
use crate::solver::Solver;

pub(crate) struct ExportRequest {
    pub(crate) input: Input,
    /// Plays the deal, in place of any recorded moves.
    pub(crate) play: Option<Side>,
    /// Keep only the moves before this turn, or by default before the one that a link names.
    pub(crate) turn: Option<usize>,
    /// Go on from there with a line that reaches the best score.
    pub(crate) best: bool,
    pub(crate) rules: RuleChoices,
    pub(crate) work: Work,
}

/// A game, and the range of the best score if its line is not known to be the best.
pub(crate) type Exported = (Game, Option<(u8, u8)>);

impl ExportRequest {
    /// The game on a random deal, in place of the input.
    pub(crate) fn on_deal(&self, seed: u64, index: u64) -> Result<Exported> {
        let rules = match &self.play {
            Some(side) => side.rules(&self.rules)?,
            None => {
                (self.input.parser(&self.rules)?.rules().cloned()).context("give --players N")?
            }
        };
        let deal = Deal::random(rules.variant(), seed, index);
        let game = match &self.play {
            Some(side) => played(side, &rules, &deal, Some(index))?,
            None => Game::new(&rules, &deal, &[])?,
        };
        self.continued(&mut self.work.solver(), game)
    }

    pub(crate) fn on(&self, worker: &mut Worker, entry: &Entry) -> Result<Exported, InputError> {
        let subject = worker.parser.parse(entry)?;
        let mut export = || {
            let Some(mut game) = worker.parser.game(&subject) else {
                bail!("a typed position has no moves from the deal, which hanab.live needs");
            };
            if let Some(side) = &self.play {
                // A game of the site keeps its own rules, and a bare deal takes the convention's.
                let rules = match &subject {
                    Subject::Deal(rules, _) => {
                        &self
                            .rules
                            .rules(rules.variant().clone(), rules.players(), side.options)?
                    }
                    _ => game.rules(),
                };
                game = played(side, rules, game.start().deal(), None)?;
            }
            self.continued(&mut worker.solver, game)
        };
        export().map_err(|error| entry.origin.error(error))
    }

    /// The game cut at the turn, with the best line from there if that was asked for.
    fn continued(&self, solver: &mut Solver, mut game: Game) -> Result<Exported> {
        game.look_up_id(&self.input.list);
        let turn = self.turn.or(game.linked_turn());
        if let Some(turn) = turn.filter(|&it| self.turn.is_none() && it <= game.moves().len()) {
            game = game.remarked(format!(
                "the link ends in #{turn}, so its moves from that turn on are left out"
            ));
        }
        if !self.best {
            let cut = turn.map(|turn| game.continued(turn, &[]));
            return Ok((cut.unwrap_or(Ok(game))?, None));
        }
        let turn = turn.unwrap_or(1);
        let solution = solver.solve(&game.at_turn(turn)?);
        let open = (!solution.proven()).then_some((solution.best, solution.upper));
        Ok((game.continued(turn, &solution.line)?, open))
    }
}

/// The side's game on a deal, which a bot may know by its number.
fn played(side: &Side, rules: &Rules, deal: &Deal, index: Option<u64>) -> Result<Game> {
    let (team, start, mut log) = (side.team(rules)?, Position::new(rules, deal), Vec::new());
    match Lineup::of(&*team) {
        Some(lineup) => log = lineup.play_deal(index, start)?,
        None => _ = team.play(start, &mut log)?,
    }
    let moves: Vec<_> = log.iter().map(|decision| decision.action).collect();
    Ok(Game::new(rules, deal, &moves)?)
}
