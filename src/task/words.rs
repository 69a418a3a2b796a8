//! Numbers, cards and moves as every result words them.

use crate::formats::live::usual_names;
use crate::game::{Card, CardSet, Event, Move, Outcome, Position, Rules, Seat, Variant};
use crate::hat::Code;

/// A whole number with its thousands apart: `1,000,000`.
pub(crate) fn count(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun: `1 game`, `2,000 games`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", count(number))
}

/// A sampled mean of points, such as `0.4 points`.
pub(super) fn points_words(points: f64) -> String {
    format!("{points:.1} points")
}

/// A chance that is neither rounded to nothing nor to certainty, such as `a chance of 12%`.
pub(super) fn share_words(share: f64) -> String {
    match 100.0 * share {
        0.0 => "no chance".into(),
        ..1.0 => "a chance under 1%".into(),
        percent @ 99.0..100.0 if percent > 99.0 => "a chance over 99%".into(),
        percent => format!("a chance of {percent:.0}%"),
    }
}

/// The clue tokens, with the half that Clue Starved may leave.
pub(crate) fn tokens(position: &Position) -> f32 {
    f32::from(position.half_tokens()) / 2.0
}

/// The tokens and the pace, such as `1 token, pace 4`.
pub(crate) fn table_words(position: &Position) -> String {
    let (tokens, pace) = (tokens(position), position.pace());
    let plural = if tokens == 1.0 { "" } else { "s" };
    let pace = pace.map_or("last round".into(), |it| format!("pace {it}"));
    format!("{tokens} token{plural}, {pace}")
}

/// A list such as `Alice, Bob and Cathy`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    match Vec::from_iter(items.iter().map(AsRef::as_ref)).split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        Some((&only, _)) => only.into(),
        None => String::new(),
    }
}

/// A variant as hanab.live's players know it.
pub(crate) fn variant_title(variant: &Variant) -> &str {
    variant.site_name().unwrap_or(variant.name())
}

/// A card as hanab.live's players write it, such as `k4` for a black 4.
pub(crate) fn site_card_name(variant: &Variant, card: Card) -> String {
    let rank = variant.printed(card).rank().number();
    format!("{}{rank}", variant.site_letter(card.suit()))
}

/// A text with each card under its [`site_card_name`], to agree with the board beside it. The
/// user's own `names` stay, even if they look like cards.
pub(crate) fn in_site_letters(variant: &Variant, names: &[String], text: &str) -> String {
    let (mut reworded, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric());
        let word = word.unwrap_or(rest.len()).max(first.len_utf8());
        let names = names.iter().filter(|&name| rest.starts_with(name));
        let name = names.map(String::len).filter(|&len| len >= word).max();
        let piece;
        (piece, rest) = rest.split_at(name.unwrap_or(word));
        let may_be_card = name.is_none() && piece.ends_with(|c: char| c.is_ascii_digit());
        let mut faces = variant.faces().iter();
        match faces.find(|&card| may_be_card && variant.card_name(card) == piece) {
            Some(card) => reworded += &site_card_name(variant, card),
            None => reworded += piece,
        }
    }
    reworded
}

/// The faces by name, suit by suit.
pub(crate) fn faces(variant: &Variant, faces: CardSet) -> String {
    let mut cards = Vec::from_iter(faces.iter());
    cards.sort_by_key(|card| card.suit());
    variant.card_names(cards).join(" ")
}

fn name(names: &[String], seat: Seat) -> String {
    let usual = || usual_names(seat.index() + 1).swap_remove(seat.index());
    names.get(seat.index()).cloned().unwrap_or_else(usual)
}

/// A move as the stem of its verb and what follows, such as "discard" and "g4".
pub(super) fn phrase(variant: &Variant, names: &[String], event: &Event) -> (&'static str, String) {
    let card = || variant.card_names(event.card()).concat();
    match (event.action, event.outcome) {
        (Move::Clue(to, clue), _) => (
            "clue",
            format!("{} to {}", variant.clue_name(clue), name(names, to)),
        ),
        (_, Outcome::Played(_)) => ("play", card()),
        (_, Outcome::Misplayed(_)) => ("misplay", card()),
        _ => ("discard", card()),
    }
}

/// A move such as "Bob discards g4", unless it is illegal there. Missing names are made up.
pub(crate) fn describe_move(position: &Position, names: &[String], action: Move) -> Option<String> {
    let event = position.preview(action).ok()?;
    let (verb, rest) = phrase(position.rules().variant(), names, &event);
    Some(format!("{} {verb}s {rest}", name(names, event.seat)))
}

/// The same in the past, and without its player: "discarded g4".
pub(super) fn past_move(position: &Position, names: &[String], action: Move) -> Option<String> {
    let event = position.preview(action).ok()?;
    let (verb, rest) = phrase(position.rules().variant(), names, &event);
    Some(format!("{}ed {rest}", verb.trim_end_matches('e')))
}

/// Each move of a legal line in words.
pub(super) fn describe_line(start: &Position, names: &[String], line: &[Move]) -> Vec<String> {
    let mut position = *start;
    let step = |&action| {
        let words = describe_move(&position, names, action)?;
        position.apply(action).ok().map(|_| words)
    };
    line.iter().map_while(step).collect()
}

/// Each play or discard that no value of a code calls for.
pub(super) fn lacking(code: &Code, rules: &Rules) -> Vec<String> {
    Vec::from_iter(
        code.lacks(rules)
            .iter()
            .map(|(action, slot)| format!("{} slot {slot}", action.name())),
    )
}

/// A word that a POSIX shell passes on as it is.
pub(super) fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:=/".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
