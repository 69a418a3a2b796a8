//! A turn with moves of the user's own made from it.

use super::super::request::Error;
use super::super::words::describe_move;
use super::request::EndingsRequest;
use super::{SeatTurn, WeighedTurn};
use crate::formats::entries::Origin;
use crate::formats::input::Subject;
use crate::formats::position::Typed;
use crate::formats::text::excerpt;
use crate::game::{Move, Position, Slots};

const PLACED: &str = "the xx now lie in one of the ways that fit, which need not be the real one";

/// Where a line of moves leads.
pub(crate) struct Explored {
    request: EndingsRequest,
    origin: Origin,
    remarks: Vec<String>,
    /// The record as far as the line follows it, and then the line.
    pub(crate) subject: Subject<'static>,
    /// The turn on which the line leaves the record, and the record's last.
    pub(crate) from: usize,
    pub(crate) last: usize,
    /// The moves from there on, each by its [`name`] and in words.
    pub(crate) line: Vec<(String, String)>,
}

/// A move in one word, such as `p0`, `d3` or `c1red`. Addresses keep these, so they cannot change.
pub(crate) fn name(position: &Position, action: Move) -> String {
    match action {
        Move::Play(slot) => format!("p{}", slot.index()),
        Move::Discard(slot) => format!("d{}", slot.index()),
        Move::Clue(to, clue) => {
            let clue = position.rules().variant().clue_name(clue);
            format!("c{}{}", to.index(), clue.replace(' ', "-"))
        }
        Move::PlayDeck => "deck".into(),
    }
}

impl EndingsRequest {
    /// Makes the moves of these names from the request's turn.
    pub(crate) fn explore(self, line: &[String]) -> Result<Explored, Error> {
        (self.input).answer(&self.rules, &self.work, |worker, entry| {
            self.with_subject(worker, entry, |subject, remarks| {
                let from = subject.turn(self.turn);
                let start = Explored {
                    request: self.clone(),
                    origin: entry.origin.clone(),
                    remarks,
                    subject: subject.clone().into_owned(),
                    from,
                    last: subject.moves().len() + 1,
                    line: Vec::new(),
                };
                subject.placed_at_turn(from)?;
                line.iter().try_fold(start, |it, word| it.after(word))
            })
        })
    }
}

impl Explored {
    /// The turn reached.
    pub(crate) fn turn(&self) -> usize {
        self.from + self.line.len()
    }

    pub(crate) fn position(&self) -> Position<'_> {
        (self.subject.placed_at_turn(self.turn())).expect("the moves were checked")
    }

    /// The move that the record makes here.
    pub(crate) fn recorded(&self) -> Option<Move> {
        self.subject.moves().get(self.turn() - 1).copied()
    }

    fn after(mut self, word: &str) -> Result<Self, String> {
        let (position, turn) = (self.position(), self.turn());
        let action = (position.legal_moves())
            .find(|&it| name(&position, it) == word)
            .ok_or_else(|| format!("turn {turn}: {:?} is no legal move", excerpt(word)))?;
        if self.recorded() == Some(action) {
            self.from += 1;
            return Ok(self);
        }
        let words = describe_move(&position, &self.subject.names(), action);
        self.line.push((word.into(), words.expect("a legal move")));
        match &mut self.subject {
            Subject::Game(game) => {
                **game = game.continued(turn, &[action]).expect("a legal move");
            }
            Subject::Typed(typed) => {
                let Typed { moves, hidden, .. } = &mut **typed;
                if moves.is_empty() && hidden.any() {
                    self.remarks.push(PLACED.into());
                }
                moves.push(action);
                hidden.hand = Slots::EMPTY;
            }
            Subject::Deal(..) => unreachable!("an owned deal is a game"),
        }
        Ok(self)
    }

    /// What was assumed in reading the input and making the moves.
    pub(crate) fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// What weighs this turn: in a hurry, with a small part of the work.
    fn request(&self, is_hurried: bool) -> EndingsRequest {
        const BUDGET: u64 = 100_000;
        const ORDERS: u64 = 200;
        let mut request = self.request.clone();
        request.turn = Some(self.turn());
        if is_hurried {
            request.work.budget = Some(request.work.budget.map_or(BUDGET, |it| it.min(BUDGET)));
            (request.max_orders, request.samples) = (ORDERS, ORDERS);
        }
        request
    }

    pub(crate) fn at_table(&self, is_hurried: bool) -> Result<WeighedTurn, Error> {
        let request = self.request(is_hurried);
        let weighed = request.table_of(&self.origin, &self.subject, self.remarks.clone());
        weighed.map_err(|it| Error::new(self.origin.error(it)))
    }

    pub(crate) fn at_seat(&self, is_hurried: bool) -> Result<SeatTurn, Error> {
        let request = self.request(is_hurried);
        let weighed = request.seat_of(&self.origin, &self.subject, self.remarks.clone());
        weighed.map_err(|it| Error::new(self.origin.error(it)))
    }
}
