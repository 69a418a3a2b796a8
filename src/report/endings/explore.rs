//! A board on which moves can be made, and the odds to write on each.

use std::collections::BTreeMap;

use serde::Serialize;

use super::super::document::Block;
use super::super::{Board, Clues, Document, Layout, Report};
use super::parts;
use crate::formats::input::Subject;
use crate::formats::live::Style;
use crate::game::{Move, Outcome, Position, Slots};
use crate::odds::Odds;
use crate::task::endings::explore::{Explored, name};
use crate::task::words::{
    describe_move, in_site_letters, listed, site_card_name, tokens, variant_title,
};
use crate::task::{SeatTurn, WeighedMove, WeighedTurn};

/// One turn. `web/src/messages.ts` declares the same fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Table {
    title: String,
    turn: usize,
    /// The turn on which the line leaves the record, and the record's last.
    from: usize,
    last: usize,
    /// The moves since, each by its name and in words.
    line: Vec<(String, String)>,
    /// Whose turn it is, and the move that led here.
    says: String,
    counters: Vec<(&'static str, String)>,
    board: Board,
    is_seat: bool,
    choices: Vec<Choice>,
    remarks: Vec<String>,
    link: Option<String>,
}

/// A legal move.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    name: String,
    /// What it does, such as `Play` or `Clue Bob`, and with what.
    kind: String,
    label: String,
    /// The hand and the mask of the slots that it spends or touches.
    seat: usize,
    slots: u8,
    is_recorded: bool,
}

impl Explored {
    /// The turn reached, as the table or the mover sees it.
    pub(crate) fn table(&self, is_seat: bool) -> Table {
        let (subject, position) = (&self.subject, self.position());
        let (names, variant) = (subject.names(), subject.rules().variant());
        let on_page = |text: &str| in_site_letters(variant, &names, text);
        let (layout, mover, turn) = (parts::page_layout(subject), position.mover(), self.turn());
        let is_seat = is_seat && !position.is_over();

        let mut board = Board::new(&position, layout);
        let clues = Clues::of(subject, turn);
        let hand = board.hands(&position, &names, clues.as_ref(), "");
        if is_seat {
            hand.hide(Slots::below(position.hand_len(mover)));
            let unseen = Vec::from_iter(position.unseen(mover).cards());
            parts::add_pile(&mut board, "Unseen", &position, &unseen);
        } else {
            parts::add_pile(&mut board, "Undrawn", &position, position.deck());
        }
        let mut discards = Vec::from_iter(position.discards());
        discards.sort_by_key(|card| (card.suit(), card.rank()));
        let note = if discards.is_empty() { "none" } else { "" };
        board.pile("Discards", discards, note);

        let before = subject.placed_at_turn(turn - 1).ok();
        let came = before.and_then(|it| describe_move(&it, &names, subject.moves()[turn - 2]));
        let goes = match position.is_over() {
            true => format!("The game is over, with a score of {}.", position.score()),
            false => format!("{} is to move.", names[mover.index()]),
        };
        let left = match position.turns_left() {
            Some(turns) => ("Turns left", turns),
            None => ("Deck", position.deck_left()),
        };
        let mut moves = Vec::from_iter(position.legal_moves());
        if layout == Layout::NewestFirst {
            moves.sort_by_key(|it| std::cmp::Reverse(it.slot().map(|slot| slot.index())));
        }
        Table {
            title: format!("{}: {}", listed(&names), variant_title(variant)),
            turn,
            from: self.from,
            last: self.last,
            line: Vec::from_iter((self.line.iter()).map(|it| (it.0.clone(), on_page(&it.1)))),
            says: goes + &came.map_or(String::new(), |it| format!(" Last move: {}.", on_page(&it))),
            counters: vec![
                ("Played", position.cards_played().to_string()),
                ("Tokens", tokens(&position).to_string()),
                ("Strikes", position.strikes().to_string()),
                (left.0, left.1.to_string()),
            ],
            board,
            is_seat,
            choices: Vec::from_iter(moves.iter().map(|&it| self.choice(it, layout, is_seat))),
            remarks: self.remarks().to_vec(),
            link: match subject {
                Subject::Game(game) => game.link(Style::Named).ok(),
                _ => None,
            },
        }
    }

    /// The report of its odds, which says how the turn came about.
    pub(crate) fn report(&self, weighed: &impl Report) -> Document {
        let (mut page, names) = (weighed.page(), self.subject.names());
        if !self.line.is_empty() {
            let line = Vec::from_iter(self.line.iter().map(|it| it.1.as_str())).join("; ");
            let line = in_site_letters(self.subject.rules().variant(), &names, &line);
            page.fact("Tried", format_args!("from turn {}: {line}", self.from));
            self.remarks()
                .iter()
                .for_each(|it| _ = page.fact("Note", it));
        }
        page
    }

    fn choice(&self, action: Move, layout: Layout, is_seat: bool) -> Choice {
        let position = self.position();
        let (variant, held) = (
            position.rules().variant(),
            position.hand_len(position.mover()),
        );
        let event = position.preview(action).expect("a legal move");
        let (mut seat, mut slots) = (event.seat, event.slot().map_or(Slots::EMPTY, Slots::of));
        let mut label = match (event.slot().zip(event.card()), layout) {
            (None, _) => "the deck".into(),
            (Some((_, card)), _) if !is_seat => site_card_name(variant, card),
            (Some((slot, _)), Layout::NewestFirst) => format!("slot {}", held - slot.index()),
            (Some((slot, _)), Layout::OldestFirst) => format!("slot {}", slot.index()),
        };
        let kind = match (action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                (seat, slots, label) = (to, touched, variant.clue_name(clue));
                format!("Clue {}", self.subject.names()[to.index()])
            }
            (Move::Discard(_), _) => "Discard".into(),
            _ => "Play".into(),
        };
        Choice {
            name: name(&position, action),
            kind,
            label,
            seat: seat.index(),
            slots: slots.bits(),
            is_recorded: self.recorded() == Some(action),
        }
    }
}

/// The odds of one turn, for a page that shows its board already.
#[derive(Serialize)]
pub(crate) struct MoveOdds {
    /// What the figures are.
    of: String,
    /// By the name of each legal move: its figure, and whether no other move can do better.
    moves: BTreeMap<String, (String, bool)>,
}

impl MoveOdds {
    fn of_chances(
        position: &Position,
        target: u8,
        row: impl Fn(Move) -> ([f64; 2], &'static str),
    ) -> Self {
        let moves = Vec::from_iter(position.legal_moves().map(|it| (it, row(it))));
        let most = moves
            .iter()
            .map(|(_, (range, _))| range[1])
            .fold(0.0, f64::max);
        let is_top = |range: [f64; 2]| range[0] == most && most > 0.0;
        // Among equals, a misplay is the last thing to recommend.
        let any_sound =
            (moves.iter()).any(|&(_, (range, kind))| is_top(range) && kind != "misplay");
        let figure = |&(action, (range, kind)): &(Move, ([f64; 2], &str))| {
            let is_best = is_top(range) && !(any_sound && kind == "misplay");
            (name(position, action), (parts::chance(range), is_best))
        };
        Self {
            of: format!("The chance of {target} after each move"),
            moves: moves.iter().map(figure).collect(),
        }
    }
}

/// A turn's result in either view.
pub(crate) trait Weighed: Report {
    fn odds(&self, position: &Position) -> MoveOdds;

    /// Whether more work would change nothing.
    fn is_settled(&self) -> bool;

    /// Its page, less the board.
    fn beside_board(&self) -> Document {
        self.page().without(|it| matches!(it, Block::Board(_)))
    }
}

impl Weighed for WeighedTurn {
    fn odds(&self, position: &Position) -> MoveOdds {
        // One row stands for every clue, or for those of a kind.
        let row = |action: Move| {
            let rows = || self.moves.iter();
            let alike = rows().find(|it| match (it.of, action) {
                (Move::Clue(_, a), Move::Clue(_, b)) => a.kind() == b.kind(),
                (a, b) => a == b,
            });
            (alike.or_else(|| rows().find(|it| it.action == "clue"))).expect("a row for each move")
        };
        if self.undrawn <= Odds::MAX_UNDRAWN {
            return MoveOdds::of_chances(position, self.chance_target, |it| {
                (row(it).chance_interval, row(it).action)
            });
        }
        let figure = |it| {
            (
                name(position, it),
                (parts::chance(row(it).share_interval), false),
            )
        };
        MoveOdds {
            of: format!(
                "Too early for chances: the share of decks that keep {} in reach if the team then sees the deck, as a 95% interval",
                self.target
            ),
            moves: position.legal_moves().map(figure).collect(),
        }
    }

    fn is_settled(&self) -> bool {
        let is_exact = |it: &WeighedMove| it.weighed.is_exact() && it.unresolved == 0;
        self.exact && self.moves.iter().all(is_exact)
    }
}

impl Weighed for SeatTurn {
    fn odds(&self, position: &Position) -> MoveOdds {
        MoveOdds::of_chances(position, self.chance_target, |action| {
            let row = self.moves.iter().find(|it| it.of == action);
            row.map_or(([0.0, 1.0], ""), |it| (it.chance_interval, it.action))
        })
    }

    fn is_settled(&self) -> bool {
        self.moves.iter().all(|it| it.weighed.is_exact())
    }
}
