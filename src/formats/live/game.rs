//! A checked game.

use std::fmt;

use super::record::{BY_PLAYER, END_CONDITIONS, SPEEDRUN_FAIL, Stop};
use super::{Error, Result, VariantList, refuse};
use crate::game::{Deal, Move, Position, Rules};
use crate::loss::FORFEIT;

/// The names that the site gives to players who have none.
pub(crate) fn usual_names(players: usize) -> Vec<String> {
    let names = ["Alice", "Bob", "Cathy", "Donald", "Emily", "Frank"];
    names.into_iter().take(players).map(String::from).collect()
}

/// A deal and legal moves from it, with the players' names. Parse one from an export, a replay link
/// or a seed.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) rules: Rules,
    pub(super) names: Vec<String>,
    pub(super) deal: Deal,
    pub(super) moves: Vec<Move>,
    pub(super) stop: Option<Stop>,
    pub(super) variant_id: Option<usize>,
    /// Kept only if it gives this very deal.
    pub(super) seed: Option<String>,
    /// The turn at which its link opens.
    pub(super) turn: Option<usize>,
    /// Whether it is written to its last move, even past the site's early end.
    pub(super) is_written_whole: bool,
    pub(super) remarks: Vec<String>,
    /// Its number on the site, or in its log.
    pub(crate) id: Option<u64>,
    /// The rule behind each move, if a log names them.
    pub(crate) rule_names: Vec<String>,
    pub(crate) is_logged: bool,
}

/// How a record ends. It displays as one word, such as `lastTurn` or `terminatedByVote`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every stack is complete.
    Perfect,
    /// The last round ran out.
    LastTurn,
    /// No stack's next card can still be played, and the site ends such a game at once.
    NothingPlayable,
    /// The last strike fell.
    Strikeout,
    /// A player, a vote, the clock or a failed speedrun stopped the game, under this name on the site.
    Stopped(&'static str),
    /// The record just stops.
    Unfinished,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Perfect => "perfect",
            Self::LastTurn => "lastTurn",
            Self::NothingPlayable => "nothingPlayable",
            Self::Strikeout => "strikeout",
            Self::Stopped(condition) => condition,
            Self::Unfinished => "unfinished",
        })
    }
}

impl Game {
    /// A game of these moves from a deal of the rules' variant.
    pub fn new(rules: &Rules, deal: &Deal, moves: &[Move]) -> Result<Self> {
        Deal::new(rules.variant(), deal.cards()).map_err(Error::new)?;
        Position::new(rules, deal)
            .after(moves)
            .map_err(Error::new)?;
        let mut game = Self {
            rules: rules.clone(),
            names: usual_names(rules.players()),
            deal: *deal,
            moves: moves.to_vec(),
            stop: None,
            variant_id: None,
            seed: None,
            turn: None,
            is_written_whole: false,
            remarks: Vec::new(),
            id: None,
            is_logged: false,
            rule_names: Vec::new(),
        };
        game.look_up_id(&VariantList::default());
        Ok(game)
    }

    /// The same game, for evidence that may lie in moves which the site would drop.
    pub(crate) fn written_whole(self) -> Self {
        Self {
            is_written_whole: true,
            ..self
        }
    }

    /// The same game with what its log says of it. The players keep their names if it has none.
    pub(crate) fn logged(self, id: Option<u64>, names: Vec<String>, rules: Vec<String>) -> Self {
        Self {
            names: if names.is_empty() { self.names } else { names },
            id,
            rule_names: rules,
            is_logged: true,
            ..self
        }
    }

    /// The same game, ended by the player who was to move.
    pub(crate) fn forfeited(mut self) -> Self {
        let mover = self.end().mover().index();
        self.stop = Some(Stop {
            condition: BY_PLAYER,
            seat: Some(mover),
        });
        let remark = format!("{} forfeited the game", self.names[mover]);
        self.remarked(remark)
    }

    /// No other stop is logged.
    pub(crate) fn is_forfeited(&self) -> bool {
        self.is_logged && self.stop.is_some()
    }

    /// The rule that chose the move of a turn, or that stands for a forfeit.
    pub(crate) fn rule_name(&self, turn: usize) -> Option<&str> {
        let is_forfeit = self.is_forfeited() && turn > self.moves.len();
        (self.rule_names.get(turn - 1).map(String::as_str)).or(is_forfeit.then_some(FORFEIT))
    }

    pub(crate) fn look_up_id(&mut self, list: &VariantList) {
        let listed = || list.id(self.rules.variant().site_name()?);
        self.variant_id = self.variant_id.or_else(listed);
    }

    /// The same game up to a turn, and from that turn on these moves.
    pub fn continued(&self, turn: usize, line: &[Move]) -> Result<Self> {
        self.at_turn(turn)?.after(line).map_err(Error::new)?;
        Ok(Self {
            moves: [&self.moves[..turn - 1], line].concat(),
            stop: None,
            turn: None,
            rule_names: Vec::new(),
            ..self.clone()
        })
    }

    /// The rules under which it was played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The players, in seat order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The moves, from turn 1.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What had to be assumed in reading the game.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The turn at which its link opens, as `#30` says, or the end if the game is shorter.
    pub(crate) fn linked_turn(&self) -> Option<usize> {
        self.turn.map(|turn| turn.clamp(1, self.moves.len() + 1))
    }

    /// The same game with one more remark.
    pub(crate) fn remarked(mut self, remark: String) -> Self {
        self.remarks.push(remark);
        self
    }

    /// The position before the first move.
    pub fn start(&self) -> Position<'_> {
        Position::new(&self.rules, &self.deal)
    }

    /// The position after the last move.
    pub fn end(&self) -> Position<'_> {
        self.start()
            .after(&self.moves)
            .expect("the moves were checked")
    }

    /// The position just before a turn, counted from 1. The turn after the last is the end.
    pub fn at_turn(&self, turn: usize) -> Result<Position<'_>> {
        let Some(before) = turn.checked_sub(1).and_then(|made| self.moves.get(..made)) else {
            refuse!(
                "there is no turn {turn}: choose one from 1 to {}",
                self.moves.len() + 1
            );
        };
        self.start().after(before).map_err(Error::new)
    }

    /// How the record ends.
    pub fn ending(&self) -> Ending {
        let end = self.end();
        // Some records run on after the site would have ended the game.
        let last = self.at_turn(self.moves.len()).unwrap_or(end);
        match self.stop {
            _ if end.struck_out() => Ending::Strikeout,
            _ if end.speedrun_failed() => Ending::Stopped(END_CONDITIONS[SPEEDRUN_FAIL - 1]),
            Some(stop) => Ending::Stopped(END_CONDITIONS[stop.condition - 1]),
            None if end.playable().is_empty() => Ending::Perfect,
            None if end.is_over() && last.turns_left() == Some(1) && last.can_still_play() => {
                Ending::LastTurn
            }
            None if end.can_still_play() => Ending::Unfinished,
            None => Ending::NothingPlayable,
        }
    }

    /// The score under the site's rules: zero after a strikeout or a stop, else the cards played.
    pub fn recorded_score(&self) -> u8 {
        match self.ending() {
            Ending::Strikeout | Ending::Stopped(_) => 0,
            _ => self.end().cards_played(),
        }
    }
}
