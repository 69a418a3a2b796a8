//! What a run is asked to do, and how far it has come.

use bitvec::vec::BitVec;
use serde::{Deserialize, Serialize};

use super::{Sample, Shard, Study, Tally};
use crate::conventions::Team;
use crate::game::Rules;
use crate::solver::Solver;
use crate::verify::Verifier;

/// The command that a run answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Job {
    Analyze,
    Bound,
    Simulate,
    Losses,
    Compare,
}

impl Job {
    pub(crate) const ALL: [Self; 5] = [
        Self::Analyze,
        Self::Bound,
        Self::Simulate,
        Self::Losses,
        Self::Compare,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Analyze => "analyze",
            Self::Bound => "bound",
            Self::Simulate => "simulate",
            Self::Losses => "losses",
            Self::Compare => "compare",
        }
    }

    pub(crate) fn charges(self) -> bool {
        matches!(self, Self::Analyze | Self::Losses)
    }

    /// The number of conventions that the command names.
    pub(crate) fn sides(self) -> usize {
        match self {
            Self::Bound => 0,
            Self::Compare => 2,
            _ => 1,
        }
    }

    /// What the command counts.
    pub(crate) fn unit(self) -> &'static str {
        if self == Self::Bound { "deal" } else { "game" }
    }
}

/// Where the deals come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Deals {
    Random(Sample),
    File(String),
}

/// Work that a command does only on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extras {
    /// Solve each deal apart from the games.
    pub(crate) bound: bool,
    /// Check every clue given.
    pub(crate) audit: bool,
    /// Weigh each loss over this many orders of the deck.
    pub(crate) luck: Option<u64>,
}

/// Everything on which a run's tally depends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) job: Job,
    #[serde(with = "by_name")]
    pub(crate) rules: Rules,
    /// The conventions named, which are the first teams of the tally.
    pub(crate) sides: Vec<String>,
    /// A checksum of their hat codes, since a code file may change and keep its name.
    pub(crate) codes: u64,
    /// The rules switched off in turn, which are its other teams.
    pub(crate) ranked: Vec<String>,
    pub(crate) deals: Deals,
    pub(crate) budget: u64,
    pub(crate) extras: Extras,
    /// The command line that gives the same figures.
    pub(crate) command: String,
}

impl Plan {
    pub(crate) fn solver(&self) -> Solver {
        Solver::with_budget(self.budget)
    }

    pub(crate) fn bounds(&self) -> bool {
        self.extras.bound || matches!(self.job, Job::Analyze | Job::Bound)
    }

    /// The study that carries out the plan, given its sides' teams and then its ranked ones.
    pub(crate) fn study<'a>(
        &'a self,
        teams: &'a [Box<dyn Team>],
        verifier: Option<&'a Verifier>,
    ) -> Study<'a> {
        let study = Study::new(&self.rules).with_budget(self.budget);
        let mut study = teams.iter().fold(study, |study, team| study.team(&**team));
        if self.bounds() {
            study = study.with_bound();
        }
        if self.job.charges() {
            study = study.with_losses();
        }
        if let Some(verifier) = verifier {
            study = study.with_audit(verifier);
        }
        if let Some(orders) = self.extras.luck {
            study = study.with_luck(orders, self.sample().map_or(0, |sample| sample.seed));
        }
        study
    }

    pub(crate) fn sample(&self) -> Option<Sample> {
        match self.deals {
            Deals::Random(sample) => Some(sample),
            Deals::File(_) => None,
        }
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(&self.rules, self.sides.len() + self.ranked.len())
    }
}

/// A plan, the blocks of it that are finished, and their tally.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    /// One bit a block; none for the deals of a file.
    pub(crate) finished: BitVec<u64>,
    pub(crate) tally: Tally,
}

impl Run {
    pub(crate) fn new(plan: Plan, shard: Shard) -> Self {
        Self {
            finished: BitVec::repeat(false, plan.sample().map_or(0, Sample::blocks)),
            tally: plan.empty_tally(),
            plan,
            shard,
        }
    }

    /// The blocks of the shard that are still to do.
    pub(crate) fn pending(&self) -> Vec<usize> {
        let blocks = self
            .plan
            .sample()
            .into_iter()
            .flat_map(|sample| self.shard.blocks(sample));
        blocks.filter(|&block| !self.finished[block]).collect()
    }

    /// The deals of the whole run, if it has done fewer.
    pub(crate) fn short_of(&self) -> Option<u64> {
        let deals = self.plan.sample()?.deals;
        (self.tally.deals < deals).then_some(deals)
    }

    /// Whether the parts of a run that was read from disk fit together.
    pub(crate) fn is_consistent(&self) -> bool {
        let Self {
            plan,
            shard,
            finished,
            tally,
        } = self;
        plan.sample().is_some_and(|sample| {
            shard.is_valid()
                && plan.sides.len() == plan.job.sides()
                && finished.len() == sample.blocks()
                && tally.deals == sample.deals_in(finished.iter_ones())
                && tally.teams.len() == plan.empty_tally().teams.len()
                && tally.max == plan.rules.variant().max_score()
        })
    }
}

/// Stores rules by what a user would type, and checks them again when they are read.
mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::game::{CardSet, Options, Rules, Suit, Variant};

    /// The variant's name, its suits and the copies in the first, the players and the options.
    type Stored = (String, usize, Vec<u8>, usize, Options);

    pub(super) fn serialize<S: Serializer>(rules: &Rules, to: S) -> Result<S::Ok, S::Error> {
        let variant = rules.variant();
        let first_suit = variant.faces() & CardSet::of_suit(Suit::new(0));
        let copies = first_suit
            .iter()
            .map(|card| variant.copies().count(card))
            .collect();
        let name = variant.name().to_owned();
        let stored: Stored = (
            name,
            variant.suits(),
            copies,
            rules.players(),
            *rules.options(),
        );
        stored.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rules, D::Error> {
        let (name, suits, copies, players, options) = Stored::deserialize(from)?;
        let variant = match Variant::custom(suits, &copies) {
            Ok(custom) if custom.name() == name => custom,
            _ => Variant::named(&name).map_err(D::Error::custom)?,
        };
        Rules::new(variant, players, options).map_err(D::Error::custom)
    }
}
