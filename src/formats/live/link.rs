//! Replay links: a deck, actions, a variant id and, in newer ones, a seed and options.

use super::json_reader::unsupported;
use super::json_writer::variant_id;
use super::record::{Action, Record, SWITCHES};
use super::{Error, Result, Style, refuse};
use crate::formats::text::excerpt;

const PREFIX: &str = "https://hanab.live/replay-json/";
const REPLAY: &str = "replay-json/";
pub(super) const SEED_PAGE: &str = "hanab.live/seed/";
const DIGITS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALL_OR_NOTHING: usize = 16;

/// Whether the text is an address or the data of a link without one, or has a link among its words.
pub(super) fn resembles(text: &str) -> bool {
    let is_data =
        matches!(text.as_bytes(), [b'0'..=b'9', b'1', b'5' | b'7', ..]) && text.contains(',');
    let is_address = text.contains("://") || text.contains("hanab.live/");
    (is_data || is_address) && !text.trim().contains(' ')
        || [REPLAY, SEED_PAGE]
            .iter()
            .any(|it| uncommented(text).contains(it))
}

/// The text up to a comment. A `#` that gives a turn starts none.
fn uncommented(text: &str) -> &str {
    let mut marks = text.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|at| turn(&text[at + 1..]).is_none());
    &text[..comment.unwrap_or(text.len())]
}

/// The turn after a `#`, as the site or one of hanahat's pages writes it.
fn turn(text: &str) -> Option<usize> {
    let mut digits = text
        .trim_start_matches("turn-")
        .split(|c: char| !c.is_numeric());
    digits.next()?.parse().ok()
}

/// What follows `marker` in the one address that has it, whatever words or Markdown stand around it.
pub(super) fn after<'t>(marker: &str, text: &'t str) -> Result<Option<&'t str>> {
    let address = |rest: &'t str| {
        let ends = |c: char| c.is_whitespace() || "<>()[]\"'`*|;".contains(c);
        rest[..rest.find(ends).unwrap_or(rest.len())].trim_end_matches(['.', '!', '/', ':', '_'])
    };
    let mut addresses = uncommented(text).split(marker).skip(1).map(address);
    let first = addresses.next();
    if addresses.any(|other| Some(other) != first) {
        refuse!("the line has several links: give each a line of its own");
    }
    Ok(first)
}

/// The readings of a link, likeliest first. Nothing marks whether its targets count from 0 or, as
/// since November 2026, from 1.
pub(super) fn read(text: &str) -> Result<Vec<Result<Record>>> {
    let text = text
        .trim_matches(['<', '>'])
        .replace("%2C", ",")
        .replace("%2c", ",");
    let address = match after(REPLAY, &text)? {
        Some(data) => data,
        None if text.contains('/') => {
            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
            let number = words.find(|word| word.parse::<u64>().is_ok());
            refuse!(
                "this link holds no game, and {}",
                offline(number.unwrap_or("NUMBER"))
            )
        }
        None => &text,
    };
    let data = address
        .split(['#', '?'])
        .next()
        .unwrap_or_default()
        .trim_end_matches('/');
    let turn = address.split('#').nth(1).and_then(turn);
    let parts: Vec<&str> = data.split(',').collect();
    let [deck, actions, variant, rest @ ..] = &parts[..] else {
        refuse!(
            "the link is cut off: it has {} of at least 3 parts",
            parts.len()
        );
    };
    let decimal = |part: &str, what| {
        let number = part.replace('-', "").parse::<usize>();
        number.map_err(|_| Error::new(format_args!("the link's {what} is not a number")))
    };
    let options = match rest {
        [] | [_] => 0,
        [_, options] => decimal(options, "sum of options")?,
        _ => refuse!(
            "the link has {} parts, but no known kind has more than 5",
            parts.len()
        ),
    };
    if options >= 2 * ALL_OR_NOTHING {
        refuse!("{}", unsupported(&format!("with the link value {options}")));
    } else if options & ALL_OR_NOTHING != 0 {
        refuse!("{}", unsupported("allOrNothing"));
    }

    let ([players, lowest, highest], cards) = split(deck, "deck")?;
    let ranks = width(lowest, highest)?;
    let record = Record {
        players: Some(players),
        deck: cards
            .iter()
            .map(|card| (card / ranks, card % ranks + lowest))
            .collect(),
        variant_id: Some(decimal(variant, "variant id")?),
        seed: rest
            .first()
            .filter(|seed| !seed.is_empty())
            .map(|seed| seed.to_string()),
        switches: std::array::from_fn(|bit| options >> bit & 1 != 0),
        turn,
        ..Record::default()
    };
    let styles: &[Style] = match rest.len() {
        // Chat programs drop the last comma of a new link that has no seed.
        0 => &[Style::Numbered, Style::Named],
        1 => &[Style::Named, Style::Numbered],
        _ => &[Style::Named],
    };
    let reading = |&style| {
        Ok(Record {
            actions: read_actions(actions, style)?,
            ..record.clone()
        })
    };
    Ok(styles.iter().map(reading).collect())
}

/// What to do about a game that is known only by its number.
pub(super) fn offline(number: &str) -> String {
    format!(
        "hanahat does not go online: use a replay-json link, or save https://hanab.live/export/{} to a file",
        excerpt(number)
    )
}

/// The decimal digits that open a part, and the base-62 digits after them.
fn split<const N: usize>(part: &str, what: &str) -> Result<([usize; N], Vec<usize>)> {
    let mut characters = part.chars().filter(|&c| c != '-');
    let mut head = [0; N];
    for digit in &mut head {
        let Some(value) = characters.next().and_then(|c| c.to_digit(10)) else {
            refuse!("the link's {what} should start with {N} digits");
        };
        *digit = value as usize;
    }
    let digit = |c| {
        let value = DIGITS.iter().position(|&digit| char::from(digit) == c);
        value.ok_or_else(|| {
            Error::new(format_args!(
                "the link's {what} has the stray character {c:?}"
            ))
        })
    };
    Ok((head, characters.map(digit).collect::<Result<_>>()?))
}

fn width(lowest: usize, highest: usize) -> Result<usize> {
    if highest < lowest {
        refuse!("the link has a range that runs from {lowest} down to {highest}");
    }
    Ok(highest - lowest + 1)
}

fn read_actions(part: &str, style: Style) -> Result<Vec<Action>> {
    let ([lowest, highest], digits) = split(part, "list of actions")?;
    let kinds = width(lowest, highest)?;
    let (pairs, []) = digits.as_chunks() else {
        refuse!("the link's list of actions ends in the middle of one");
    };
    let shift = usize::from(style == Style::Named);
    let action = |(turn, &[first, target]): (usize, &[usize; 2])| {
        let kind = first % kinds + lowest;
        let value = (first / kinds)
            .checked_sub(1)
            .map(|value| value + if kind == 4 { shift } else { 0 });
        Action::from_numbers(kind, target.checked_sub(shift), value)
            .map_err(|cause| Error::new(format_args!("turn {turn}: {cause}")))
    };
    (1..).zip(pairs).map(action).collect()
}

pub(super) fn write(record: &Record, style: Style) -> Result<String> {
    let is_new = style == Style::Named;
    let switched_on = SWITCHES.iter().zip(record.switches).find(|&(_, on)| on);
    if record.starting_player != 0 {
        refuse!("a link cannot carry startingPlayer: write the numbered JSON");
    } else if let [.., true] = record.switches {
        refuse!("a link cannot carry speedrun: write the JSON");
    } else if let (Some((name, _)), false) = (switched_on, is_new) {
        refuse!("an old link cannot carry {name}: write the JSON or a new link");
    }
    let digit = |value: usize| char::from(DIGITS[value]);
    let actions = (record.actions.iter())
        .filter(|action| is_new || !matches!(action, Action::Stop(_)))
        .map(|action| action.numbers());
    let kinds = actions.clone().map(|(kind, ..)| kind);
    let (lowest, highest) = (kinds.clone().min().unwrap_or(0), kinds.max().unwrap_or(0));

    let mut data = format!("{}15", record.names.len());
    data.extend(
        record
            .deck
            .iter()
            .map(|(suit, rank)| digit(suit * 5 + rank - 1)),
    );
    data += &format!(",{lowest}{highest}");
    for (kind, target, value) in actions {
        let value = match kind {
            0 | 1 => 0,
            4 => value,
            _ => value + 1,
        };
        data.push(digit(value * (highest - lowest + 1) + kind - lowest));
        data.push(digit(
            target.map_or(0, |target| target + usize::from(is_new)),
        ));
    }
    data += &format!(",{}", variant_id(record)?);

    let mut link = PREFIX.to_owned();
    for (i, character) in data.chars().enumerate() {
        link.extend((i > 0 && i % 20 == 0).then_some('-'));
        link.push(character);
    }
    if is_new {
        link += &format!(",{}", record.seed.as_deref().unwrap_or_default());
        let options: usize = (0..)
            .zip(record.switches)
            .map(|(bit, on)| usize::from(on) << bit)
            .sum();
        link.extend((options != 0).then(|| format!(",{options}")));
    }
    Ok(link)
}
