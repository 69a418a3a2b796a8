//! The position in which a clue is to be given.

use anyhow::{Result, ensure};

use super::input::Input;
use super::request::RuleChoices;
use super::side::Side;
use crate::formats::input::{Parser, Subject};
use crate::formats::live::Reader;
use crate::game::{Options, Rules};
use crate::hat::Marks;
use crate::verify::MarkedSetup;

/// The position at a turn of the input, with the marks that its game left; its rules; and what was
/// assumed in reading it.
pub(super) fn read(
    input: &Input,
    turn: Option<usize>,
    side: &Side,
    choices: &RuleChoices,
) -> Result<(Rules, MarkedSetup, Vec<String>)> {
    let (usual, adjusting) = (side.options, choices.clone());
    let adjust = move |own: Options| {
        adjusting.options(Options {
            empty_clues: own.empty_clues || usual.empty_clues,
            discard_at_max: own.discard_at_max || usual.discard_at_max,
            hand_size: own.hand_size.or(usual.hand_size),
            ..own
        })
    };
    let reader = Reader {
        variant: Some(side.variant(choices)?),
        adjust: Box::new(adjust),
        list: input.list.clone(),
        players: choices.players,
    };
    let parser = Parser::new(reader)?;
    let entry = input.only(&parser)?;
    let (origin, subject) = (&entry.origin, parser.parse(&entry)?);
    let turn = subject.turn(turn);
    let position = subject.at_turn(turn).map_err(|cause| origin.error(cause))?;
    let no_clue = |cause| origin.error(format!("no clue can be given: {cause}"));
    ensure!(!position.is_over(), no_clue("the game is over"));
    ensure!(position.tokens() > 0, no_clue("there is no token"));
    let mut marks = Marks::NONE;
    if let (Subject::Game(game), Some(code)) = (&subject, side.code(subject.rules()))
        && code.reads_marks()
    {
        let mut replay = game.start();
        for &action in &game.moves()[..turn - 1] {
            let before = replay;
            marks.observe(code.marking, &before, &replay.apply(action)?);
        }
    }
    let remarks = [&entry.skipped, subject.remarks()].concat();
    Ok((
        subject.rules().clone(),
        MarkedSetup::of(&position, marks),
        remarks,
    ))
}
