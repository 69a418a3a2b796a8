//! Reads every generation of the site's JSON.
//!
//! The generations overlap too much for a type each, so each field is looked up under all the names
//! that it has had.

use serde_json::{Map, Value};

use super::record::{Action, END_CONDITIONS, Record, SWITCHES, UNSEEN, VOTE};
use super::{Error, Result, refuse};
use crate::formats::text::{JSON_CUT_OFF, excerpt};

/// Options that change the game in ways that the engine does not play.
const REFUSED: [&str; 2] = ["allOrNothing", "detrimentalCharacters"];
/// Options that change no score.
const HARMLESS: [&str; 8] = [
    "timed",
    "timeBase",
    "timePerTurn",
    "timeControl",
    "cardCycle",
    "maxPlayers",
    "tableName",
    "variantID",
];
const PLAYERS: [&str; 2] = ["numPlayers", "playerCount"];
const VARIANT: [&str; 2] = ["variant", "variantName"];
const STARTING_PLAYER: [&str; 3] = ["startingPlayer", "firstPlayer", "first_player"];

type Parsed<T> = std::result::Result<T, String>;

#[derive(Clone, Copy)]
struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    fn new(value: &'a Value, what: &str) -> Parsed<Self> {
        value
            .as_object()
            .map(Self)
            .ok_or_else(|| mismatch(what, "an object", value))
    }

    /// The first of these keys that is present and not null, in any letter case.
    fn get(self, keys: &[&str]) -> Option<&'a Value> {
        keys.iter().find_map(|wanted| {
            let mut fields = self.0.iter().filter(|(_, value)| !value.is_null());
            fields
                .find(|(key, _)| key.eq_ignore_ascii_case(wanted))
                .map(|(_, value)| value)
        })
    }

    fn typed<T>(
        self,
        keys: &[&str],
        kind: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Parsed<Option<T>> {
        let read = |value| read(value).ok_or_else(|| mismatch(keys[0], kind, value));
        self.get(keys).map(read).transpose()
    }

    fn number(self, keys: &[&str]) -> Parsed<Option<usize>> {
        self.typed(keys, "a whole number from 0", |value| {
            let whole = |n: &f64| n.fract() == 0.0 && (0.0..1e9).contains(n);
            value.as_f64().filter(whole).map(|n| n as usize)
        })
    }

    fn required(self, keys: &[&str]) -> Parsed<usize> {
        self.number(keys)?
            .ok_or_else(|| format!("`{}` is missing", keys[0]))
    }

    /// A seat or a card, where -1 stands for none.
    fn target(self, keys: &[&str]) -> Parsed<Option<usize>> {
        match self.get(keys).and_then(Value::as_f64) {
            Some(-1.0) => Ok(None),
            _ => self.number(keys),
        }
    }

    /// A card's suit or rank, where -1 stands for one that was not seen.
    fn seen(self, keys: &[&str]) -> Parsed<usize> {
        match self.get(keys).and_then(Value::as_f64) {
            Some(-1.0) => Ok(UNSEEN),
            _ => self.required(keys),
        }
    }

    fn text(self, keys: &[&str]) -> Parsed<Option<&'a str>> {
        Ok(self
            .typed(keys, "text", Value::as_str)?
            .map(str::trim)
            .filter(|text| !text.is_empty()))
    }

    fn list(self, keys: &[&str]) -> Parsed<&'a [Value]> {
        Ok(self
            .typed(keys, "a list", Value::as_array)?
            .map_or(&[], Vec::as_slice))
    }

    fn switch(self, key: &str) -> Parsed<bool> {
        Ok(self
            .typed(&[key], "true or false", Value::as_bool)?
            .unwrap_or(false))
    }
}

fn mismatch(what: &str, kind: &str, found: &Value) -> String {
    format!(
        "`{what}` should be {kind}, not {}",
        excerpt(&found.to_string())
    )
}

pub(super) fn read(text: &str) -> Result<Record> {
    // People who edit an export leave comments and trailing commas in it.
    let value: Value = serde_json_lenient::from_str(text).map_err(|error| {
        let full = error.to_string();
        let fault = full
            .rsplit_once(" at line ")
            .map_or(&*full, |(fault, _)| fault);
        let cause = match error.is_eof() {
            true => JSON_CUT_OFF.to_owned(),
            false => format!("the JSON is broken at column {}: {fault}", error.column()),
        };
        Error {
            lines_down: error.line().saturating_sub(1) as u64,
            ..Error::new(cause)
        }
    })?;
    let record = game(&value).map_err(Error::new)?;
    if record.deck.is_empty() && record.seed.is_none() {
        refuse!("the JSON has neither `deck` nor `seed`, so it is no hanab.live game");
    }
    Ok(record)
}

fn game(value: &Value) -> Parsed<Record> {
    let game = Object::new(value, "the game")?;
    let mut record = Record::default();
    // Old exports and other tools put options at the top.
    read_options(game, &mut record)?;
    if let Some(options) = game.get(&["options"]) {
        let options = Object::new(options, "options")?;
        read_options(options, &mut record)?;
        refuse_unknown(options)?;
    }
    if !game.list(&["characters"])?.is_empty() {
        return Err(unsupported("detrimentalCharacters"));
    }
    for name in game.list(&["players", "playerNames"])? {
        let name = name
            .as_str()
            .ok_or_else(|| mismatch("a player's name", "text", name))?;
        record.names.push(name.to_owned());
    }
    record.players = Some(record.names.len())
        .filter(|&it| it > 0)
        .or(record.players);
    record.id = game.get(&["id", "databaseID"]).and_then(Value::as_u64);
    record.seed = game.text(&["seed"])?.map(str::to_owned);
    for (order, value) in game.list(&["deck"])?.iter().enumerate() {
        let card = match value {
            Value::Null => Ok((UNSEEN, UNSEEN)),
            Value::String(_) | Value::Array(_) if order == 0 => {
                Err(mismatch("a card", "an object", value)
                    + "; for decks with action numbers, give --from hle")
            }
            _ => Object::new(value, "a card")
                .and_then(|card| Ok((card.seen(&["suitIndex", "suit"])?, card.seen(&["rank"])?))),
        };
        record
            .deck
            .push(card.map_err(|cause| format!("deck[{order}]: {cause}"))?);
    }
    let actions = game.list(&["actions"])?;
    record.is_ancient =
        (actions.iter()).any(|action| action["type"].is_number() && action["clue"].is_object());
    for (turn, value) in (1..).zip(actions) {
        let action = action(value, &record).map_err(|cause| format!("turn {turn}: {cause}"))?;
        record.actions.push(action);
    }
    Ok(record)
}

fn read_options(options: Object, record: &mut Record) -> Parsed<()> {
    for name in REFUSED {
        if options.switch(name)? {
            return Err(unsupported(name));
        }
    }
    for (on, name) in record.switches.iter_mut().zip(SWITCHES) {
        *on |= options.switch(name)?;
    }
    if let Some(name) = options.text(&VARIANT)? {
        record.variant_name = Some(name.to_owned());
    }
    record.players = options.number(&PLAYERS)?.or(record.players);
    record.variant_id = options.number(&["variantId"])?.or(record.variant_id);
    record.starting_player = options
        .number(&STARTING_PLAYER)?
        .unwrap_or(record.starting_player);
    Ok(())
}

/// An option that we have never heard of may change the rules, unless it is off.
fn refuse_unknown(options: Object) -> Parsed<()> {
    let known = [
        &REFUSED[..],
        &HARMLESS,
        &SWITCHES,
        &PLAYERS,
        &VARIANT,
        &STARTING_PLAYER,
    ]
    .concat();
    for (key, value) in options.0 {
        let is_off = value.is_null() || *value == false || *value == 0 || *value == "";
        if !is_off && !known.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            return Err(unsupported(&excerpt(key)));
        }
    }
    Ok(())
}

pub(super) fn unsupported(option: &str) -> String {
    format!("the option {option} is not supported, and the game cannot be scored without it")
}

fn action(value: &Value, record: &Record) -> Parsed<Action> {
    let action = Object::new(value, "the action")?;
    let kind = match action.get(&["type"]).and_then(Value::as_str) {
        Some(word) => word.to_ascii_lowercase(),
        None if record.is_ancient => {
            let kind = action.required(&["type"])?;
            let word = ["clue", "play", "discard", "deckplay"].get(kind);
            word.ok_or_else(|| format!("unknown action type {kind}"))?
                .to_string()
        }
        None => {
            let (kind, target) = (action.required(&["type"])?, action.target(&["target"])?);
            let value = if kind < 2 {
                None
            } else {
                action.number(&["value"])?
            };
            return Action::from_numbers(kind, target, value);
        }
    };
    let order = || action.required(&["order", "target"]);
    let seat = || action.required(&["receiverIndex", "target"]);
    let colour = |clue: Object| {
        Ok(Action::ColourClue(
            seat()?,
            clue.required(&["color", "colorIndex", "value"])?,
        ))
    };
    let rank = |clue: Object| {
        Ok(Action::RankClue(
            seat()?,
            clue.required(&["rank", "value"])?,
        ))
    };
    match kind.as_str() {
        "play" => Ok(Action::Play(order()?)),
        "discard" => Ok(Action::Discard(order()?)),
        "deckplay" => Ok(Action::Play(record.deck.len().saturating_sub(1))),
        "colorclue" => colour(action),
        "rankclue" => rank(action),
        "clue" => {
            let clue = Object::new(action.get(&["clue"]).ok_or("`clue` is missing")?, "clue")?;
            match clue.get(&["type"]).ok_or("the clue's `type` is missing")? {
                kind if *kind == 0 || is_word(kind, "rank") => rank(clue),
                kind if *kind == 1 || is_word(kind, "color") => colour(clue),
                other => Err(mismatch("type", "\"color\" or \"rank\"", other)),
            }
        }
        "gameover" => {
            let keys = ["endCondition", "value"];
            let name = action.get(&keys).unwrap_or(&Value::Null);
            let condition = match (1..=VOTE).find(|n| is_word(name, END_CONDITIONS[n - 1])) {
                Some(condition) => condition,
                None if name.is_string() => {
                    return Err(format!(
                        "unknown end condition {}",
                        excerpt(&name.to_string())
                    ));
                }
                None => action.required(&keys)?,
            };
            Action::from_numbers(
                4,
                action.target(&["playerIndex", "target"])?,
                Some(condition),
            )
        }
        _ => Err(format!("unknown action type {:?}", excerpt(&kind))),
    }
}

fn is_word(value: &Value, word: &str) -> bool {
    value
        .as_str()
        .is_some_and(|text| text.eq_ignore_ascii_case(word))
}
