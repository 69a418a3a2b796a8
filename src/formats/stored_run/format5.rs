//! The layout that is written: that of format 2; for each side the text of its code file, if it has
//! one, which format 3 added; the causes and the losses by seat, from format 4; and the fouls, from
//! format 5. The earlier formats are read as runs that lack those parts.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::envelope::{COUNT, RUN, take};
use super::tally::{Charges, Example, charges, restore_example, store_charges, store_example};
use super::{format1, format2};
use crate::analysis::{self, Moments, Run, Worth};
use crate::conventions::{self, Patience};
use crate::loss::mishap::{Detail, Mishap, Source};
use crate::verify::Faults;

#[derive(Serialize, Deserialize)]
struct Causes {
    /// `--causes`.
    asked: bool,
    games: u64,
    /// The rules of the examples, which name them by place here so that each is stored once.
    rules: Vec<String>,
    sources: Vec<Cause>,
    by_seats: Charges<u8>,
}

/// Kinds go by name, so that a release can add one.
#[derive(Serialize, Deserialize)]
struct Cause {
    mishap: String,
    detail: Option<String>,
    rule: String,
    case: Option<String>,
    failure: Option<String>,
    times: (i64, u64),
    gain: (i64, u64),
    unmeasured: u64,
    /// The game without its rules, those rules, and the turn.
    example: (Example, Vec<u32>, u32),
}

impl Causes {
    fn new(Run { plan, tally, .. }: &Run) -> Self {
        let examples = tally.causes.sources.values().map(|it| &it.example.0);
        let rules = BTreeSet::from_iter(examples.flat_map(|it| &it.rules).map(|it| it.to_string()));
        let rules = Vec::from_iter(rules);
        let example = |(game, turn): &(analysis::Example, usize)| {
            let (index, cards, moves, names) = store_example(game);
            let place = |name: &str| rules.partition_point(|it| **it < *name) as u32;
            (
                (index, cards, moves, Vec::new()),
                Vec::from_iter(names.iter().map(|it| place(it))),
                *turn as u32,
            )
        };
        let cause = |(source, worth): (&Source<String>, &Worth)| Cause {
            mishap: source.mishap.name().into(),
            detail: source.detail.map(|it| it.name().into()),
            rule: source.rule.clone(),
            case: source.case.clone(),
            failure: source.failure.map(|it| it.name().into()),
            times: (worth.times.sum, worth.times.squares),
            gain: (worth.gain.sum, worth.gain.squares),
            unmeasured: worth.unmeasured,
            example: example(&worth.example),
        };
        Self {
            asked: plan.extras.causes,
            games: tally.causes.games,
            sources: tally.causes.sources.iter().map(cause).collect(),
            rules,
            by_seats: store_charges(&tally.losses.by_seats, |seats| seats),
        }
    }

    fn restore(self, Run { plan, tally, .. }: &mut Run) -> Result<(), String> {
        fn known<T>(name: String, find: impl Fn(&str) -> Option<T>) -> Result<T, String> {
            find(&name).ok_or_else(|| format!("the cause {name:.40?}"))
        }
        let fault = |name: &str| Faults::ALL.iter().find(|it| it.name() == name);
        let moments = |(sum, squares)| Moments { sum, squares };
        (plan.extras.causes, tally.causes.games) = (self.asked, self.games);
        tally.losses.by_seats = charges(self.by_seats, |seats| seats);
        for it in self.sources {
            let source = Source {
                mishap: known(it.mishap, Mishap::named)?,
                detail: it.detail.map(|it| known(it, Detail::named)).transpose()?,
                rule: it.rule,
                case: it.case,
                failure: it.failure.map(|it| known(it, fault)).transpose()?,
            };
            let (mut game, places, turn) = it.example;
            let rules = places
                .iter()
                .map(|&place| Some(self.rules.get(place as usize)?.clone().into()));
            game.3 = rules
                .collect::<Option<_>>()
                .ok_or("a rule that it does not list")?;
            let worth = Worth {
                times: moments(it.times),
                gain: moments(it.gain),
                unmeasured: it.unmeasured,
                example: (restore_example(game), turn as usize),
            };
            tally.causes.sources.insert(source, worth);
        }
        Ok(())
    }
}

/// The retries and the forfeit that a foul gets; then each team and place with its illegal moves,
/// time-outs, crashes and forfeits.
type Fouls = (u8, bool, Vec<(u32, u32, [u64; 4])>);

fn store_fouls(Run { plan, tally, .. }: &Run) -> Fouls {
    let counts = tally.fouls.iter().map(|(&(team, place), it)| {
        (
            team as u32,
            place as u32,
            [it.illegal, it.timeouts, it.crashes, it.forfeits],
        )
    });
    let Patience { retries, forfeit } = plan.extras.patience;
    (retries, forfeit, counts.collect())
}

fn restore_fouls((retries, forfeit, counts): Fouls, Run { plan, tally, .. }: &mut Run) {
    plan.extras.patience = Patience { retries, forfeit };
    for (team, place, [illegal, timeouts, crashes, forfeits]) in counts {
        let fouls = conventions::Fouls {
            illegal,
            timeouts,
            crashes,
            forfeits,
        };
        tally.fouls.insert((team as usize, place as usize), fouls);
    }
}

pub(crate) fn encode(run: &Run) -> Vec<u8> {
    RUN.seal((
        format2::Run::from(run),
        &run.plan.code_files,
        Causes::new(run),
        store_fouls(run),
    ))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Run> {
    ensure!(
        !bytes.starts_with(COUNT.magic.as_bytes()),
        "an exhaustive count has no shards; the command that saved it prints it"
    );
    let run = RUN.open(bytes, |format, body| {
        let mut run = match format {
            1 => take(body).map(format1::Run::migrate),
            _ => take(body),
        }?
        .restore()?;
        if format >= 3 {
            run.plan.code_files = take(body)?;
        }
        if format >= 4 {
            take::<Causes>(body)?.restore(&mut run)?;
        }
        if format >= 5 {
            restore_fouls(take(body)?, &mut run);
        }
        Ok(run)
    })?;
    RUN.check_fit(run.is_consistent()).map(|()| run)
}
