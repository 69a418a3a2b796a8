//! Plays a convention file of version 2: its code, and the turn that it states.

mod at_once;
mod in_turn;
mod turn;

use super::Entry;
use super::entry::{Build, Choices};
use super::stock::check_seat;
use crate::game::{Options, Rules};
use turn::Written;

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
    choices.check_off(rules)?;
    let code = choices.own_code(rules).ok_or("there is no code to play")?;
    (0..code.modulus()).try_for_each(|sum| check_seat(&code, sum, rules).map(drop))?;
    let turn = code.script.iter().flat_map(|it| it.turn.clone()).collect();
    let written = Written { turn, code };
    Ok(match written.code.in_turn {
        Some(_) => in_turn::team(written, rules),
        None => at_once::team(written),
    })
};
