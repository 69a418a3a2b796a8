//! `milliner`: our own convention. `docs/milliner.md` states its rules.

mod discard;
mod ending;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub mod fit;
mod own_hand;
pub mod pair;
mod player;
mod search;
mod tables;
mod turn;
mod weights;

use super::entry::{Choices, HatCode, Need};
use super::{BuiltIn, Entry, Setting};
use crate::game::{Options, Rules};
use crate::hat::milliner::{Code, SLOTS};
use pair::player::Pair;
use pair::weights::PAIR_WEIGHTS;
use player::Milliner;
use weights::Reach;

pub(super) const ENTRY: Entry = Entry {
    name: "milliner",
    about: "Every clue narrows what all know of every other hand, and the last turns are searched. Two \
            players keep one weighted belief instead, and read every move.",
    players: 2..=6,
    usual_players: 4,
    variant: "standard",
    options: Options::DEFAULT,
    needs: &[Need::HandAtMost(SLOTS)],
    rules: turn::RULES,
    settings: &[Setting {
        key: "search",
        values: &["usual", "deep"],
        about: "With 3 or more players, how early the search of the ending starts. The deep one wins a \
                little more, and is far slower.",
    }],
    code: Some(HatCode::History(|rules| Some(Box::new(Code::new(rules)?)))),
    build,
};

fn build(choices: &Choices, rules: &Rules) -> Result<Box<dyn BuiltIn>, String> {
    let mut milliner = Milliner::new(rules, choices.without, tables::tables_for(rules))
        .ok_or("it needs plain suits and at most one rainbow suit, the last")?;
    if rules.players() == 2 {
        return Ok(Box::new(Pair::new(&PAIR_WEIGHTS, choices.without)));
    }
    if choices.reads("search", "deep") {
        milliner.reach = Reach::DEEP;
    } else if rules.players() == 6 || tables::has_singles(rules) {
        milliner.reach = Reach::LONG;
    }
    Ok(Box::new(milliner))
}
