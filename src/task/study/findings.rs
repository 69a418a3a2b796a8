//! What a study found, with everything that its report shows.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

use super::drive::Outcome;
use super::examples::Examples;
use super::request::{Prepared, codes};
use super::rows::{Row, Rows};
use crate::analysis::{BOT, Job, Revisions, Run, Tally, Work};
use crate::formats::code_file;
use crate::game::Rules;
use crate::task::side::Side;
use crate::task::verify::Verified;
use crate::verify::Verifier;
use crate::work::Hook;

/// The result of a study, finished or not. Its serde form is the JSON of the study's command.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) run: Run,
    pub(crate) verified: Option<Verified>,
    pub(crate) examples: Examples,
    /// Whether the work stopped within a part, which is the only sign of it for the deals of a file.
    pub(crate) cut_short: bool,
}

impl Findings {
    /// The figures with their intervals. The sides are its first teams, in order.
    pub fn tally(&self) -> &Tally {
        &self.run.tally
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.run.plan.rules
    }

    /// For `analyze`, the verdicts on the hat code that was played, if there is one.
    pub fn verified(&self) -> Option<&Verified> {
        self.verified.as_ref()
    }

    fn new(run: Run, verifier: Option<Verifier>, examples: bool, mut work: Work) -> Self {
        let verified = verifier
            .filter(|_| run.plan.job == Job::Analyze)
            .map(|verifier| {
                let verification = verifier.with_hook(work.hook.clone()).everywhere();
                Verified::new(verification.with_audit(&run.tally.audit), None)
            });
        work.budget = Some(run.plan.budget);
        let examples = examples.then(|| Examples::solve(&run, &mut work.solver()));
        // A cancelled solver would show lines and losses that the tally contradicts.
        let examples = examples.filter(|_| !work.hook.is_cancelled());
        Self {
            run,
            verified,
            examples: examples.unwrap_or_default(),
            cut_short: false,
        }
    }

    /// The findings of a stored run, and any remark on them. It plays nothing, and asks for the
    /// `side` of a name only where `analyze` has a code to verify that the run does not hold.
    pub(crate) fn stored(
        run: Run,
        side: impl FnOnce(&str) -> Result<Side>,
        examples: bool,
    ) -> Result<(Self, Option<String>)> {
        let (plan, mut verifier, mut remark) = (&run.plan, None, None);
        if plan.job == Job::Analyze && !plan.sides[0].starts_with(BOT) {
            let needed = || format!("the run's verdicts need the code of {}", plan.sides[0]);
            let side = match (&plan.code_files[0], code_file::split_name(&plan.sides[0])) {
                (Some(text), Some((path, options))) => Side::code_file(path, text)
                    .and_then(|side| side.with(options))
                    .map_err(Into::into),
                _ => side(&plan.sides[0]),
            };
            let sides = [side.with_context(needed)?];
            let changed = codes(&sides, &plan.rules).differ(plan.codes);
            ensure!(
                !changed,
                "the code of {} has changed since the run",
                sides[0]
            );
            let name = sides[0].entry().map(|entry| entry.name);
            let revised = name.filter(|&it| plan.revisions.get(it) != Revisions::of([it]).get(it));
            remark = revised.map(|name| {
                format!("another revision of {name} played the games; the verdicts are on this release's code")
            });
            // On a variant that is now refused, the verdicts say so beside the stored audit.
            let refused = |_| Some(Verifier::new(sides[0].code(&plan.rules)?, &plan.rules));
            verifier = sides[0].verifier(&plan.rules).unwrap_or_else(refused);
        }
        Ok((Self::new(run, verifier, examples, Work::default()), remark))
    }
}

impl Prepared {
    /// Adds to a run that was played the `rest` of its games and, until `hook` cancels them, the
    /// verdicts and the example games.
    pub(crate) fn findings(self, mut run: Run, rest: Option<Tally>, hook: Hook) -> Findings {
        let cut_short = rest.map(|rest| run.tally.merge(rest)).is_some();
        let work = Work {
            hook,
            ..self.request.work
        };
        let found = Findings::new(run, self.verifier, self.request.examples, work);
        Findings { cut_short, ..found }
    }
}

/// Plays a plan's shard from its start, and hands `each` the rows as they come. The first bad line of
/// a deal file is the failure.
pub(crate) fn carry_out(
    prepared: Prepared,
    rows: Option<&Rows>,
    mut each: impl FnMut(Vec<Row>) -> Result<()> + Send,
) -> Result<(Findings, Outcome)> {
    let (hook, bad_line) = (prepared.request.work.hook.clone(), OnceLock::new());
    let mut run = Run::new(prepared.plan.clone(), prepared.request.shard);
    let refuse = |error| _ = bad_line.set(error);
    let (outcome, rest) =
        prepared.play(&mut run, rows, hook.clone(), |_, rows| each(rows), &refuse)?;
    let outcome = bad_line
        .into_inner()
        .map_or(outcome, |it| Outcome::Failed(it.into()));
    Ok((prepared.findings(run, rest, hook), outcome))
}
