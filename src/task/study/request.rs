//! A study as the user put it, and the plan and teams that come of that.

use anyhow::{Result, ensure};

use crate::analysis::{Codes, Deals, Extras, Job, Plan, Revisions, Sample, Work};
use crate::conventions::Team;
use crate::formats::stored_run;
use crate::game::{Options, Rules, Variant};
use crate::solver::Solver;
use crate::task::input::Input;
use crate::task::request::{RuleChoices, check_count};
use crate::task::side::{Side, USUAL_PLAYERS};
use crate::task::words::counted;
use crate::verify::Verifier;

/// What a study of many deals is asked. A study ignores the fields that its command has no flag for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyRequest {
    /// Who plays: nobody for `bound`, two sides for `compare`, and otherwise one.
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
}

/// A plan, and its teams in order.
pub(crate) struct Prepared {
    pub(crate) plan: Plan,
    pub(super) request: StudyRequest,
    pub(super) teams: Vec<Box<dyn Team>>,
    /// What checks the clues, if that was asked for and there is a hat code.
    pub(super) verifier: Option<Verifier>,
}

impl Prepared {
    /// What will spoil the scores, and is worth saying before any game is played.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        (self.request.sides.iter()).filter_map(|side| side.warning(&self.plan.rules))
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
        };
        let (first, (variant, options)) = (self.sides.first(), self.defaults());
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
            .map(|side| side.team(&rules))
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
            command: self.command(job, &rules, &deals, extras),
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
        plan.revisions = plan.revisions_today(self.sides.iter().filter_map(Side::recipe));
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
    fn defaults(&self) -> (Variant, Options) {
        let Some(first) = self.sides.first() else {
            return (Variant::standard(), Options::DEFAULT);
        };
        let mut options = first.options;
        options.empty_clues = self.sides.iter().any(|side| side.options.empty_clues);
        (first.variant.clone(), options)
    }

    /// The one spelling of the command, however it was typed.
    fn command(&self, job: Job, rules: &Rules, deals: &Deals, extras: Extras) -> String {
        let mut words = vec!["hanahat".to_owned(), job.name().into()];
        words.extend(self.sides.iter().map(Side::to_string));
        let (variant, options) = self.defaults();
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
        words.join(" ")
    }
}

pub(super) fn codes(sides: &[Side], rules: &Rules) -> Codes {
    let code = |side: &Side| (side.code(rules), side.is_file());
    stored_run::identify(&Vec::from_iter(sides.iter().map(code)))
}

/// A word that a POSIX shell passes on as it is.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:=/".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
