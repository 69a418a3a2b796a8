//! What the reports on an ending share.

use std::fmt::Display;

use serde_json::Value;

use super::super::numbers::percent;
use super::super::rows::row_each;
use super::super::{Bar, Board, Document, Layout, Tone};
use crate::formats::input::Subject;
use crate::game::{Card, Position};
use crate::odds::Chance;
use crate::task::words::{in_site_letters, listed, variant_title};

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
    let text = |end: f64| {
        format!(
            "{end:.*}%",
            if end % 100.0 == 0.0 {
                0
            } else {
                digits as usize
            }
        )
    };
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
    pub(super) made: bool,
    pub(super) chance: Chance,
}

impl Row {
    pub(super) fn caption(&self) -> String {
        format!("{}{}", self.label, if self.made { " (made)" } else { "" })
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
    let (label, odds) = (&best.label, chance_in_words(best.chance));
    let overall = Chance::best(rows.iter().map(|it| it.chance));
    let may_beat = |it: &&Row| it.chance.interval()[1] > best.chance.interval()[0];
    if overall.is_nil() {
        document.finding(format_args!(
            "No move of {player}'s has any chance of {target}."
        ));
        return;
    } else if others.iter().any(|it| may_beat(&it)) {
        document.finding(format_args!(
            "The chance of {target} is {}, and the budget ran out before {player}'s best move was certain.",
            chance(overall.interval())
        ));
        if best.chance.interval()[0] > 0.0 {
            document.finding(format_args!(
                "The most that is proven is to {label}, with {odds}."
            ));
        }
    } else {
        let level = others
            .iter()
            .filter(|it| it.chance.compare(&best.chance).is_eq());
        let level = match Vec::from_iter(level.map(|it| it.label.as_str()))[..] {
            [] => String::new(),
            [one] => format!(" It is as good to {one}."),
            ref more => format!(" The next {} rows are as good.", more.len()),
        };
        document.finding(format_args!(
            "{player} does best to {label}: the chance of {target} is then {odds}.{level}"
        ));
    }
    if let Some(made) = others.iter().find(|it| it.made) {
        let odds = chance_in_words(made.chance);
        document.finding(format_args!(
            "The move made, to {}, has {odds}.",
            made.label
        ));
    } else if best.made {
        document.finding("That is the move made.");
    }
}

/// Says why the chances are of less than the maximum, unless the user chose that.
pub(super) fn explain_target(
    document: &mut Document,
    position: &Position,
    target: u8,
    was_chosen: bool,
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
    if target < most && !was_chosen {
        document.finding(format_args!("No score above {target} has any chance."));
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
pub(super) fn source(file: &str, line: Option<u64>) -> String {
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
