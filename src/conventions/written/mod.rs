//! Plays a convention file of version 2: its code, and the turn that it states.

mod at_once;
mod in_turn;
mod turn;

use super::entry::{Build, Choices};
use super::stock::check_seat;
use super::{Convention, Entry, Team, Without};
use crate::game::{Options, Rules, Seat};
use crate::hat::{Code, TurnRule};
use turn::{Ear, Mind};

/// What every such file has in common. Its rules are the file's.
pub(super) static ENTRY: Entry = Entry {
    name: "file",
    about: "A convention file of version 2.",
    players: 2..=6,
    usual_players: 4,
    variant: "standard",
    options: Options::DEFAULT,
    needs: &[],
    rules: &[],
    settings: &[],
    code: None,
    build: BUILD,
};

/// A file for each player count, which `formats` reads.
pub(super) static HGROUP: Entry = Entry {
    name: "hgroup",
    about: "The H-Group's hat: clues by the newest card, decoded in turn, with queues of plays.",
    players: 3..=5,
    usual_players: 4,
    variant: "standard",
    options: Options::DEFAULT,
    needs: &[],
    rules: &[],
    settings: &[],
    code: None,
    build: BUILD,
};

const BUILD: Build = |choices: &Choices, rules: &Rules| {
    let code = choices.own_code(rules).ok_or("there is no code to play")?;
    (0..code.modulus()).try_for_each(|sum| check_seat(&code, sum, rules).map(drop))?;
    let turn = code.script.iter().flat_map(|it| it.turn.iter().cloned());
    let turn = on(turn, choices.without);
    Ok(match code.in_turn {
        Some(_) => Box::new(Written::<true> { code, turn }) as Box<dyn Team>,
        None => Box::new(Written::<false> { code, turn }),
    })
};

fn on(rules: impl Iterator<Item = TurnRule>, without: Without) -> Vec<TurnRule> {
    Vec::from_iter(
        rules
            .enumerate()
            .filter(|it| !without.contains(it.0))
            .map(|it| it.1),
    )
}

struct Written<const IN_TURN: bool> {
    code: Code,
    /// The rules that are on.
    turn: Vec<TurnRule>,
}

macro_rules! convention {
    ($in_turn:literal, $ear:ident) => {
        impl Convention for Written<$in_turn> {
            type Player<'a> = Mind<'a, $ear::Listener<'a>>;

            fn takes_the_table(&self) -> bool {
                true
            }

            #[inline]
            fn player<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Self::Player<'a> {
                Mind {
                    code: &self.code,
                    turn: &self.turn,
                    ear: Ear::new(&self.code, rules, seat),
                }
            }
        }
    };
}

convention!(true, in_turn);
convention!(false, at_once);
