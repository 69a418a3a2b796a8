//! What a run is asked to do, and how far it has come.

use bitvec::vec::BitVec;

use super::{Revisions, Sample, Shard, Study, Tally, Work};
use crate::conventions::{Lineup, Patience, Recipe, Team};
use crate::game::Rules;
use crate::hat::Code;
use crate::verify::Verifier;

/// What starts the name of a team of outside bots, and what parts its seats' commands.
pub(crate) const BOT: &str = "bot:";
pub(crate) const SEATS: &str = " ;; ";
/// The fewest and the most deals on which `analyze` measures causes. Between them it takes a tenth.
const CAUSE_DEALS: [u64; 2] = [2_000, 20_000];

/// The command that a run answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deals {
    Random(Sample),
    File(String),
}

/// Work that a command does only on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    /// Solve each deal apart from the games.
    pub(crate) bound: bool,
    /// Check every clue given.
    pub(crate) audit: bool,
    /// Weigh each loss over this many orders of the deck.
    pub(crate) luck: Option<u64>,
    /// Measure causes on every deal.
    pub(crate) causes: bool,
    /// With the moves of bots and agents.
    pub(crate) patience: Patience,
}

/// Checksums of a run's code files, since a file may change and keep its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Codes {
    /// Of their content. A run of format 1 has none.
    pub(crate) content: Option<u64>,
    /// As format 1 took it, by which its runs are recognised. A later run with no file has none.
    pub(crate) in_format1: Option<u64>,
}

impl Codes {
    pub(crate) fn differ(self, other: Self) -> bool {
        let pair = (self.content.zip(other.content)).or(self.in_format1.zip(other.in_format1));
        pair.is_some_and(|(ours, theirs)| ours != theirs)
    }
}

/// Everything on which a run's tally depends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub(crate) job: Job,
    pub(crate) rules: Rules,
    /// The conventions named, which are the first teams of the tally.
    pub(crate) sides: Vec<String>,
    /// For each side, the text of its code file. Runs stored in formats 1 and 2 lack it.
    pub(crate) code_files: Vec<Option<String>>,
    pub(crate) codes: Codes,
    pub(crate) revisions: Revisions,
    /// The rules switched off in turn, which are its other teams.
    pub(crate) ranked: Vec<String>,
    pub(crate) deals: Deals,
    pub(crate) budget: u64,
    pub(crate) extras: Extras,
    /// The command line that gives the same figures.
    pub(crate) command: String,
}

impl Plan {
    pub(crate) fn bounds(&self) -> bool {
        self.extras.bound || matches!(self.job, Job::Analyze | Job::Bound)
    }

    /// Whether the solver, and so its budget, has a say in the tally.
    pub(crate) fn solves(&self) -> bool {
        self.bounds() || self.job.charges()
    }

    /// The number of deals, from the first, on which causes are measured.
    pub(crate) fn cause_deals(&self) -> u64 {
        let [fewest, most] = CAUSE_DEALS;
        match self.job {
            _ if self.extras.causes => u64::MAX,
            Job::Analyze => self
                .sample()
                .map_or(most, |it| (it.deals / 10).clamp(fewest, most)),
            _ => 0,
        }
    }

    /// Whether a foul is counted, rather than the end of the run.
    pub(crate) fn counts_fouls(&self) -> bool {
        self.extras.patience != Patience::default()
    }

    /// Who has each seat on a deal, given the first side's team.
    pub(crate) fn seated(&self, team: &dyn Team, deal: u64) -> Vec<&str> {
        let side = &*self.sides[0];
        let named = (side.strip_prefix(BOT)).map_or(vec![side], |it| it.split(SEATS).collect());
        let places = self
            .rules
            .seats()
            .map(|seat| Lineup::place_in(team, deal, seat));
        places.map(|place| named[place % named.len()]).collect()
    }

    /// The agent in each seat, if the first side is of several different bots.
    pub(crate) fn agents(&self) -> Vec<&str> {
        let bots = self.sides.first().and_then(|it| it.strip_prefix(BOT));
        let agents = Vec::from_iter(bots.into_iter().flat_map(|it| it.split(SEATS)));
        match agents.iter().all(|it| *it == agents[0]) {
            true => Vec::new(),
            false => agents,
        }
    }

    /// Each of those agents once, with the mask of its seats.
    pub(crate) fn seats_of_agents(&self) -> Vec<(&str, u8)> {
        let mut masks: Vec<(&str, u8)> = Vec::new();
        for (seat, agent) in self.agents().into_iter().enumerate() {
            match masks.iter_mut().find(|it| it.0 == agent) {
                Some((_, mask)) => *mask |= 1 << seat,
                None => masks.push((agent, 1 << seat)),
            }
        }
        masks
    }

    /// Today's revisions of what would decide the tally, if these conventions played.
    pub(crate) fn revisions_today<'a>(&self, sides: impl Iterator<Item = &'a Recipe>) -> Revisions {
        let parts = [
            ("game", true),
            ("solver", self.solves()),
            ("ledger", self.job.charges()),
            ("reasons", self.job.charges()),
            ("causes", self.cause_deals() > 0),
            ("audit", self.extras.audit || self.job == Job::Analyze),
        ];
        let parts = parts
            .into_iter()
            .filter_map(|(part, used)| used.then_some(part));
        Revisions::of(parts.chain(sides.map(|side| side.entry().name)))
    }

    /// What to say of a stored run whose figures this release would not quite repeat.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = String> + use<> {
        let reasons = self.revisions.remark().filter(|_| self.job.charges());
        let sees_all = self.sides.iter().all(|it| it.starts_with("cheat"));
        let unfair = self
            .rules
            .variant()
            .check_players(sees_all)
            .err()
            .filter(|_| !self.sides.is_empty());
        let unfair = unfair.map(|cause| format!("these players were told too much: {cause}"));
        reasons.map(String::from).into_iter().chain(unfair)
    }

    /// The study that carries out the plan, given its sides' teams and then its ranked ones.
    pub(crate) fn study<'a>(
        &'a self,
        teams: &'a [Box<dyn Team>],
        verifier: Option<&'a Verifier>,
        code: Option<&'a Code>,
        work: Work,
    ) -> Study<'a> {
        let seed = self.sample().map_or(0, |sample| sample.seed);
        let shared = self
            .seats_of_agents()
            .into_iter()
            .map(|it| it.1)
            .filter(|it| it.count_ones() > 1);
        Study {
            code,
            cause_deals: self.cause_deals(),
            seats: (0..self.agents().len())
                .map(|seat| 1 << seat)
                .chain(shared)
                .collect(),
            given: &[],
            keep: None,
            rules: &self.rules,
            teams: teams.iter().map(|team| &**team).collect(),
            bound: self.bounds(),
            losses: self.job.charges(),
            luck: self.extras.luck.map(|orders| (orders, seed)),
            verifier,
            work,
        }
    }

    pub(crate) fn sample(&self) -> Option<Sample> {
        match self.deals {
            Deals::Random(sample) => Some(sample),
            Deals::File(_) => None,
        }
    }

    fn teams(&self) -> usize {
        self.sides.len() + self.ranked.len()
    }
}

/// A plan, the blocks of it that are finished, and their tally.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    /// One bit a block; none for the deals of a file.
    pub(crate) finished: BitVec<u8>,
    pub(crate) tally: Tally,
}

impl Run {
    pub(crate) fn new(plan: Plan, shard: Shard) -> Self {
        Self {
            finished: BitVec::repeat(false, plan.sample().map_or(0, Sample::blocks)),
            tally: Tally::new(&plan.rules, plan.teams()),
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

    /// Each rule that was switched off with its team's number, the most valuable first.
    pub(crate) fn ranked_rules(&self) -> Vec<(&str, usize)> {
        let names = self.plan.ranked.iter().map(String::as_str);
        let mut rules = Vec::from_iter(names.zip(self.plan.sides.len()..));
        let worth = |team| self.tally.difference(team).value;
        rules.sort_by(|a, b| worth(b.1).total_cmp(&worth(a.1)));
        rules
    }

    /// Whether losses are known by seat. A mixed team's games from an earlier release have none.
    pub(crate) fn has_seats(&self) -> bool {
        let (losses, seats) = (&self.tally.losses, self.plan.agents().len());
        let by_seat = (0..seats).map(|seat| losses.by_seats.get(&(1 << seat)).points.sum);
        seats > 0
            && by_seat.sum::<i64>()
                == losses
                    .by_cause
                    .iter()
                    .map(|it| it.1.points.sum)
                    .sum::<i64>()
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
                && plan.code_files.len() == plan.sides.len()
                && finished.len() == sample.blocks()
                && tally.deals == sample.deals_in(finished.iter_ones())
                && tally.causes.games <= tally.deals
                && plan.agents().len() <= plan.rules.players()
                && tally.teams.len() == plan.teams()
                && tally.max == plan.rules.variant().max_score()
        })
    }
}
