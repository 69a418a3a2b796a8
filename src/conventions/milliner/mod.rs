//! `milliner`: our own hat convention for 3 to 5 players. `docs/milliner.md` states its rules.

mod discard;
mod ending;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit;
mod own_hand;
mod player;
mod search;
mod turn;
mod weights;

use super::Entry;
use super::entry::{HatCode, Need};
use crate::game::Options;
use crate::hat::milliner::weights::CODE_WEIGHTS;
use crate::hat::milliner::{Code, SLOTS};
use player::Milliner;
use weights::WEIGHTS;

pub(super) const ENTRY: Entry = Entry {
    name: "milliner",
    about: "Every clue narrows what all know of every other hand, and the last turns are searched.",
    players: 3..=5,
    usual_players: 4,
    variant: "standard",
    options: Options::DEFAULT,
    needs: &[Need::HandAtMost(SLOTS)],
    rules: turn::RULES,
    settings: &[],
    code: Some(HatCode::History(|rules| Some(Box::new(Code::new(rules)?)))),
    build: |choices, rules| match Milliner::new(rules, choices.without, (CODE_WEIGHTS, WEIGHTS)) {
        Some(milliner) => Ok(Box::new(milliner)),
        None => Err("it needs plain suits and at most one rainbow suit, the last".into()),
    },
};
