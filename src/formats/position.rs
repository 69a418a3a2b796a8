//! Positions typed as fields, on one line with `;` between them or on a line each:
//!
//! ```text
//! stacks: r5 y5 g5 b4 p3; hands: b5 r1 r1 y1 y1 | p4 g1 g1 b1 b1; tokens: 2; deck: p5 r2
//! ```

use super::deal_file::{cards, words};
use super::text::excerpt;
use crate::game::{Card, Options, Position, Rules, Seat, Setup, Variant};

const KEYS: &str = "stacks, hands, deck, tokens, strikes, to move, turns left, discards, variant";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Stacks,
    Hands,
    Deck,
    Tokens,
    Strikes,
    Mover,
    TurnsLeft,
    Discards,
    Variant,
}

/// The key of a field such as `to move: 2` or `Hand 1 = r1 r2`, and its value.
fn field(text: &str) -> Option<(Key, &str)> {
    let (key, value) = text.split_once([':', '='])?;
    let letters = key.chars().filter(|c| c.is_alphabetic());
    let key = match letters.collect::<String>().to_ascii_lowercase().as_str() {
        "stacks" => Key::Stacks,
        "hands" | "hand" => Key::Hands,
        "deck" => Key::Deck,
        "tokens" | "clues" | "cluetokens" => Key::Tokens,
        "strikes" => Key::Strikes,
        "tomove" => Key::Mover,
        "turnsleft" => Key::TurnsLeft,
        "discards" => Key::Discards,
        "variant" => Key::Variant,
        _ => return None,
    };
    Some((key, value.trim()))
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    (text.lines().filter_map(|line| line.split('#').next()))
        .flat_map(|line| line.split(';'))
        .map(|field| field.trim_matches(|c: char| c.is_whitespace() || c == '"'))
        .filter(|field| !field.is_empty())
}

/// Whether the text has a field of a position.
pub(super) fn resembles(text: &[u8]) -> bool {
    memchr::memchr2(b':', b'=', text).is_some()
        && fields(&String::from_utf8_lossy(text)).any(|text| field(text).is_some())
}

/// Whether a line has fields of a position, but not both of those that every position needs.
pub(super) fn is_part(line: &[u8]) -> bool {
    let has = |wanted| {
        fields(&String::from_utf8_lossy(line))
            .filter_map(field)
            .any(|(key, _)| key == wanted)
    };
    resembles(line) && !(has(Key::Hands) && has(Key::Deck))
}

/// Reads a position. The hands give the number of players, and a `variant` field overrides `variant`.
/// [`Setup::position`] accepts the result.
pub(crate) fn parse(
    text: &str,
    variant: &Variant,
    options: Options,
) -> Result<(Rules, Setup), String> {
    let mut given: Vec<(Key, &str)> = Vec::new();
    for text in fields(text) {
        let (key, value) = field(text)
            .ok_or_else(|| format!("{:?} is no field of a position: use {KEYS}", excerpt(text)))?;
        if key != Key::Hands && given.iter().any(|&(seen, _)| seen == key) {
            return Err(format!(
                "{:?} repeats a field: to give several positions, write each on one line",
                excerpt(text)
            ));
        }
        given.push((key, value));
    }
    let all =
        |wanted| (given.iter()).filter_map(move |&(key, value)| (key == wanted).then_some(value));
    let get = |wanted| all(wanted).next();
    let number = |key, name: &str| {
        let parse = |text: &str| {
            (text.parse::<u8>()).map_err(|_| format!("{name}: {:?} is no count", excerpt(text)))
        };
        get(key).map(parse).transpose()
    };

    let variant = match get(Key::Variant) {
        Some(name) => Variant::named(name).map_err(|error| error.to_string())?,
        None => variant.clone(),
    };
    let listed =
        |name: &str, text| cards(text, &variant).map_err(|cause| format!("{name}, {cause}"));
    get(Key::Hands).ok_or("the position has no `hands:`; write them with | between")?;
    let hands = (1..)
        .zip(all(Key::Hands).flat_map(|hands| hands.split(['|', '/'])))
        .map(|(number, hand)| listed(&format!("hand {number}"), hand))
        .collect::<Result<Vec<_>, _>>()?;
    let deck =
        get(Key::Deck).ok_or("the position has no `deck:`; leave it empty if no card is left")?;
    let mut setup = Setup::new(hands, listed("deck", deck)?);
    setup.stacks = stacks(get(Key::Stacks).unwrap_or_default(), &variant)?;
    setup.half_tokens = get(Key::Tokens).map_or(Ok(setup.half_tokens), half_tokens)?;
    setup.strikes = number(Key::Strikes, "strikes")?.unwrap_or(0);
    setup.turns_left = number(Key::TurnsLeft, "turns left")?.map(usize::from);
    let mover = number(Key::Mover, "to move")?.unwrap_or(1).checked_sub(1);
    setup.mover = Seat::new(mover.ok_or("to move: hands count from 1")?.into());

    let discards = get(Key::Discards)
        .map(|text| listed("discards", text))
        .transpose()?;
    let rules =
        Rules::new(variant, setup.hands.len(), options).map_err(|error| error.to_string())?;
    let position = setup.position(&rules).map_err(|error| error.to_string())?;
    discards.map_or(Ok(()), |discards| check_discards(&position, &discards))?;
    Ok((rules, setup))
}

/// Top cards such as `r3 b1`, or heights in suit order such as `3 0 0 1 0`.
pub(crate) fn stacks(text: &str, variant: &Variant) -> Result<Vec<u8>, String> {
    if let Ok(heights) = words(text).map(str::parse).collect() {
        return Ok(heights);
    }
    let mut heights = Vec::new();
    let is_empty_stack =
        |word: &str| word.contains('0') && variant.parse_card(&word.replace('0', "1")).is_ok();
    for word in words(text).filter(|word| !is_empty_stack(word)) {
        let top = variant
            .parse_card(word)
            .map_err(|error| format!("stacks: {error}"))?;
        heights.resize(heights.len().max(top.suit().index() + 1), 0);
        if std::mem::replace(&mut heights[top.suit().index()], top.rank().number()) != 0 {
            return Err(format!(
                "stacks: {word} is a second card of its suit; give only the top one"
            ));
        }
    }
    Ok(heights)
}

fn half_tokens(text: &str) -> Result<u8, String> {
    match text.replace(',', ".").parse::<f32>() {
        Ok(tokens) if (0.0..=8.0).contains(&tokens) && (tokens * 2.0).fract() == 0.0 => {
            Ok((tokens * 2.0) as u8)
        }
        _ => Err(format!(
            "tokens: {:?} is not a number from 0 to 8",
            excerpt(text)
        )),
    }
}

/// The discards follow from the other fields, so listing them guards against a forgotten card.
fn check_discards(position: &Position, listed: &[Card]) -> Result<(), String> {
    let variant = position.rules().variant();
    for card in (variant.faces() | listed.iter().copied().collect()).iter() {
        let count = listed.iter().filter(|&&other| other == card).count();
        let implied = position.discarded(card);
        if count != usize::from(implied) {
            let name = variant.card_name(card);
            return Err(format!(
                "discards: {count} of {name} listed, but the other fields leave {implied}"
            ));
        }
    }
    Ok(())
}

/// A position on one line, in the form that [`parse`] reads under the same variant and options.
pub(crate) fn write(position: &Position) -> String {
    let (rules, variant) = (position.rules(), position.rules().variant());
    let hand = |seat| variant.card_names(position.hand(seat).cards()).join(" ");
    let turns_left = position
        .turns_left()
        .map(|turns| format!("; turns left: {turns}"));
    format!(
        "stacks: {}; hands: {}; tokens: {}; strikes: {}; to move: {}{}; deck: {}",
        variant.card_names(position.tops()).join(" "),
        Vec::from_iter(rules.seats().map(hand)).join(" | "),
        f32::from(position.half_tokens()) / 2.0,
        position.strikes(),
        position.mover().index() + 1,
        turns_left.unwrap_or_default(),
        variant.card_names(position.deck().to_vec()).join(" "),
    )
}
