//! The position in which a clue is to be given.

use anyhow::{Result, ensure};

use super::input::Input;
use super::request::RuleChoices;
use super::side::Side;
use crate::formats::input::{Parser, Subject};
use crate::formats::live::Reader;
use crate::game::{Event, Options, Position, Rules};
use crate::hat::{Code, Marks};
use crate::verify::{MarkedSetup, Onlooker};

/// The position at a turn of the input, with the marks or calls that its game left; its rules; and what was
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
    let mut remarks = [&entry.skipped, subject.remarks()].concat();
    let mut table = MarkedSetup::of(&position, Marks::NONE);
    if let (Subject::Game(game), Some(code)) = (&subject, side.code(subject.rules())) {
        let (mut replay, mut trail) = (game.start(), Trail::new(&code, subject.rules()));
        for &action in &game.moves()[..turn - 1] {
            let before = replay;
            trail.follow(&before, &replay.apply(action)?);
        }
        match trail.table(&position) {
            Some(followed) => table = followed,
            None => remarks.push(format!("no card is taken as called: if the clues so far were {side}'s, the mover has a card to play, or a queued card does not fit")),
        }
    }
    Ok((subject.rules().clone(), table, remarks))
}

/// What a game's clues leave on the cards for a code to read: marks, or calls.
pub(super) struct Trail<'a> {
    code: &'a Code,
    marks: Marks,
    onlooker: Option<Onlooker<'a>>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(code: &'a Code, rules: &'a Rules) -> Self {
        Self {
            code,
            marks: Marks::NONE,
            onlooker: Onlooker::new(code, rules),
        }
    }

    /// Follows a move from this position.
    pub(super) fn follow(&mut self, position: &Position, event: &Event) {
        if self.code.reads_marks() {
            self.marks.observe(self.code.marking, position, event);
        }
        self.onlooker
            .as_mut()
            .and_then(|it| it.follow(position, event));
    }

    /// The position with them, unless they leave the mover no clue to give.
    pub(super) fn table(&self, position: &Position) -> Option<MarkedSetup> {
        let calls = self
            .onlooker
            .as_ref()
            .map_or(Some(Default::default()), |it| it.sound_calls(position))?;
        Some(MarkedSetup {
            calls,
            ..MarkedSetup::of(position, self.marks)
        })
    }
}
