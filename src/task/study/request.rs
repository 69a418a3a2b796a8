//! A study as the user put it, and the plan and teams that come of that.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::log::LogSink;
use crate::analysis::{Codes, Deals, Extras, Given, Job, Plan, Revisions, Sample, Shard, Work};
use crate::conventions::{Lineup, Patience, Team};
use crate::formats::stored_run;
use crate::game::{Options, Rules, Variant};
use crate::solver::Solver;
use crate::task::input::Input;
use crate::task::request::{RuleChoices, check_count};
use crate::task::side::{Side, USUAL_PLAYERS};
use crate::task::words::{counted, quoted};
use crate::verify::Verifier;

/// What a study of many deals is asked. A study ignores the fields that its command has no flag for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyRequest {
    /// Who plays: nobody for `bound`, two sides for `compare`, two or more for `cross_play`, and otherwise one.
    pub sides: Vec<Side>,
    /// The number of random deals.
    pub deals: u64,
    /// Chooses them.
    pub seed: u64,
    /// Deals to take in their place, one a line.
    pub deal_file: Option<Input>,
    /// For `simulate`: also solve each deal.
    pub bound: bool,
    /// For `simulate` and `losses`: also check that every clue given decodes.
    pub audit: bool,
    /// For `losses` and `analyze`: split each loss into what was to be expected and the luck of the
    /// deck, over this many orders.
    pub luck: Option<u64>,
    /// For `losses` and `analyze`: count the mishaps of every game, and measure what each source of
    /// them is worth. `analyze` otherwise does so on part of its sample.
    pub causes: bool,
    /// With one side: also switch each rule off in turn, and rank what each is worth.
    pub rank_rules: bool,
    /// Also solve the example games that the HTML report shows.
    pub examples: bool,
    /// Choices over the rules that the first side was designed for.
    pub rules: RuleChoices,
    /// The budget, the memory and the hook.
    pub work: Work,
    pub(crate) shard: Shard,
    pub(crate) patience: Patience,
    pub(crate) log: Option<LogSink>,
    /// Games that are taken in place of playing, in the order of their deals.
    pub(crate) given: Option<Arc<[Given]>>,
}

/// A plan, and its teams in order.
pub(crate) struct Prepared {
    pub(crate) plan: Plan,
    pub(crate) request: StudyRequest,
    pub(super) teams: Vec<Box<dyn Team>>,
    /// What checks the clues, if that was asked for and there is a hat code.
    pub(super) verifier: Option<Verifier>,
}

impl Prepared {
    /// The first team, if its seats are filled one by one.
    pub(crate) fn lineup(&self) -> Option<&Lineup> {
        Lineup::of(&**self.teams.first()?)
    }

    /// What will spoil the scores, and is worth saying before any game is played.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        (self.request.sides.iter().flat_map(Side::seats))
            .filter_map(|side| side.warning(&self.plan.rules))
    }
}

impl StudyRequest {
    /// These sides on so many deals of seed 0, with nothing extra.
    pub fn new(sides: impl IntoIterator<Item = Side>, deals: u64) -> Self {
        Self {
            sides: sides.into_iter().collect(),
            deals,
            seed: 0,
            deal_file: None,
            bound: false,
            audit: false,
            luck: None,
            causes: false,
            rank_rules: false,
            examples: false,
            rules: RuleChoices::default(),
            work: Work::default(),
            shard: Shard::WHOLE,
            patience: Patience::default(),
            log: None,
            given: None,
        }
    }

    /// Checks the request and builds its teams, but plays nothing.
    pub(crate) fn prepare(self, job: Job) -> Result<Prepared> {
        let (name, wanted, given) = (job.name(), job.sides(), self.sides.len());
        ensure!(
            given == wanted,
            "{name} takes {}, not {given}",
            counted(wanted as u64, "side")
        );
        check_count("deals", self.deal_file.is_none().then_some(self.deals))?;
        check_count("orders", self.luck)?;
        let (seed, deals) = (self.seed, self.deals);
        let deals = match &self.deal_file {
            Some(file) => Deals::File(file.name.clone()),
            None => Deals::Random(Sample { seed, deals }),
        };
        let extras = Extras {
            bound: self.bound && job == Job::Simulate,
            audit: self.audit && matches!(job, Job::Simulate | Job::Losses),
            luck: self.luck.filter(|_| job.charges()),
            causes: self.causes && job.charges(),
            patience: match self.sides.iter().any(Side::is_lineup) {
                true => self.patience,
                false => Patience::default(),
            },
        };
        let (first, (variant, options)) = (
            self.sides.first(),
            self.defaults(|it| (it.variant.clone(), it.options)),
        );
        let players = first.map_or(USUAL_PLAYERS, |side| side.usual_players);
        let rules = self.rules.rules(variant, players, options)?;

        let mut sides = self.sides.clone();
        let mut ranked = Vec::new();
        if let Some(side) = first.filter(|_| self.ranks(job)) {
            for rule in side.recipe().into_iter().flat_map(|it| it.rules_on(&rules)) {
                sides.push(side.clone().without(rule)?);
                ranked.push(rule.to_owned());
            }
            ensure!(
                !ranked.is_empty(),
                "{side} has no rule that can be switched off"
            );
        }
        let teams = sides
            .iter()
            .map(|side| side.patient_team(&rules, self.patience))
            .collect::<Result<_>>()?;
        let audited = first.filter(|_| extras.audit || job == Job::Analyze);
        let verifier = audited.and_then(|side| side.verifier(&rules).ok()?);
        ensure!(
            verifier.is_some() || !extras.audit,
            "{} has no hat code to audit",
            self.sides[0]
        );
        let mut plan = Plan {
            job,
            command: String::new(),
            code_files: Vec::from_iter(self.sides.iter().map(|it| it.text().map(String::from))),
            codes: codes(&self.sides, &rules),
            revisions: Revisions::default(),
            rules,
            sides: self.sides.iter().map(Side::to_string).collect(),
            ranked,
            deals,
            budget: self.work.budget.unwrap_or(Solver::DEFAULT_BUDGET),
            extras,
        };
        let seats = self.sides.iter().flat_map(Side::seats);
        plan.revisions = plan.revisions_today(seats.filter_map(Side::recipe));
        plan.command = self.command(job.name(), job, &plan, self.defaults(Side::spelled_rules));
        Ok(Prepared {
            plan,
            request: self,
            teams,
            verifier,
        })
    }

    fn ranks(&self, job: Job) -> bool {
        self.rank_rules && job.sides() == 1
    }

    /// The first side's rules, with empty clues if either side was designed for them.
    fn defaults(&self, of: fn(&Side) -> (Variant, Options)) -> (Variant, Options) {
        let Some((variant, mut options)) = self.sides.first().map(of) else {
            return (Variant::standard(), Options::DEFAULT);
        };
        options.empty_clues = self.sides.iter().any(|side| of(side).1.empty_clues);
        (variant, options)
    }

    /// The one spelling of the command of this name, however it was typed.
    pub(super) fn command(
        &self,
        name: &str,
        job: Job,
        Plan {
            rules,
            deals,
            extras,
            ..
        }: &Plan,
        (variant, options): (Variant, Options),
    ) -> String {
        let mut words = vec!["hanahat".to_owned(), name.into()];
        words.extend(self.sides.iter().map(Side::spelling));
        words.extend(self.rules.flags(rules, &variant, options));
        let mut words = Vec::from_iter(words.iter().map(|word| quoted(word)));
        words.push(match deals {
            Deals::Random(sample) => {
                format!("--{}s {} --seed {}", job.unit(), sample.deals, sample.seed)
            }
            Deals::File(name) => format!("--deal-file {}", quoted(name)),
        });
        let budget = self
            .work
            .budget
            .filter(|&budget| budget != Solver::DEFAULT_BUDGET);
        words.extend(budget.map(|budget| format!("--budget {budget}")));
        words.extend(extras.luck.map(|orders| format!("--luck={orders}")));
        words.extend(extras.causes.then(|| "--causes".into()));
        words.extend(extras.bound.then(|| "--bound".into()));
        words.extend(extras.audit.then(|| "--audit".into()));
        words.extend(self.ranks(job).then(|| "--rank-rules".into()));
        let Patience { retries, forfeit } = self.patience;
        if self.sides.iter().any(Side::is_lineup) || job.name() != name {
            words.extend((retries > 0).then(|| format!("--bot-retries {retries}")));
            words.extend(forfeit.then(|| "--bot-forfeit".into()));
        }
        words.join(" ")
    }
}

pub(super) fn codes(sides: &[Side], rules: &Rules) -> Codes {
    let code = |side: &Side| (side.code(rules), side.is_file());
    // A team of bots has always counted as one side with no code.
    let seats = sides
        .iter()
        .flat_map(|side| match side.seats().iter().any(Side::is_file) {
            true => side.seats(),
            false => std::slice::from_ref(side),
        });
    stored_run::identify(&Vec::from_iter(seats.map(code)))
}
