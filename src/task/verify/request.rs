//! The proof of a side's code, and the audit of its games.

use anyhow::{Context, Result, anyhow};

use super::verified::Verified;
use crate::analysis::{Study, Work};
use crate::task::clue_position;
use crate::task::input::Input;
use crate::task::request::{Error, RuleChoices, check_count};
use crate::task::side::Side;

const USUAL_GAMES: u64 = 10_000;

/// What [`verify`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// The convention or code file.
    pub side: Side,
    /// Check the first clue of a game alone.
    pub opening: bool,
    /// Check the clue of this game or typed position alone. It overrides `opening`.
    pub position: Option<Input>,
    /// The turn of that game; by default the one that a link names, or the first.
    pub turn: Option<usize>,
    /// Audit every clue of this many games. The default is 10,000, but none for one position of a
    /// code that is proved by classes.
    pub games: Option<u64>,
    /// Chooses their deals.
    pub seed: u64,
    /// Choices over the rules that the side was designed for.
    pub rules: RuleChoices,
    /// The hook. A proof has no use for the solver's budget or memory.
    pub work: Work,
}

/// Proves that a hat code decodes, or finds a table where it does not. Once cancelled, it leaves
/// undecided what it has not settled.
pub fn verify(request: VerifyRequest) -> Result<Verified, Error> {
    check_count("games", request.games.filter(|&games| games > 0))?;
    request.run().map_err(Error::new)
}

impl VerifyRequest {
    /// Every position, and the usual audit.
    pub fn new(side: Side) -> Self {
        Self {
            side,
            opening: false,
            position: None,
            turn: None,
            games: None,
            seed: 0,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    fn run(&self) -> Result<Verified> {
        let side = &self.side;
        let read = |input| clue_position::read(input, self.turn, side, &self.rules);
        let (rules, table, remarks) = match self.position.as_ref().map(read).transpose()? {
            Some((rules, table, remarks)) => (rules, Some(table), remarks),
            None => (side.rules(&self.rules)?, None, Vec::new()),
        };
        let verifier = (side.verifier(&rules)?)
            .ok_or_else(|| anyhow!("{side} has no hat code, so there is nothing to verify"))?
            .with_hook(self.work.hook.clone());
        let checked = match &table {
            Some(table) => (verifier.at(&table.position(&rules), &table.marks.0))
                .context("no clue can be given in this position")?,
            None if self.opening => verifier.opening(),
            None => verifier.everywhere(),
        };
        let one_position = (self.opening || table.is_some()) && verifier.code().is_some();
        let games = (self.games).unwrap_or(if one_position { 0 } else { USUAL_GAMES });
        let audit = || {
            let team = side.team(&rules)?;
            let mut study = Study::new(&rules).team(&*team).with_audit(&verifier);
            study.work = self.work.clone();
            let tally = study.run(self.seed, games);
            tally.map_err(|it| anyhow!("deal {}, {}", it.deal, it.cause))
        };
        let verified = match (games > 0).then(audit) {
            Some(Ok(tally)) => Verified::new(checked.with_audit(tally.audit()), None),
            Some(Err(cause)) => Verified::new(checked, Some(cause.to_string())),
            None => Verified::new(checked, None),
        };
        Ok(Verified {
            remarks,
            ..verified
        })
    }
}
