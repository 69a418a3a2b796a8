//! Writes the site's JSON. The site refuses unknown keys and nulls, so nothing is added.

use std::iter::once;

use serde_json::{Map, Value, json};

use super::record::{Action, END_CONDITIONS, Record, SWITCHES, Stop, VOTE};
use super::{Result, Style, refuse, usual_names};

pub(super) fn write(record: &Record, style: Style) -> Result<String> {
    let mut options = Map::new();
    let (players, names, action): (_, _, fn(Action) -> Value) = match style {
        Style::Numbered => {
            options.insert("variant".into(), json!(record.variant_name));
            if record.starting_player != 0 {
                options.insert("startingPlayer".into(), json!(record.starting_player));
            }
            ("players", record.names.clone(), numbered)
        }
        Style::Named if record.starting_player != 0 => {
            refuse!("the named JSON cannot carry startingPlayer: write the numbered JSON")
        }
        Style::Named => {
            options.insert("variantId".into(), json!(variant_id(record)?));
            ("playerNames", site_names(&record.names), named)
        }
    };
    for (name, _) in SWITCHES.iter().zip(record.switches).filter(|&(_, on)| on) {
        options.insert(name.to_string(), json!(true));
    }
    let deck = (record.deck.iter()).map(|(suit, rank)| json!({"suitIndex": suit, "rank": rank}));
    let mut game = json!({
        players: names,
        "deck": deck.collect::<Value>(),
        "actions": record.actions.iter().copied().map(action).collect::<Value>(),
        "options": options,
    });
    if let Some(seed) = &record.seed {
        game["seed"] = json!(seed);
    }
    Ok(game.to_string())
}

/// The nearest names that the site accepts: distinct, of 1 to 15 bytes, and with no punctuation but
/// hyphens, underscores and full stops.
fn site_names(names: &[String]) -> Vec<String> {
    const LONGEST: usize = 15;
    let mut taken: Vec<String> = Vec::new();
    for (name, usual) in names.iter().zip(usual_names(names.len())) {
        let words = name.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
        let name = if name.is_empty() { usual } else { name };
        let endings = once(String::new()).chain((2..).map(|number| format!("-{number}")));
        let mut choices = endings
            .map(|end| name[..name.floor_char_boundary(LONGEST - end.len())].to_owned() + &end);
        taken.extend(choices.find(|it| {
            taken
                .iter()
                .all(|other| other.to_lowercase() != it.to_lowercase())
        }));
    }
    taken
}

pub(super) fn variant_id(record: &Record) -> Result<usize> {
    let Some(id) = record.variant_id else {
        let name = record.variant_name.as_deref().unwrap_or_default();
        refuse!(
            "the site's id for {name:?} is not known: give --variant-list FILE, or write the numbered JSON"
        );
    };
    Ok(id)
}

fn numbered(action: Action) -> Value {
    let (kind, target, value) = action.numbers();
    let kind = if (kind, value) == (4, VOTE) { 5 } else { kind };
    json!({"type": kind, "target": target.map_or(-1, |target| target as i64), "value": value})
}

fn named(action: Action) -> Value {
    let clue = |seat, kind: &str, value| json!({"type": "clue", "receiverIndex": seat, "clue": {"type": kind, kind: value}});
    match action {
        Action::Play(order) => json!({"type": "play", "order": order}),
        Action::Discard(order) => json!({"type": "discard", "order": order}),
        Action::ColourClue(seat, colour) => clue(seat, "color", colour),
        Action::RankClue(seat, rank) => clue(seat, "rank", rank),
        Action::Stop(Stop { condition, seat }) => {
            let mut action =
                json!({"type": "gameOver", "endCondition": END_CONDITIONS[condition - 1]});
            if let Some(seat) = seat {
                action["playerIndex"] = json!(seat);
            }
            action
        }
    }
}
