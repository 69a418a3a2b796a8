//! A checked game, and the record from which it is written.

use std::fmt;

use super::record::{Action, END_CONDITIONS, Record, Stop};
use super::{Error, Result, Style, VariantList, json_writer, link, refuse};
use crate::game::{Clue, Deal, Move, Options, Position, Rules};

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
    pub(super) remarks: Vec<String>,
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
    /// A player, a vote or the clock stopped the game, under this name on the site.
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
            remarks: Vec::new(),
        };
        game.look_up_id(&VariantList::default());
        Ok(game)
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
            Some(stop) => Ending::Stopped(END_CONDITIONS[stop.condition - 1]),
            None if end.playable().is_empty() => Ending::Perfect,
            None if end.is_over() && can_still_play(&last) => Ending::LastTurn,
            None if can_still_play(&end) => Ending::Unfinished,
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

    /// The game as one line of the site's JSON, unless that cannot hold its rules.
    pub fn json(&self, style: Style) -> Result<String> {
        json_writer::write(&self.record()?, style)
    }

    /// The game as a replay link, unless that cannot hold its rules. Add `#N` to open turn N.
    pub fn link(&self, style: Style) -> Result<String> {
        link::write(&self.record()?, style)
    }

    fn record(&self) -> Result<Record> {
        let (variant, options) = (self.rules.variant(), self.rules.options());
        let Some(name) = variant.site_name() else {
            refuse!("hanab.live has no variant with the deck {}", variant.name());
        };
        let usual = Rules::usual_hand_size(self.rules.players()).map_or(0, usize::from);
        let hand_size = self.rules.hand_size();
        if hand_size.abs_diff(usual) > 1 {
            refuse!(
                "hanab.live deals {} to {} cards each, not {hand_size}",
                usual - 1,
                usual + 1
            );
        }
        let printed = self.deal.cards().iter().map(|&card| variant.printed(card));
        Ok(Record {
            names: self.names.clone(),
            variant_name: Some(name.to_owned()),
            variant_id: self.variant_id,
            deck: printed
                .map(|card| (card.suit().index(), card.rank().number().into()))
                .collect(),
            actions: self.actions()?,
            switches: [
                options.deck_plays,
                options.empty_clues,
                hand_size > usual,
                hand_size < usual,
            ],
            starting_player: options.first_seat.index(),
            seed: self.seed.clone(),
            ..Record::default()
        })
    }

    /// The moves as the site names them. Rules that the site lacks matter only if the game used them.
    fn actions(&self) -> Result<Vec<Action>> {
        let Options {
            discard_at_max,
            strikes,
            ..
        } = Options::DEFAULT;
        let options = Options {
            discard_at_max,
            strikes,
            ..*self.rules.options()
        };
        let rules = Rules::new(self.rules.variant().clone(), self.rules.players(), options)
            .map_err(Error::new)?;
        let mut position = Position::new(&rules, &self.deal);
        let mut actions = Vec::new();
        for &action in &self.moves {
            let before = position;
            if let Err(illegal) = position.apply(action) {
                refuse!("hanab.live's rules would refuse {illegal}");
            }
            let order = |slot| {
                before
                    .order(before.mover(), slot)
                    .expect("a legal move")
                    .index()
            };
            actions.push(match action {
                Move::Play(slot) => Action::Play(order(slot)),
                Move::PlayDeck => Action::Play(self.deal.cards().len() - 1),
                Move::Discard(slot) => Action::Discard(order(slot)),
                Move::Clue(seat, Clue::Colour(colour)) => {
                    Action::ColourClue(seat.index(), colour.into())
                }
                Move::Clue(seat, Clue::Rank(rank)) => Action::RankClue(seat.index(), rank.into()),
            });
        }
        if position.struck_out() != self.end().struck_out() {
            refuse!(
                "hanab.live ends a game at {strikes} strikes, not {}",
                self.rules.options().strikes
            );
        }
        actions.extend(self.stop.map(Action::Stop));
        Ok(actions)
    }
}

/// Whether some stack's next card is in the deck, or with a player who has a turn left.
fn can_still_play(position: &Position) -> bool {
    let rules = position.rules();
    let turns = position.turns_left().unwrap_or(rules.players());
    let held =
        (0..turns).flat_map(|steps| position.hand(rules.after(position.mover(), steps)).cards());
    (held.chain(position.deck().iter().copied())).any(|card| position.playable().contains(card))
}
