//! The fields of a typed position, and the lines that were meant as one.

use super::cards::{is_like_card, words};
use super::notation::{Notation, is_like_cards};
use super::text::excerpt;
use crate::game::{ClueKind, Options, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Stacks,
    Hands,
    Deck,
    Unseen,
    Tokens,
    Strikes,
    Mover,
    TurnsLeft,
    Discards,
    LastClue,
    Variant,
    Options,
}

/// Each key's name first, then the other spellings.
const KEYS: [(Key, &[&str]); 12] = [
    (Key::Stacks, &["stacks"]),
    (Key::Hands, &["hands", "hand"]),
    (Key::Deck, &["deck"]),
    (Key::Unseen, &["unseen"]),
    (Key::Tokens, &["tokens", "clues", "clue tokens"]),
    (Key::Strikes, &["strikes"]),
    (Key::Mover, &["to move"]),
    (Key::TurnsLeft, &["turns left"]),
    (Key::Discards, &["discards"]),
    (Key::LastClue, &["last clue"]),
    (Key::Variant, &["variant"]),
    (Key::Options, &["options"]),
];

type Switch = fn(&mut Options) -> &mut bool;

/// The words of `options` that each turn a switch from its default.
pub(super) const SWITCHES: [(&str, Switch); 5] = [
    ("deck plays", |it| &mut it.deck_plays),
    ("empty clues", |it| &mut it.empty_clues),
    ("discard at max", |it| &mut it.discard_at_max),
    ("strikeout keeps score", |it| &mut it.strikeout_zeroes),
    ("speedrun", |it| &mut it.speedrun),
];

/// The fields of one position, each of which is known and given once, but for the hands.
pub(super) struct Fields<'t>(Vec<(Key, &'t str)>);

impl<'t> Fields<'t> {
    pub(super) fn new(text: &'t str) -> Result<Self, String> {
        text.lines().try_for_each(check_comment)?;
        let mut given = Self(Vec::new());
        for text in pieces(text) {
            let (key, value) = field(text).ok_or_else(|| no_field(text))?;
            if key != Key::Hands && given.get(key).is_some() {
                return Err(format!(
                    "{:?} repeats a field: to give several positions, write each on one line",
                    excerpt(text)
                ));
            }
            given.0.push((key, value));
        }
        Ok(given)
    }

    pub(super) fn all(&self, wanted: Key) -> impl Iterator<Item = &'t str> {
        (self.0.iter()).filter_map(move |&(key, value)| (key == wanted).then_some(value))
    }

    pub(super) fn get(&self, wanted: Key) -> Option<&'t str> {
        self.all(wanted).next()
    }
}

fn no_field(text: &str) -> String {
    let head = letters(text.split([':', '=']).next().unwrap_or_default());
    let likeness = |name: &str| strsim::jaro_winkler(&head, name);
    let nearest = spellings().max_by(|a, b| likeness(&a.1).total_cmp(&likeness(&b.1)));
    let names = KEYS.map(|(_, names)| names[0]);
    format!(
        "{:?} is no field of a position: the nearest is `{}:`. Use {}, and start a comment with #",
        excerpt(text),
        names[nearest.map_or(0, |(key, _)| key as usize)],
        names.join(", "),
    )
}

/// Refuses a `#` that looks like a slip, and would take a field with it.
fn check_comment(line: &str) -> Result<(), String> {
    let Some((before, comment)) = line.split_once('#') else {
        return Ok(());
    };
    let is_set_off = before.ends_with(' ') && comment.starts_with(' ');
    let mut hidden = comment
        .split(';')
        .flat_map(split_before_keys)
        .skip(is_set_off.into());
    let trails = !before.trim().is_empty();
    if is_clipped(&line[before.len()..]) || trails && hidden.any(|it| field(it).is_some()) {
        let comment = excerpt(&line[before.len()..]);
        return Err(format!(
            "the comment {comment:?} hides a field: take out the #, or give the comment a line of its own"
        ));
    }
    Ok(())
}

/// Whether a comment is a field with a `#` in place of its first letter.
pub(super) fn is_clipped(comment: &str) -> bool {
    let head = comment[1..]
        .split_once([':', '='])
        .map(|(head, _)| letters(head));
    head.is_some_and(|head| spellings().any(|(_, name)| name[1..] == head))
}

/// The first letters of a text in lower case: all that counts in a key, and more than any has.
fn letters(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphabetic()).take(32);
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

fn spellings() -> impl Iterator<Item = (Key, String)> {
    (KEYS.iter()).flat_map(|&(key, names)| names.iter().map(move |name| (key, letters(name))))
}

fn key(head: &str) -> Option<Key> {
    let head = letters(head);
    let spells = |name: &&str| name.bytes().filter(|&it| it != b' ').eq(head.bytes());
    KEYS.iter()
        .find(|(_, names)| names.iter().any(spells))
        .map(|it| it.0)
}

/// The key that a head is, or is one slip away from.
fn near_key(head: &str) -> Option<Key> {
    let is_near = |name: &str| strsim::osa_distance(name, &letters(head)) <= 1;
    key(head).or_else(|| spellings().find(|(_, name)| is_near(name)).map(|it| it.0))
}

/// The key of a field such as `to move: 2` or `Hand 1 = r1 r2`, and its value.
fn field(text: &str) -> Option<(Key, &str)> {
    let (head, value) = text.split_once([':', '='])?;
    Some((key(head)?, value.trim()))
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    (text.lines().filter_map(|line| line.split('#').next()))
        .flat_map(|line| line.split(';'))
        .flat_map(split_before_keys)
        .map(|field| field.trim_matches(|c: char| c.is_whitespace() || c == '"'))
        .filter(|field| !field.is_empty())
}

/// A comma or a tab ends a field too, where the next key follows it.
fn split_before_keys(text: &str) -> impl Iterator<Item = &str> {
    let has_key = |rest: &str| {
        let end = rest.bytes().take(20).position(|it| b":=,\t".contains(&it));
        let head = end
            .filter(|&end| rest[end..].starts_with([':', '=']))
            .map(|end| &rest[..end]);
        head.is_some_and(|it| it.trim_start().starts_with(char::is_alphabetic) && key(it).is_some())
    };
    let gaps = text.match_indices([',', '\t']).map(|(at, _)| at);
    let ends = gaps
        .filter(move |at| has_key(&text[at + 1..]))
        .chain([text.len()]);
    ends.scan(0, |start, end| {
        Some(&text[std::mem::replace(start, end + 1)..end])
    })
}

/// Whether the text has a field of a position.
pub(super) fn resembles(text: &[u8]) -> bool {
    memchr::memchr2(b':', b'=', text).is_some()
        && pieces(&String::from_utf8_lossy(text)).any(|text| field(text).is_some())
}

fn is_value(text: &str) -> bool {
    let is_plain = |word: &str| is_like_card(word) || word.parse::<f32>().is_ok();
    // One word is too little to go by: `Player: X` is a title.
    let marked = || Notation::Marked.words(text).map(|it| it.0);
    words(text).next().is_some()
        && (words(text).all(is_plain)
            || marked().count() > 1 && marked().all(is_like_cards)
            || Variant::parse(text).is_ok()
            || read_options(text).is_ok()
            || clue_kind(text).is_ok())
}

/// Whether a line may be a field, or the key or the value of one that was cut in two.
pub(super) fn is_piece(line: &str) -> bool {
    is_misspelt(line) || key(line).is_some() || is_value(line)
}

/// Whether a line with no field has the key or the value of one.
pub(super) fn is_misspelt(line: &str) -> bool {
    // A comment says nothing of its line, unless the `#` may have slipped into a key.
    let line = match line.split_once('#') {
        Some(("", _)) if is_clipped(line) => line,
        Some((head, _)) if head.is_empty() || head.contains(char::is_numeric) => head,
        _ => line,
    };
    if let Some((head, value)) = line.rsplit_once([':', '=']) {
        return near_key(head).is_some() || is_value(value);
    }
    // The colon is missing, or another character stands in its place.
    let cuts = Vec::from_iter(line.char_indices().map(|(at, _)| at).take(16));
    let splits =
        |(end, start): (usize, usize)| key(&line[..end]).is_some() && is_value(&line[start..]);
    (cuts
        .windows(2)
        .flat_map(|it| [(it[0], it[0]), (it[0], it[1])]))
    .any(splits)
}

fn has(line: &[u8], wanted: Key) -> bool {
    let is_wanted =
        |text: &str| text.split_once([':', '=']).and_then(|it| near_key(it.0)) == Some(wanted);
    pieces(&String::from_utf8_lossy(line)).any(is_wanted)
}

pub(super) fn has_hands(line: &[u8]) -> bool {
    has(line, Key::Hands)
}

/// Whether a line is meant as fields of a position, but not both of those that every position needs.
pub(super) fn is_part(line: &[u8]) -> bool {
    // Deals come by the million, and this is all that they pay.
    if matches!(line, [_, b'1'..=b'5', ..]) && memchr::memchr2(b':', b'=', line).is_none() {
        return false;
    }
    (resembles(line) || is_misspelt(&String::from_utf8_lossy(line)))
        && !(has_hands(line) && has(line, Key::Deck))
}

/// A list such as `deck plays, hand size 4`, over the site's defaults.
pub(super) fn read_options(text: &str) -> Result<Options, String> {
    let (mut options, mut usual) = (Options::DEFAULT, Options::DEFAULT);
    for item in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        let (name, number) = item.split_at(item.trim_end_matches(char::is_numeric).len());
        let is_named = |wanted: &str| {
            let is_plain = name.chars().all(|c| c.is_alphabetic() || " -_".contains(c));
            is_plain && letters(name) == letters(wanted)
        };
        match (SWITCHES.iter().find(|it| is_named(it.0)), number.parse()) {
            (Some((_, switch)), _) if number.is_empty() => {
                *switch(&mut options) = !*switch(&mut usual)
            }
            (_, Ok(strikes)) if is_named("strikes") => options.strikes = strikes,
            (_, Ok(cards)) if is_named("hand size") => options.hand_size = Some(cards),
            _ => {
                let switches = SWITCHES.map(|(name, _)| name).join(", ");
                return Err(format!(
                    "options: {:?} is none of {switches}, strikes N, hand size N",
                    excerpt(item)
                ));
            }
        }
    }
    Ok(options)
}

pub(super) fn clue_kind(text: &str) -> Result<ClueKind, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "rank" | "number" => Ok(ClueKind::Rank),
        "colour" | "color" => Ok(ClueKind::Colour),
        _ => Err(format!(
            "last clue: {:?} is neither colour nor rank",
            excerpt(text)
        )),
    }
}
