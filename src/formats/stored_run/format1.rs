//! The layout that hanahat 0.1.0 wrote. It never changes.

use serde::Deserialize;

use super::format2::{self, Audit, Deck, Seen};
use super::tally::{Job, Tally};

const PROPERTIES: &str = "recovery truth expressible safety";
const FAULTS: &str = "first-holder overflow hidden-hand misread false-claim no-such-card \
    no-duplicate no-meaning no-clue shared-clue empty-clue strike double-discard last-copy";
const OPTIONS: &str = "empty-clues discard-at-max strikes strikeout-zeroes deck-plays";

#[derive(Deserialize)]
pub(super) struct Run {
    job: Job,
    deck: Deck,
    players: u32,
    options: [u8; 5],
    hand_size: Option<u8>,
    first_seat: u8,
    sides: Vec<String>,
    codes: u64,
    ranked: Vec<String>,
    deals: Deals,
    budget: u64,
    extras: (bool, bool, Option<u64>),
    command: String,
    shard: (u32, u32),
    /// How `bitvec` names its order and its words, which was always the same.
    _bit_order: (String, u8, u8),
    blocks: u32,
    finished: Vec<u64>,
    tally: Tally,
    audit: (u64, u64, [u64; 4], [Seen; 14]),
}

#[derive(Deserialize)]
enum Deals {
    Random(u64, u64),
}

impl Run {
    pub(super) fn migrate(self) -> format2::Run {
        let Deals::Random(seed, deals) = self.deals;
        let (games, clues, properties, faults) = self.audit;
        let mut options = named(OPTIONS, self.options);
        options.extend(named("first-seat", [self.first_seat]));
        options.extend(named("hand-size", self.hand_size));
        format2::Run {
            job: self.job,
            deck: self.deck,
            players: self.players,
            options,
            sides: self.sides,
            codes: (None, Some(self.codes)),
            revisions: Vec::new(),
            ranked: self.ranked,
            sample: Some((seed, deals)),
            budget: self.budget,
            extras: self.extras,
            command: self.command,
            shard: self.shard,
            blocks: self.blocks,
            finished: Vec::from_iter(self.finished.into_iter().flat_map(u64::to_le_bytes)),
            tally: self.tally,
            audit: Audit {
                games,
                clues,
                properties: named(PROPERTIES, properties),
                faults: named(FAULTS, faults),
            },
        }
    }
}

fn named<T>(names: &str, values: impl IntoIterator<Item = T>) -> Vec<(String, T)> {
    names.split(' ').map(String::from).zip(values).collect()
}
