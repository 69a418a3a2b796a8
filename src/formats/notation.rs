//! The cards of a typed position: `r4`, `x` or `xx`, each with any marks.

use super::cards::{Spelling, card_words, is_like_card, is_separator};
use super::marks::{self, ClueMark};
use super::text::excerpt;
use crate::game::Card;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Face {
    Named(Card),
    /// `x`
    Trash,
    /// `xx`
    Unknown,
}

impl Face {
    pub(super) fn named(self) -> Option<Card> {
        match self {
            Self::Named(card) => Some(card),
            _ => None,
        }
    }

    /// The face of `x` or `xx`.
    pub(super) fn blank(word: &str) -> Option<Self> {
        let is = |it| word.eq_ignore_ascii_case(it);
        (is("x").then_some(Self::Trash)).or(is("xx").then_some(Self::Unknown))
    }
}

/// A card as it was typed.
pub(super) struct Written {
    pub(super) face: Face,
    pub(super) marks: Vec<ClueMark>,
}

/// The two ways to read a position, which differ on `r4/r4`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// Every card is named, and every slash separates.
    Plain,
    /// A slash that is joined to a card starts its marks, and there may be `x` and `xx`.
    Marked,
}

impl Notation {
    pub(super) fn hands(self, text: &str) -> impl Iterator<Item = &str> {
        let mut last = ' ';
        text.split(move |c| {
            let is_joined = std::mem::replace(&mut last, c).is_alphanumeric();
            c == '|' || c == '/' && !(is_joined && self == Self::Marked)
        })
    }

    /// Each card's word, and the text of its marks.
    pub(super) fn words(self, text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
        let runs = text.split(move |c| is_separator(c) && (c != '/' || self == Self::Plain));
        runs.map(|run| run.trim_start_matches('/')).flat_map(|run| {
            let (cards, marks) = (run.split_once('/')).map_or((run, None), |it| (it.0, Some(it.1)));
            // Of cards that are run together, the last bears the marks.
            let count = marks.map_or(0, |_| card_words(cards).count());
            ((1..).zip(card_words(cards)))
                .map(move |(n, word)| (word, marks.filter(|_| n == count)))
        })
    }

    /// The cards of a field or a hand, which errors call `name`. Only held cards may bear marks.
    pub(super) fn cards(
        self,
        name: &str,
        text: &str,
        spelling: Spelling,
        is_held: bool,
    ) -> Result<Vec<Written>, String> {
        let card = |(word, marks): (&str, Option<&str>)| {
            let blank = Face::blank(word).filter(|_| self == Self::Marked);
            let face = blank.map_or_else(|| spelling.card(word).map(Face::Named), Ok)?;
            let marks = marks.map_or(Ok(Vec::new()), |marks| {
                let read = match is_held {
                    true => marks_of(face, marks, spelling),
                    false => Err("only a card in a hand can bear marks".into()),
                };
                let hint = match (is_like_cards(marks), is_held) {
                    (false, _) => "",
                    (true, true) => ". If the slash ends a hand, write | instead",
                    (true, false) => ". If the slash separates cards, write a space instead",
                };
                read.map_err(|cause| format!("in {word}/{}, {cause}{hint}", excerpt(marks)))
            })?;
            Ok(Written { face, marks })
        };
        let placed =
            |(place, it)| card(it).map_err(|e: String| format!("{name}, card {place}: {e}"));
        (1..).zip(self.words(text)).map(placed).collect()
    }
}

/// Whether every word has the shape of a card, of `x` or of `xx`.
pub(super) fn is_like_cards(text: &str) -> bool {
    card_words(text).all(|word| is_like_card(word) || Face::blank(word).is_some())
}

fn marks_of(face: Face, text: &str, spelling: Spelling) -> Result<Vec<ClueMark>, String> {
    let variant = spelling.variant;
    let marks = marks::parse(text, variant)?;
    if let Face::Named(card) = face {
        // A card that the deck lacks has an error of its own.
        let denies = |it: &&ClueMark| (variant.faces() - it.faces(variant)).contains(card);
        if let Some(mark) = marks.iter().find(denies) {
            let (clue, card) = (variant.clue_name(mark.clue), variant.card_name(card));
            let verb = if mark.touched { "misses" } else { "touches" };
            return Err(format!(
                "the mark contradicts the card: the clue {clue} {verb} {card}"
            ));
        }
    } else if !marks::faces(variant, &marks).meets(variant.faces()) {
        return Err("no card fits the marks".into());
    }
    Ok(marks)
}
