//! The reports of the commands that work through many deals.

mod book;
mod bound;
mod causes;
mod compare;
mod cross_play;
mod fouls;
mod games;
mod losses;
mod rows;
mod rules;
mod scores;
mod table;

use serde_json::{Value, json};

pub(crate) use book::Book;
pub(crate) use games::story;

use super::numbers::{count, counted};
use super::{Document, Report, verify};
use crate::analysis::{Deals, Job, Run, Shard};
use crate::task::Findings;
use crate::task::words::in_site_letters;

impl Findings {
    fn title(&self) -> String {
        let plan = &self.run.plan;
        let table = format!(
            "{} players, {}",
            plan.rules.players(),
            plan.rules.variant().name()
        );
        let name = plan.sides.join(" against ");
        match plan.job {
            Job::Analyze => format!("Analysis of {name}: {table}"),
            Job::Bound => format!("Best scores: {table}"),
            Job::Simulate => format!("Scores of {name}: {table}"),
            Job::Losses => format!("Losses of {name}: {table}"),
            Job::Compare => format!("{name}: {table}"),
        }
    }

    fn sample(&self) -> String {
        let Run {
            plan, shard, tally, ..
        } = &self.run;
        let done = counted(tally.deals, plan.job.unit());
        match (&plan.deals, self.run.short_of()) {
            (Deals::File(name), _) if self.cut_short => format!("{done} from {name} (unfinished)"),
            (Deals::File(name), _) => format!("{done} from {name}"),
            (Deals::Random(sample), None) => format!("{done}, seed {}", sample.seed),
            (Deals::Random(sample), Some(all)) => {
                let part = if *shard == Shard::WHOLE {
                    "unfinished".into()
                } else {
                    format!("shard {shard}")
                };
                format!("{done} of {} ({part}), seed {}", count(all), sample.seed)
            }
        }
    }
}

impl Report for Findings {
    fn rows(&self) -> Vec<Value> {
        rows::rows(&json!(self))
    }

    fn page(&self) -> Document {
        let (plan, losses) = (&self.run.plan, &self.run.tally.losses);
        let causes = losses.by_cause.ranked().into_iter();
        let rules = causes.flat_map(|(&cause, _)| losses.rules_of(cause));
        let sources = self.run.tally.causes.sources.keys();
        let own = sources
            .flat_map(|it| it.case.iter().chain([&it.rule]))
            .chain(&plan.sides);
        let names = Vec::from_iter(rules.map(|it| it.0.to_string()).chain(own.cloned()));
        (self.document()).reworded(|text| in_site_letters(plan.rules.variant(), &names, text))
    }

    fn document(&self) -> Document {
        let (run, plan, examples) = (&self.run, &self.run.plan, &self.examples);
        let mut page = Document::new(self.title());
        page.fact("Rules", &plan.rules)
            .fact("Sample", self.sample())
            .fact("Command", &plan.command);
        if run.tally.deals == 0 {
            page.finding(format_args!("No {} was finished.", plan.job.unit()));
            return page;
        }
        causes::finding(run, &mut page);
        match plan.job {
            Job::Bound => bound::finding(run, &mut page),
            Job::Compare => compare::finding(run, &mut page),
            Job::Simulate | Job::Losses | Job::Analyze => scores::finding(run, &mut page),
        }
        fouls::finding(run, &mut page);
        if let Some(checked) = &self.verified {
            page.answer("Decoding", verify::answer(checked));
        } else if plan.job == Job::Analyze {
            page.answer("Decoding", "There is no hat code to check.");
        }
        if plan.job.charges() {
            match causes::answer(run) {
                Some(answer) => _ = page.answer("Loss", answer),
                None => losses::finding(run, &mut page),
            }
            causes::section(run, examples, &mut page);
            losses::by_seat(run, &mut page);
            losses::reasons(run, examples, &mut page);
            losses::luck(run, &mut page);
            losses::by_rule(run, &mut page);
            losses::by_turn(run, &mut page);
        }
        if plan.job == Job::Compare {
            compare::difference(run, &mut page);
        }
        compare::ranking(run, &mut page);
        scores::section(run, &mut page);
        fouls::of_run(run, &mut page);
        if plan.bounds() {
            bound::reasons(run, examples, &mut page);
        }
        if let Some(checked) = &self.verified {
            page.append(checked.document());
        } else if plan.extras.audit {
            page.append(verify::audit_document(&run.tally.audit));
        }
        page
    }
}
