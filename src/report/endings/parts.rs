//! What the reports on an ending share.

use std::fmt::Display;

use serde_json::Value;

use super::super::numbers::{counted, percent};
use super::super::rows::row_each;
use super::super::{Bar, Board, Document, Layout, Tone};
use crate::formats::input::Subject;
use crate::game::{Card, Position};
use crate::odds::Chance;
use crate::task::words::{in_site_letters, listed, tokens, variant_title};

pub(super) const TABLE_VIEW: &str =
    "the table's: every hand is seen, and the order of the deck is not";

/// Past this many, the needed cards of a pile are counted rather than listed.
const LISTED_CARDS: usize = 12;

/// A chance, or the range that holds it. That is rounded outwards, so that it still does.
pub(super) fn chance([low, high]: [f64; 2]) -> String {
    if low == high {
        return percent(low);
    }
    let digits = (-(100.0 * (high - low)).log10().floor()).clamp(2.0, 9.0);
    let scale = 10f64.powf(digits);
    let [low, high] = [
        (100.0 * scale * low).floor() / scale,
        (100.0 * scale * high).ceil() / scale,
    ];
    let digits = |end: f64| {
        if end % 100.0 == 0.0 {
            0
        } else {
            digits as usize
        }
    };
    let text = |end: f64| format!("{end:.*}%", digits(end));
    format!("{} to {}", text(low), text(high))
}

/// A chance in a sentence, with its fraction where that is short.
pub(super) fn chance_in_words(chance_of: Chance) -> String {
    let words = chance(chance_of.interval());
    match chance_of
        .fraction()
        .filter(|it| it.len() < 8 && !it.ends_with("/1"))
    {
        Some(fraction) => format!("{words} ({fraction})"),
        None => words,
    }
}

/// One row of a table of moves, which may stand for several that come to the same.
pub(super) struct Row {
    pub(super) label: String,
    /// The one among them that the recorded game made.
    pub(super) made: Option<String>,
    pub(super) chance: Chance,
}

impl Row {
    pub(super) fn caption(&self) -> String {
        format!(
            "{}{}",
            self.label,
            if self.made.is_some() { " (made)" } else { "" }
        )
    }

    pub(super) fn bar(&self, best: &Self) -> Bar {
        let ([low, high], is_exact) = (self.chance.interval(), self.chance.is_exact());
        let tone = match self.chance.compare(&best.chance).is_eq() {
            _ if !is_exact => Tone::Open,
            true if low > 0.0 => Tone::Good,
            _ => Tone::Plain,
        };
        let interval = (!is_exact).then_some([100.0 * low, 100.0 * high]);
        Bar {
            interval,
            ..Bar::new(self.caption(), 100.0 * low, chance([low, high]), tone)
        }
    }
}

/// Says which of some moves, in order of their chance, is the best, and how the one made compares.
pub(super) fn advise(document: &mut Document, player: &str, target: u8, rows: &[Row]) {
    let Some((best, others)) = rows.split_first() else {
        document.finding(format_args!("{player} has no legal move."));
        return;
    };
    let overall = Chance::best(rows.iter().map(|it| it.chance));
    let is_open = others
        .iter()
        .any(|it| it.chance.interval()[1] > best.chance.interval()[0]);
    let is_level = |row: &&Row| !is_open && row.chance.compare(&best.chance).is_eq();
    let odds = chance_in_words(overall);
    if overall.is_nil() {
        document.finding(format_args!(
            "No move of {player}'s has any chance of {target}."
        ));
        return;
    } else if is_open {
        document.finding(format_args!(
            "The chance of {target} is {odds}. The search stopped before it could tell {player}'s best move, so the order of the rows is no advice."
        ));
    } else {
        let label = &best.label;
        document.finding(format_args!(
            "{player} does best to {label}: the chance of {target} is then {odds}."
        ));
        match Vec::from_iter(others.iter().filter(is_level).map(|it| it.label.as_str()))[..] {
            [] => {}
            ref few @ ([_] | [_, _]) => {
                _ = document.finding(format_args!("It is as good to {}.", few.join(", or to ")))
            }
            ref many => {
                _ = document.finding(format_args!("The next {} rows are as good.", many.len()))
            }
        }
    }
    if let Some((row, made)) = rows.iter().find_map(|it| Some((it, it.made.as_ref()?))) {
        document.finding(match is_level(&row) {
            true => format!("The move made, to {made}, keeps that chance."),
            false => format!(
                "The move made, to {made}, has {}.",
                chance_in_words(row.chance)
            ),
        });
    }
}

/// Names the counters that the board does not show.
pub(super) fn add_counters(document: &mut Document, position: &Position) {
    document
        .fact("Tokens", tokens(position))
        .fact("Strikes", position.strikes());
    match position.turns_left() {
        Some(turns) => document.fact("Turns left", turns),
        None => document.fact("Deck", counted(position.deck_left() as u64, "card")),
    };
}

/// Says why the chances are of less than the maximum. `lacks` words the lack of any chance above the
/// target, unless the user chose that.
pub(super) fn explain_target(
    document: &mut Document,
    position: &Position,
    target: u8,
    lacks: Option<&str>,
) {
    let variant = position.rules().variant();
    let (lost, max) = (
        variant.faces() - position.played() - position.needed(),
        variant.max_score(),
    );
    let most = max - lost.len() as u8;
    if !lost.is_empty() {
        let gone = variant
            .card_names((lost - lost.successors()).iter())
            .join(" and every ");
        document.finding(format_args!(
            "Every {gone} is discarded, which leaves {most} of {max}."
        ));
    }
    if let Some(lacks) = lacks.filter(|_| target < most) {
        document.finding(format_args!(
            "No score above {target} has any chance{lacks}."
        ));
    }
}

/// Names the remedy if any chance is a range.
pub(super) fn note_budget(document: &mut Document, rows: &[Row]) {
    if rows.iter().any(|it| !it.chance.is_exact()) {
        document.fact(
            "Ranges",
            "are sure to hold the chance; a larger --budget narrows them",
        );
    }
}

/// Where an entry came from.
pub(crate) fn source(file: &str, line: Option<u64>) -> String {
    let line = line.map(|line| format!(", line {line}"));
    format!("{file}{}", line.unwrap_or_default())
}

/// A game's hands lie as on hanab.live, and a typed position's as they were typed.
pub(super) fn page_layout(subject: &Subject) -> Layout {
    match subject {
        Subject::Game(_) => Layout::NewestFirst,
        _ => Layout::OldestFirst,
    }
}

pub(super) fn mover_note(layout: Layout) -> &'static str {
    match layout {
        Layout::NewestFirst => "to move",
        Layout::OldestFirst => "to move; oldest card first, from slot 0",
    }
}

/// A document as a page: under the players' names, and in the site's letters.
pub(super) fn as_page(mut page: Document, subject: &Subject, part: impl Display) -> Document {
    let (names, variant) = (subject.names(), subject.rules().variant());
    let title = format!("{}: {}, {part}", listed(&names), variant_title(variant));
    let source = std::mem::replace(&mut page.title, title);
    page.fact("Source", source);
    page.reworded(|text| in_site_letters(variant, &names, text))
}

/// Adds cards whose order is not known: the needed ones, and a count of the trash.
pub(super) fn add_pile(board: &mut Board, label: &str, position: &Position, cards: &[Card]) {
    let mut needed = cards.to_vec();
    needed.retain(|&card| position.needed().contains(card));
    needed.sort_by_key(|card| (card.suit(), card.rank()));
    let note = match (needed.len(), cards.len() - needed.len()) {
        (0, 0) => "none".into(),
        (0, trash) => format!("{trash} trash"),
        (..=LISTED_CARDS, 0) => String::new(),
        (..=LISTED_CARDS, trash) => format!("and {trash} trash"),
        (count, trash) => {
            needed.clear();
            format!("{count} needed and {trash} trash")
        }
    };
    board.pile(label, needed, &note);
}

/// A row of CSV for each move. The fields of the view go last, and the position's own chance, which
/// is that of its first row, is left out.
pub(super) fn move_rows(mut turn: Value) -> Vec<Value> {
    let mut take = |key| turn.as_object_mut().and_then(|it| it.shift_remove(key));
    _ = ["chance", "chance_interval", "chance_fraction", "plan"].map(&mut take);
    let [view, target] = ["view", "chance_target"].map(|key| take(key).unwrap_or_default());
    let mut rows = row_each(turn, "moves");
    for row in &mut rows {
        (row["chance_target"], row["view"]) = (target.clone(), view.clone());
    }
    rows
}

/// One page of those of some turns, with the message for each entry that was refused.
pub(crate) fn gathered(mut pages: Vec<Document>, refused: &[String]) -> Document {
    let mut page = match pages.len() {
        1 => pages.remove(0),
        turns => Document::new(format_args!("Endings of {turns} games")),
    };
    pages.into_iter().for_each(|it| _ = page.append(it));
    if !refused.is_empty() {
        page.section("Games that were refused");
        refused.iter().for_each(|it| _ = page.text(it));
    }
    page
}
