//! The layout of format 2, with which the later ones begin. Options, revisions and the audit's counts go
//! by name, so that a release can add one. Any other change needs a new format, and a migration.

use bitvec::vec::BitVec;
use serde::{Deserialize, Serialize};

use super::tally::{Job, Tally};
use crate::analysis::{self, Codes, Deals, Extras, Plan, Revisions, Sample, Shard};
use crate::game::{CardSet, Options, Rules, Seat, Suit, Variant};
use crate::verify::{self, Faults, Property};

/// The variant's name, its suits, and the copies of each rank in the first.
pub(super) type Deck = (String, u32, Vec<u8>);
/// The clues with a fault, and the deal and turn of the first.
pub(super) type Seen = (u64, Option<(u64, u32)>);

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) job: Job,
    pub(super) deck: Deck,
    pub(super) players: u32,
    pub(super) options: Vec<(String, u8)>,
    pub(super) sides: Vec<String>,
    pub(super) codes: (Option<u64>, Option<u64>),
    pub(super) revisions: Vec<(String, u32)>,
    pub(super) ranked: Vec<String>,
    /// The seed and the number of deals.
    pub(super) sample: Option<(u64, u64)>,
    pub(super) budget: u64,
    /// `--bound`, `--audit` and `--luck`.
    pub(super) extras: (bool, bool, Option<u64>),
    pub(super) command: String,
    pub(super) shard: (u32, u32),
    pub(super) blocks: u32,
    /// One bit a block, the lowest of each byte first.
    pub(super) finished: Vec<u8>,
    pub(super) tally: Tally,
    pub(super) audit: Audit,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Audit {
    pub(super) games: u64,
    pub(super) clues: u64,
    pub(super) properties: Vec<(String, u64)>,
    pub(super) faults: Vec<(String, Seen)>,
}

impl From<&analysis::Run> for Run {
    fn from(run: &analysis::Run) -> Self {
        let (plan, audit) = (run.plan.clone(), &run.tally.audit);
        let faults = audit.seen().map(|(fault, (deal, turn))| {
            let seen = (audit.occurrences(fault), Some((deal, turn as u32)));
            (fault.name().into(), seen)
        });
        let properties = Property::ALL.map(|it| (it.name().into(), audit.failures(it)));
        Self {
            job: plan.job.into(),
            deck: deck(plan.rules.variant()),
            players: plan.rules.players() as u32,
            options: named_options(*plan.rules.options()),
            sample: plan.sample().map(|sample| (sample.seed, sample.deals)),
            sides: plan.sides,
            codes: (plan.codes.content, plan.codes.in_format1),
            revisions: plan.revisions.0.into_iter().collect(),
            ranked: plan.ranked,
            budget: plan.budget,
            extras: (plan.extras.bound, plan.extras.audit, plan.extras.luck),
            command: plan.command,
            shard: (run.shard.number as u32, run.shard.of as u32),
            blocks: run.finished.len() as u32,
            finished: run.finished.as_raw_slice().to_vec(),
            tally: (&run.tally).into(),
            audit: Audit {
                games: audit.games(),
                clues: audit.clues(),
                properties: properties.into(),
                faults: faults.collect(),
            },
        }
    }
}

impl Run {
    /// The run, with its rules checked again.
    pub(super) fn restore(self) -> Result<analysis::Run, String> {
        let (seed, deals) = self.sample.ok_or("its deals are those of a file")?;
        let ((bound, audit, luck), (content, in_format1)) = (self.extras, self.codes);
        let (number, of) = (self.shard.0 as usize, self.shard.1 as usize);
        let mut finished = BitVec::from_vec(self.finished);
        finished.truncate(self.blocks as usize);
        Ok(analysis::Run {
            plan: Plan {
                job: self.job.into(),
                rules: rules(self.deck, self.players, self.options)?,
                code_files: vec![None; self.sides.len()],
                sides: self.sides,
                codes: Codes {
                    content,
                    in_format1,
                },
                revisions: Revisions(self.revisions.into_iter().collect()),
                ranked: self.ranked,
                deals: Deals::Random(Sample { seed, deals }),
                budget: self.budget,
                extras: Extras {
                    bound,
                    audit,
                    luck,
                    ..Extras::default()
                },
                command: self.command,
            },
            shard: Shard { number, of },
            finished,
            tally: self.tally.restore(self.audit.restore()?),
        })
    }
}

impl Audit {
    fn restore(self) -> Result<verify::Audit, String> {
        let mut audit = verify::Audit::of(self.games, self.clues);
        for (name, clues) in self.properties {
            let property = Property::ALL.into_iter().find(|it| it.name() == name);
            audit.set_failures(property.ok_or(format!("the property {name:.40?}"))?, clues);
        }
        for (name, (clues, first)) in self.faults {
            let fault = Faults::ALL.iter().find(|it| it.name() == name);
            let first = first.map(|(deal, turn)| (deal, turn as usize));
            audit.set_occurrences(fault.ok_or(format!("the fault {name:.40?}"))?, clues, first);
        }
        Ok(audit)
    }
}

pub(super) fn deck(variant: &Variant) -> Deck {
    let first_suit = variant.faces() & CardSet::of_suit(Suit::new(0));
    let copies = Vec::from_iter(first_suit.iter().map(|card| variant.copies().count(card)));
    (variant.name().into(), variant.suits() as u32, copies)
}

pub(super) fn rules(deck: Deck, players: u32, named: Vec<(String, u8)>) -> Result<Rules, String> {
    let (name, suits, copies) = deck;
    let variant =
        Variant::described(&name, suits as usize, &copies).map_err(|it| it.to_string())?;
    Rules::new(variant, players as usize, options(named)?).map_err(|it| it.to_string())
}

pub(super) fn named_options(options: Options) -> Vec<(String, u8)> {
    // Every field is named, so that a new option cannot be left out.
    let Options {
        empty_clues,
        discard_at_max,
        strikes,
        strikeout_zeroes,
        deck_plays,
        hand_size,
        first_seat,
        // Only a game of the site has it, and no run is made of those.
        speedrun: _,
    } = options;
    let named = [
        ("empty-clues", empty_clues.into()),
        ("discard-at-max", discard_at_max.into()),
        ("strikes", strikes),
        ("strikeout-zeroes", strikeout_zeroes.into()),
        ("deck-plays", deck_plays.into()),
        ("first-seat", first_seat.index() as u8),
    ];
    let named = named
        .into_iter()
        .chain(hand_size.map(|it| ("hand-size", it)));
    named.map(|(name, value)| (name.into(), value)).collect()
}

/// An option that came after the run was stored keeps its default.
fn options(named: Vec<(String, u8)>) -> Result<Options, String> {
    let mut options = Options::DEFAULT;
    for (name, value) in named {
        match &*name {
            "empty-clues" => options.empty_clues = value != 0,
            "discard-at-max" => options.discard_at_max = value != 0,
            "strikes" => options.strikes = value,
            "strikeout-zeroes" => options.strikeout_zeroes = value != 0,
            "deck-plays" => options.deck_plays = value != 0,
            "first-seat" => options.first_seat = Seat::new(value.into()),
            "hand-size" => options.hand_size = Some(value),
            _ => return Err(format!("the option {name:.40?}")),
        }
    }
    Ok(options)
}
