//! A job as the user put it, from flags or from an analysis file.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::analysis::{Codes, Deals, Extras, Job, Plan, Revisions};
use crate::cli::options::{RuleArgs, note};
use crate::cli::team::Side;
use crate::cli::verify::verifier;
use crate::conventions::Team;
use crate::formats::stored_run;
use crate::game::{Options, Rules, Variant};
use crate::solver::Solver;
use crate::verify::Verifier;

/// The table that `bound` assumes.
const USUAL_PLAYERS: usize = 4;

pub struct Request {
    pub job: Job,
    pub sides: Vec<Side>,
    pub rules: RuleArgs,
    pub deals: Deals,
    pub budget: Option<u64>,
    pub extras: Extras,
    pub rank_rules: bool,
}

/// A plan, and its teams in order.
pub struct Prepared {
    pub plan: Plan,
    pub(super) teams: Vec<Box<dyn Team>>,
    /// What checks the clues, if that was asked for and there is a hat code.
    pub(super) verifier: Option<Verifier>,
}

impl Request {
    pub fn prepare(&self) -> Result<Prepared> {
        let rules = self.rules()?;
        let mut sides = self.sides.clone();
        let mut ranked = Vec::new();
        if let Some(side) = self.sides.first().filter(|_| self.rank_rules) {
            for rule in side.switchable_rules() {
                sides.push(side.without(rule)?);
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
        let audited = self
            .sides
            .first()
            .filter(|_| self.extras.audit || self.job == Job::Analyze);
        let verifier = audited.and_then(|side| verifier(side, &rules));
        ensure!(
            verifier.is_some() || !self.extras.audit,
            "{} has no hat code to audit",
            self.sides[0]
        );
        let mut plan = Plan {
            job: self.job,
            command: self.command(&rules),
            codes: codes(&self.sides, &rules),
            revisions: Revisions::default(),
            rules,
            sides: self.sides.iter().map(Side::to_string).collect(),
            ranked,
            deals: self.deals.clone(),
            budget: self.budget.unwrap_or(Solver::DEFAULT_BUDGET),
            extras: self.extras,
        };
        plan.revisions = plan.revisions_today(self.sides.iter().filter_map(Side::recipe));
        Ok(Prepared {
            plan,
            teams,
            verifier,
        })
    }

    fn rules(&self) -> Result<Rules> {
        let (variant, options) = self.defaults();
        self.rules.rules(
            variant,
            self.sides
                .first()
                .map_or(USUAL_PLAYERS, Side::usual_players),
            options,
        )
    }

    /// The first side's rules, with empty clues if either side was designed for them.
    fn defaults(&self) -> (Variant, Options) {
        let Some(first) = self.sides.first() else {
            return (Variant::standard(), Options::DEFAULT);
        };
        let empty_clues = self.sides.iter().any(|side| side.options().empty_clues);
        (
            first.variant(),
            Options {
                empty_clues,
                ..first.options()
            },
        )
    }

    /// The one spelling of the command, however it was typed.
    fn command(&self, rules: &Rules) -> String {
        let mut words = vec!["hanahat".to_owned(), self.job.name().into()];
        words.extend(self.sides.iter().map(|side| quoted(&side.to_string())));
        let (variant, options) = self.defaults();
        words.extend(
            self.rules
                .flags(rules, &variant, options)
                .iter()
                .map(|word| quoted(word)),
        );
        words.push(match &self.deals {
            Deals::Random(sample) => format!(
                "--{}s {} --seed {}",
                self.job.unit(),
                sample.deals,
                sample.seed
            ),
            Deals::File(name) => format!("--deal-file {}", quoted(name)),
        });
        let budget = self
            .budget
            .filter(|&budget| budget != Solver::DEFAULT_BUDGET);
        words.extend(budget.map(|budget| format!("--budget {budget}")));
        words.extend(self.extras.luck.map(|orders| format!("--luck={orders}")));
        let switches = [
            ("--bound", self.extras.bound),
            ("--audit", self.extras.audit),
            ("--rank-rules", self.rank_rules),
        ];
        words.extend(
            switches
                .into_iter()
                .filter(|&(_, on)| on)
                .map(|(flag, _)| flag.into()),
        );
        words.join(" ")
    }
}

fn codes(sides: &[Side], rules: &Rules) -> Codes {
    let code = |side: &Side| (side.code(rules), matches!(side, Side::File(..)));
    stored_run::identify(&Vec::from_iter(sides.iter().map(code)))
}

/// The verifier that a stored `analyze` needs for its report. It starts no bot.
pub fn stored_verifier(plan: &Plan) -> Result<Option<Verifier>> {
    if plan.job != Job::Analyze {
        return Ok(None);
    }
    let sides = [Side::parse(&plan.sides[0], Path::new(""))?];
    ensure!(
        !codes(&sides, &plan.rules).differ(plan.codes),
        "the code of {} has changed since the run",
        sides[0]
    );
    if let Some(name) = sides[0].recipe().map(|recipe| recipe.entry().name)
        && plan.revisions.get(name) != Revisions::of([name]).get(name)
    {
        note(format_args!(
            "another revision of {name} played the games; the verdicts are on this release's code"
        ));
    }
    Ok(verifier(&sides[0], &plan.rules))
}

/// A word that a POSIX shell passes on as it is.
fn quoted(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.,:=/".contains(c))
    {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
