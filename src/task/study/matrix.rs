//! Each side beside each other one, on the same deals.

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::drive::Outcome;
use super::findings::{Findings, carry_out};
use super::json::{Object, settings};
use super::request::StudyRequest;
use crate::analysis::{Estimate, Job, Tally};
use crate::conventions::Fouls;
use crate::task::request::Error;
use crate::task::side::Side;

/// More would take a matrix that nobody reads.
const MAX_SIDES: usize = 32;

/// How each side scores beside each other one. Its serde form is the JSON of `crossplay`.
#[derive(Clone, Debug)]
pub struct CrossPlay {
    pub(crate) agents: Vec<String>,
    /// The tables that were played, each with its agent and partner.
    tables: Vec<([usize; 2], Findings)>,
    pub(crate) is_complete: bool,
    pub(crate) command: String,
}

/// One seat for the agent, and the rest for the partner.
pub(crate) struct Pairing<'a> {
    /// By their order in the request.
    pub(crate) sides: [usize; 2],
    pub(crate) names: [&'a str; 2],
    pub(crate) tally: &'a Tally,
    /// The places of each in the team that played, unless they are the same side.
    places: Option<[u8; 2]>,
}

impl Pairing<'_> {
    /// The points a game that the moves of each lost.
    pub(crate) fn lost(&self) -> Option<[Estimate; 2]> {
        let lost = |mask| {
            self.tally
                .per_game(self.tally.losses.by_seats.get(&mask).points)
        };
        Some(self.places?.map(lost))
    }

    /// The fouls of each. Where they are the same side, the agent has them all.
    pub(crate) fn fouls(&self) -> [Fouls; 2] {
        (self.places.unwrap_or([u8::MAX, 0])).map(|mask| self.tally.fouls_of(0, mask))
    }
}

/// Plays each of the request's sides in one seat, with each side in all the others. That seat moves
/// on by one with each deal, and each lost point is charged to the deal or to one of the two.
pub fn cross_play(request: StudyRequest) -> Result<CrossPlay, Error> {
    match play(request, drop).map_err(Error::new)? {
        (_, Outcome::Failed(error)) => Err(Error::new(error)),
        (matrix, _) => Ok(matrix),
    }
}

/// The same, with whatever was finished before a failure. `warn` hears what will spoil the scores.
pub(crate) fn play(
    request: StudyRequest,
    warn: impl FnMut(String),
) -> Result<(CrossPlay, Outcome)> {
    let (sides, count) = (&request.sides, request.sides.len());
    ensure!(
        (2..=MAX_SIDES).contains(&count),
        "crossplay takes 2 to {MAX_SIDES} sides, not {count}"
    );
    let agents = Vec::from_iter(sides.iter().map(Side::label));
    for (place, name) in agents.iter().enumerate() {
        ensure!(
            !agents[..place].contains(name),
            "two sides go by the name {name}"
        );
    }
    let all = Side::mixed(sides.clone());
    let players = request.rules.players.unwrap_or(sides[0].usual_players);
    // With two players a pairing and its mirror are the same table.
    let pairs = (0..count).flat_map(|agent| (0..count).map(move |partner| [agent, partner]));
    let pairs = Vec::from_iter(pairs.filter(|[agent, partner]| players > 2 || agent <= partner));
    let total = (request.deal_file.is_none()).then_some(request.deals * pairs.len() as u64);
    let prepare = |(earlier, &[agent, partner]): (u64, &[usize; 2])| {
        let seat = |seat| sides[if seat == 0 { agent } else { partner }].clone();
        let mut side = match agent == partner {
            true => seat(0),
            false => Side::mixed((0..players.clamp(2, 6)).map(seat).collect()).rotating(),
        };
        (side.variant, side.options) = (all.variant.clone(), all.options);
        let mut cell = StudyRequest {
            sides: vec![side],
            rank_rules: false,
            causes: false,
            audit: false,
            luck: None,
            examples: false,
            ..request.clone()
        };
        cell.rules.players = Some(players);
        let (hook, before) = (request.work.hook.clone(), earlier * request.deals);
        cell.work.hook = (cell.work.hook).on_progress(move |it| {
            hook.report(it.unit, total.map_or(0, |_| before) + it.done, total);
        });
        cell.prepare(Job::Losses)
    };
    let cells = ((0..).zip(&pairs).map(prepare)).collect::<Result<Vec<_>>>()?;

    let first = &cells[0].plan;
    (sides.iter().filter_map(|side| side.warning(&first.rules))).for_each(warn);
    let defaults = (all.variant.clone(), all.options);
    let command = request.command("crossplay", Job::Compare, first, defaults);
    let (mut tables, mut outcome) = (Vec::new(), Outcome::Finished);
    let mut played = 0;
    for (pair, mut cell) in pairs.into_iter().zip(cells) {
        (cell.request.log.iter_mut()).for_each(|log| log.first_id = played);
        let findings;
        (findings, outcome) = carry_out(cell, None, |_| Ok(()))?;
        played += findings.tally().deals;
        tables.push((pair, findings));
        if !matches!(outcome, Outcome::Finished) {
            break;
        }
    }
    let matrix = CrossPlay {
        agents,
        tables,
        is_complete: matches!(outcome, Outcome::Finished),
        command,
    };
    Ok((matrix, outcome))
}

impl CrossPlay {
    /// The games of a side in one seat with a partner in the others, both by their order in the
    /// request. There are none if the work stopped before them.
    pub fn tally(&self, agent: usize, partner: usize) -> Option<&Tally> {
        Some(self.pairing(agent, partner)?.tally)
    }

    pub(crate) fn counts_fouls(&self) -> bool {
        self.tables.iter().any(|it| it.1.run.plan.counts_fouls())
    }

    /// The first table, whose rules and deals all share.
    pub(crate) fn first(&self) -> &Findings {
        &self.tables[0].1
    }

    pub(crate) fn pairing(&self, agent: usize, partner: usize) -> Option<Pairing<'_>> {
        let players = self.first().rules().players();
        let is_mirror = players == 2 && agent > partner;
        let pair = if is_mirror {
            [partner, agent]
        } else {
            [agent, partner]
        };
        let tally = self.tables.iter().find(|it| it.0 == pair)?.1.tally();
        let places = if is_mirror {
            [2, 1]
        } else {
            [1, (1 << players) - 2]
        };
        (tally.deals > 0).then(|| Pairing {
            sides: [agent, partner],
            names: [&self.agents[agent], &self.agents[partner]],
            tally,
            places: (agent != partner).then_some(places),
        })
    }

    /// Row by row.
    pub(crate) fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let count = self.agents.len();
        (0..count * count).filter_map(move |cell| self.pairing(cell / count, cell % count))
    }
}

impl Serialize for CrossPlay {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let cell = |pairing: Pairing| {
            let (tally, lost) = (pairing.tally, pairing.lost());
            let mut cell = Object::of("agent", pairing.names[0])
                .with("partner", pairing.names[1])
                .with("games", tally.deals)
                .figure("mean", tally.mean(0))
                .figure("perfect", tally.perfect(0))
                .figure("strikeouts", tally.strikeouts(0))
                .figure("unavoidable", tally.unavoidable())
                .with("undecided", tally.undecided().value);
            for (which, whose) in ["agent", "partner"].into_iter().enumerate() {
                let lost = lost.map(|it| it[which]);
                cell = cell
                    .with(&format!("lost_by_{whose}"), lost.map(|it| it.value))
                    .with(
                        &format!("lost_by_{whose}_interval"),
                        lost.map(Estimate::interval),
                    );
                if self.counts_fouls() {
                    cell = cell.with(&format!("{whose}_fouls"), json!(pairing.fouls()[which]));
                }
            }
            cell
        };
        let object = Object::of("agents", self.agents.clone())
            .list("cells", self.pairings(), cell)
            .with("max", self.first().tally().max)
            .and(settings(self.first()))
            .with("complete", self.is_complete)
            .with("command", &*self.command);
        serde_json::Value::from(object).serialize(to)
    }
}
