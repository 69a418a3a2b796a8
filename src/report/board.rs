//! A table of cards, as every format shows it. On a page, `board.js` draws it.

use serde::Serialize;

use crate::formats::input::Subject;
use crate::formats::live::Game;
use crate::formats::marks::{self, ClueMark};
use crate::game::{
    Card, Clue, ClueTells, Event, MAX_DECK, Move, Outcome, Position, Rank, Seat, Slot, Slots, Suit,
    Variant,
};
use crate::task::words::site_card_name;

/// How a page lays out a hand and numbers its slots.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Layout {
    /// As on hanab.live: the newest card is slot 1.
    NewestFirst,
    /// As in codes and typed positions: the oldest card is slot 0.
    OldestFirst,
}

/// What stays the same on a board through a game. `board.js` declares the same fields.
#[derive(Clone, Serialize)]
pub(super) struct Look {
    layout: Layout,
    /// Each suit's name, which chooses its colour, and its letter.
    suits: Vec<(&'static str, char)>,
    /// Each card's name, by [`Card::index`].
    faces: Vec<String>,
    /// The marks that a card can bear, by their bits.
    marks: Vec<Mark>,
}

#[derive(Clone, Serialize)]
struct Mark {
    name: String,
    sign: char,
    /// Whether the name is that of a colour.
    colour: bool,
}

/// The bit of a card that a hat code has marked. Those of clues follow it.
const MARKED: u16 = 1;

impl Mark {
    fn plain(name: &str, sign: char) -> Self {
        let (name, colour) = (name.into(), false);
        Self { name, sign, colour }
    }

    /// A clue as its receiver hears it.
    fn of(variant: &Variant, clue: Clue) -> Self {
        let colour = matches!(clue, Clue::Colour(_));
        let name = variant.clue_name(clue);
        let sign = marks::sign(&name);
        match variant.tells() {
            ClueTells::Value => Self { name, sign, colour },
            ClueTells::Kind if colour => Self::plain("some colour", 'c'),
            ClueTells::Kind => Self::plain("some rank", '#'),
            ClueTells::Touch => Self::plain("some clue", '?'),
        }
    }

    /// Clues that sound alike share the bit of the first of them.
    fn bit(variant: &Variant, clue: Clue) -> u16 {
        let heard = Self::of(variant, clue).name;
        let mut clues = variant.clues();
        let place = clues.position(|other| Self::of(variant, other).name == heard);
        place.map_or(0, |place| MARKED << (place + 1))
    }
}

impl Look {
    pub(super) fn new(variant: &Variant, layout: Layout) -> Self {
        let mut faces = vec![String::new(); Card::COUNT];
        for card in variant.faces().iter() {
            faces[card.index()] = site_card_name(variant, card);
        }
        let suits = (0..variant.suits()).map(Suit::new);
        let suits = suits.map(|suit| (variant.suit_name(suit), variant.site_letter(suit)));
        let clues = variant.clues().map(|clue| Mark::of(variant, clue));
        let marks = [Mark::plain("marked", '*')].into_iter().chain(clues);
        Self {
            layout,
            suits: suits.collect(),
            faces,
            marks: marks.collect(),
        }
    }
}

/// Cards in a row; those of a hand run from the oldest.
#[derive(Clone, Serialize)]
pub(super) struct Cards {
    /// Each card's index unless it is face down, the marks that it bears, and those of the clues that
    /// passed it over.
    cards: Vec<(Option<usize>, u16, u16)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chop: Option<usize>,
    /// A mask of the slots to look at.
    ringed: u8,
}

impl Cards {
    fn new(cards: impl IntoIterator<Item = Card>) -> Self {
        Self {
            cards: cards
                .into_iter()
                .map(|card| (Some(card.index()), 0, 0))
                .collect(),
            chop: None,
            ringed: 0,
        }
    }

    pub(super) fn ring(&mut self, slots: Slots) -> &mut Self {
        self.ringed = slots.bits();
        self
    }

    /// Turns these cards face down.
    pub(super) fn hide(&mut self, slots: Slots) {
        (slots.iter()).for_each(|slot| self.cards[slot.index()].0 = None);
    }

    /// Shows these cards as marked by a hat code.
    pub(super) fn mark(&mut self, slots: &[usize]) {
        slots.iter().for_each(|&slot| self.cards[slot].1 |= MARKED);
    }
}

/// The clues that have touched each card of a deal, and those that passed it over.
#[derive(Clone, Copy)]
pub(crate) struct Clues([(u16, u16); MAX_DECK]);

impl Clues {
    const NONE: Self = Self([(0, 0); MAX_DECK]);

    /// Those before this turn, unless it is a typed position with no mark and no move.
    pub(crate) fn of(subject: &Subject, turn: usize) -> Option<Self> {
        let (mut clues, start) = (Self::NONE, subject.placed_at_turn(1).ok()?);
        for &(seat, slot, mark) in subject.marks() {
            let order = start.order(seat, slot)?.index();
            clues.note(subject.rules().variant(), order, mark);
        }
        let has_any =
            matches!(subject, Subject::Game(_)) || turn > 1 || !subject.marks().is_empty();
        has_any.then(|| clues.after(start, &subject.moves()[..turn - 1]))
    }

    /// Those given before a turn of the game.
    pub(crate) fn before(game: &Game, turn: usize) -> Self {
        Self::NONE.after(game.start(), &game.moves()[..turn - 1])
    }

    fn after(mut self, mut position: Position, moves: &[Move]) -> Self {
        for &action in moves {
            let event = position.apply(action).expect("the moves are legal");
            self.hear(&position, &event);
        }
        self
    }

    /// Follows a move. A clue moves no card, so the position may be that before it or after.
    pub(super) fn hear(&mut self, position: &Position, event: &Event) {
        let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) else {
            return;
        };
        for (slot, order) in orders(position, to).enumerate() {
            let touched = touched.contains(Slot::new(slot));
            self.note(
                position.rules().variant(),
                order,
                ClueMark { clue, touched },
            );
        }
    }

    fn note(&mut self, variant: &Variant, order: usize, ClueMark { clue, touched }: ClueMark) {
        let bit = Mark::bit(variant, clue);
        // To be passed over says nothing if the clue is not known, or never touches a card.
        let rules_out = variant.tells() == ClueTells::Value
            && variant.touched_by(clue).is_some_and(|it| !it.is_empty());
        if touched {
            self.0[order].0 |= bit;
        } else if rules_out {
            self.0[order].1 |= bit;
        }
    }

    /// A hand with its clues and its chop.
    pub(super) fn hand(&self, position: &Position, seat: Seat) -> Cards {
        let mut hand = Cards::new(position.hand(seat).cards());
        for (card, order) in hand.cards.iter_mut().zip(orders(position, seat)) {
            (card.1, card.2) = self.0[order];
        }
        hand.chop = hand.cards.iter().position(|card| card.1 == 0);
        hand
    }
}

/// The place in the deal of each card of a hand.
fn orders(position: &Position, seat: Seat) -> impl Iterator<Item = usize> {
    let slots = Slots::below(position.hand_len(seat)).iter();
    slots.filter_map(move |slot| Some(position.order(seat, slot)?.index()))
}

/// The stacks, and rows of cards with a label before each and a note after.
#[derive(Clone, Serialize)]
pub(crate) struct Board {
    #[serde(skip)]
    variant: Box<Variant>,
    #[serde(skip)]
    marks_in_text: bool,
    look: Look,
    stacks: Vec<u8>,
    rows: Vec<Row>,
}

#[derive(Clone, Serialize)]
struct Row {
    label: String,
    note: String,
    kind: &'static str,
    #[serde(flatten)]
    cards: Cards,
}

const FACE_DOWN: &str = "xx";

/// A row for the formats that are text, where hands always run from the oldest card.
pub(super) struct Line<'a> {
    pub(super) label: &'a str,
    pub(super) faces: Vec<Face<'a>>,
    pub(super) note: &'a str,
}

pub(super) struct Face<'a> {
    /// Its name in the terminal, and that on a page.
    pub(super) name: String,
    pub(super) site_name: &'a str,
    /// What follows either name, such as `/4-y`.
    pub(super) marks: String,
    /// Empty for a card that is face down.
    pub(super) suit: &'static str,
    pub(super) ringed: bool,
}

impl Board {
    /// The stacks alone.
    pub(super) fn new(position: &Position, layout: Layout) -> Self {
        let variant = position.rules().variant();
        Self {
            variant: variant.clone().into(),
            marks_in_text: false,
            look: Look::new(variant, layout),
            stacks: position.heights(),
            rows: Vec::new(),
        }
    }

    /// Has the formats that are text show each card's clues, as a typed position gives them.
    pub(super) fn with_marks_in_text(mut self) -> Self {
        self.marks_in_text = true;
        self
    }

    /// Adds every hand, with its clues if they are known, and a note beside the mover's, which it returns.
    pub(super) fn hands(
        &mut self,
        position: &Position,
        names: &[String],
        clues: Option<&Clues>,
        note: &str,
    ) -> &mut Cards {
        let mover = self.rows.len() + position.mover().index();
        for (seat, name) in position.rules().seats().zip(names) {
            let hand = self.hand(name, position.hand(seat).cards(), "");
            if let Some(clues) = clues {
                *hand = clues.hand(position, seat);
            }
        }
        let row = &mut self.rows[mover];
        (row.kind, row.note) = ("mover", note.into());
        &mut row.cards
    }

    /// Adds one hand, oldest card first.
    pub(super) fn hand(
        &mut self,
        label: &str,
        cards: impl IntoIterator<Item = Card>,
        note: &str,
    ) -> &mut Cards {
        self.row("hand", label, Cards::new(cards), note)
    }

    /// Adds cards that nobody holds.
    pub(super) fn pile(&mut self, label: &str, cards: impl IntoIterator<Item = Card>, note: &str) {
        self.row("pile", label, Cards::new(cards), note);
    }

    fn row(&mut self, kind: &'static str, label: &str, cards: Cards, note: &str) -> &mut Cards {
        let row = self.rows.push_mut(Row {
            label: label.into(),
            note: note.into(),
            kind,
            cards,
        });
        &mut row.cards
    }

    /// A card's clues in the typed notation, without the misses that its touches imply.
    fn marks(&self, told: u16, passed: u16) -> String {
        let variant = &*self.variant;
        let among = |mask: u16, touched| {
            let clues = (1..)
                .zip(variant.clues())
                .filter(|it| mask >> it.0 & 1 == 1);
            let mut marks = Vec::from_iter(clues.map(|(_, clue)| ClueMark { clue, touched }));
            marks.sort_by_key(|it| matches!(it.clue, Clue::Rank(_)));
            marks
        };
        let told = among(told, true);
        let faces = marks::faces(variant, &told);
        let mut passed = among(passed, false);
        passed.retain(|it| !faces.is_subset(it.faces(variant)));
        let word = |mark: &ClueMark| match variant.tells() {
            ClueTells::Value => mark.write(variant),
            _ => Mark::of(variant, mark.clue).sign.into(),
        };
        match String::from_iter(told.iter().chain(&passed).map(word)) {
            marks if marks.is_empty() || !self.marks_in_text => String::new(),
            marks => format!("/{marks}"),
        }
    }

    pub(super) fn lines(&self) -> Vec<Line<'_>> {
        let face = |card: Option<Card>, marks, ringed| Face {
            name: card.map_or(FACE_DOWN.into(), |it| self.variant.card_name(it)),
            site_name: card.map_or(FACE_DOWN, |it| &self.look.faces[it.index()]),
            marks,
            suit: card.map_or("", |it| self.variant.suit_name(it.suit())),
            ringed,
        };
        let stacks = self.stacks.iter().enumerate().filter(|it| *it.1 > 0);
        let tops = stacks.map(|(suit, &height)| Card::new(Suit::new(suit), Rank::new(height)));
        let faces: Vec<_> = tops
            .map(|card| face(Some(card), String::new(), false))
            .collect();
        let (label, note) = ("Stacks", if faces.is_empty() { "empty" } else { "" });
        let mut lines = vec![Line { label, faces, note }];
        for row in &self.rows {
            let ringed = |slot: usize| u64::from(row.cards.ringed) >> slot & 1 == 1;
            let cards = row.cards.cards.iter().enumerate();
            let faces = cards.map(|(slot, &(card, told, passed))| {
                face(
                    card.map(Card::from_index),
                    self.marks(told, passed),
                    ringed(slot),
                )
            });
            lines.push(Line {
                label: &row.label,
                faces: faces.collect(),
                note: &row.note,
            });
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::position::parse;

    #[test]
    fn a_card_that_is_face_down_shows_only_its_marks() {
        let board = |unseen: &str| {
            let text = format!(
                "hands: xx/5 xx/-1-b r4/4-y-3 g1/1g y1 | b1 b1 b2 b2 b3; deck:; unseen: {unseen}"
            );
            let typed = parse(&text, &Variant::standard(), &|it| it).unwrap();
            let subject = Subject::Typed(typed.into());
            let (position, clues) = (subject.placed_at_turn(1).unwrap(), Clues::of(&subject, 1));
            let mut board = Board::new(&position, Layout::OldestFirst);
            let hand = board.hands(&position, &subject.names(), clues.as_ref(), "");
            hand.hide(subject.hidden().hand);
            board
        };
        let hand = |board: Board| {
            let faces = board.lines().remove(1).faces.into_iter();
            Vec::from_iter(faces.map(|it| it.name + &it.marks)).join(" ")
        };
        assert_eq!(hand(board("p5 p2")), "xx xx r4 g1 y1");
        let marked = board("p5 p2").with_marks_in_text();
        assert_eq!(hand(marked), "xx/5 xx/-b-1 r4/4-y g1/g1 y1");
        let json = |unseen| serde_json::to_string(&board(unseen)).unwrap();
        assert_eq!(json("p5 p2"), json("y5 g3"));
    }
}
