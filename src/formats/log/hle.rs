//! A file of decks and a file of action numbers, as programs built on hanabi-learning-environment
//! and JaxMARL write them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Line;
use crate::formats::cards::{card_words, is_separator, letter_and_digit, words};
use crate::formats::deal_file;
use crate::formats::entries::{Feed, InputError, Origin};
use crate::formats::text::{JSON_CUT_OFF, excerpt, unfenced};
use crate::game::{Card, Deal, Numbers, Options, Position, Rank, Rules, Suit, Variant};

/// The environment's colours, in its order.
const COLOURS: &str = "rygwb";
const LETTERS: &str = "suits go by number, so the log's W is b here, and its B is p";
/// The games by which the number of players is found.
const PROBED: usize = 32;

/// The games of two files, each given with its name. Without `players`, it is the number for which
/// the actions are legal.
pub(crate) fn entries(
    [decks, actions]: [(&str, &str); 2],
    players: Option<usize>,
) -> Result<Feed, InputError> {
    let (deck_file, action_file) = (Origin::whole(decks.0), Origin::whole(actions.0));
    let texts = [decks.1, actions.1].map(unfenced);
    let decks = rows(&texts[0], true).map_err(|cause| deck_file.error(cause))?;
    let actions = rows(&texts[1], false).map_err(|cause| action_file.error(cause))?;
    if decks.len() != actions.len() {
        let (games, decks) = (actions.len(), decks.len());
        let cause = format!("it has {games} games, and {deck_file} has {decks} decks");
        return Err(action_file.error(cause));
    }
    let variant = Variant::standard();
    let read = |(place, (deck, actions)): (u64, (Row, Row))| {
        let id = deck.id.or(actions.id).unwrap_or(place);
        let blame = |file: &Origin, cause| file.error(format_args!("game {id}: {cause}"));
        if let Some(other) = actions.id.filter(|&it| it != id) {
            return Err(blame(
                &action_file,
                format!("its place has the actions of game {other}; give both files in one order"),
            ));
        }
        let dealt = deal(deck.text, &variant).map_err(|cause| blame(&deck_file, cause))?;
        let numbers = numbers(actions.text).map_err(|cause| blame(&action_file, cause))?;
        Ok((id, dealt, numbers, deck.text.contains(['w', 'W'])))
    };
    let games = Vec::from_iter((0..).zip(decks.into_iter().zip(actions)).map(read));
    let probed = Vec::from_iter(
        games
            .iter()
            .flatten()
            .take(PROBED)
            .map(|it| (&it.1, &*it.2)),
    );
    let players = match players {
        Some(players) => players,
        None => count_players(&probed).map_err(|cause| action_file.error(cause))?,
    };
    let rules = Rules::new(variant, players, Options::DEFAULT);
    let rules = rules.map_err(|cause| action_file.error(cause))?;
    Ok(Box::new(games.into_iter().map(move |game| {
        let (id, deal, actions, is_lettered) = game?;
        let mut line = Line::plain(players, &deal, moves(&rules, &deal, &actions).0);
        line.id = Some(id);
        Ok(line.entry(&action_file, is_lettered.then_some(LETTERS)))
    })))
}

/// The actions without JaxMARL's idle one, or the padding at their end; and the position that they
/// reach, or in which one is illegal.
fn moves<'r>(rules: &'r Rules, deal: &Deal, actions: &[i64]) -> (Vec<i64>, Position<'r>) {
    let (numbers, mut position) = (Numbers::new(rules), Position::new(rules, deal));
    let mut actions = actions.to_vec();
    actions.retain(|&number| number != numbers.count() as i64);
    while actions.pop_if(|number| *number < 0).is_some() {}
    let is_legal = |&&number: &&i64| {
        (numbers.known(position.mover(), number)).is_some_and(|it| position.apply(it).is_ok())
    };
    let made = actions.iter().take_while(is_legal).count();
    if position.is_over() && actions[made..].iter().all(|&number| number == 0) {
        actions.truncate(made);
    }
    (actions, position)
}

fn count_players(games: &[(&Deal, &[i64])]) -> Result<usize, String> {
    let fit = |players| {
        let rules = Rules::new(Variant::standard(), players, Options::DEFAULT).expect("2 to 5");
        let fits = games.iter().map(|(deal, actions)| {
            let (actions, end) = moves(&rules, deal, actions);
            let is_legal = end.turn() > actions.len();
            [
                is_legal.into(),
                (is_legal && end.is_over()).into(),
                end.turn(),
            ]
        });
        let sums = fits.fold([0; 3], |sums, more| [0, 1, 2].map(|it| sums[it] + more[it]));
        (sums, std::cmp::Reverse(players))
    };
    let mut fits = [2, 3, 4, 5].map(fit);
    fits.sort();
    let [.., (second, other), (best, players)] = fits;
    match best == second && best[0] > 0 {
        true => Err(format!(
            "the actions fit {} players and {} alike: give --players N",
            players.0, other.0
        )),
        false => Ok(players.0),
    }
}

/// One game's deck or actions.
struct Row<'a> {
    id: Option<u64>,
    text: &'a str,
}

/// The rows of a JSON list, of JSON Lines, or of plain lines.
fn rows(text: &str, of_decks: bool) -> Result<Vec<Row<'_>>, String> {
    let is_json = |line: &str| line.trim_start().starts_with(['[', '{']);
    let is_title = |line: &str| {
        let names_columns = numbers(line)
            .is_ok_and(|it| it.len() > 3 && it.into_iter().zip(0..).all(|(a, b)| a == b));
        let is_prose = numbers(line).is_err() && !deal_file::resembles(line);
        !is_json(line) && (words(line).next().is_none() || names_columns || is_prose)
    };
    let titles = text.split_inclusive('\n').take_while(|line| is_title(line));
    let text = &text[titles.map(str::len).sum()..];
    let rows = match is_json(text) {
        true => json_rows(text.trim(), of_decks)?,
        false => plain_rows(text, of_decks),
    };
    match rows.is_empty() {
        true => Err("there is no game in it".into()),
        false => Ok(rows),
    }
}

/// A row a line, without the column in which pandas numbers them.
fn plain_rows(text: &str, of_decks: bool) -> Vec<Row<'_>> {
    let lines = Vec::from_iter(text.lines().filter(|it| words(it).next().is_some()));
    let unnumbered = lines.iter().enumerate().map(|(place, line)| {
        let (first, rest) = line.trim_start().split_once(is_separator)?;
        // No game opens with the action 0, but a deck may with that colour.
        let is_extra = !of_decks || card_words(line).count() % 2 == 1;
        (first.parse() == Ok(place) && is_extra).then_some(rest)
    });
    let lines = unnumbered.collect::<Option<_>>().unwrap_or(lines);
    lines
        .into_iter()
        .map(|text| Row { id: None, text })
        .collect()
}

fn json_rows(text: &str, of_decks: bool) -> Result<Vec<Row<'_>>, String> {
    #[derive(Deserialize)]
    struct Object<'a> {
        id: Option<serde_json::Value>,
        game_id: Option<serde_json::Value>,
        #[serde(borrow)]
        deck: Option<&'a RawValue>,
        #[serde(borrow)]
        actions: Option<&'a RawValue>,
    }
    let broken = |error: serde_json::Error| match error.is_eof() {
        true => JSON_CUT_OFF.to_owned(),
        false => format!("the JSON is broken: {error}"),
    };
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut values = values.collect::<Result<Vec<_>, _>>().map_err(broken)?;
    if let [list] = values[..]
        && let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(list.get())
    {
        // One game's own list has items of one word, or of two for a card by number.
        let is_game = |it: &&RawValue| {
            it.get().starts_with('{')
                || it.get().starts_with('[') && !of_decks
                || card_words(it.get()).count() > 2
        };
        if items.is_empty() || items.iter().any(is_game) {
            values = items;
        }
    }
    let row = |(place, value): (usize, _)| {
        let text = RawValue::get(value);
        if !text.starts_with('{') {
            return Ok(Row { id: None, text });
        }
        let object: Object = serde_json::from_str(text).map_err(broken)?;
        let (key, field) = match of_decks {
            true => ("deck", object.deck),
            false => ("actions", object.actions),
        };
        Ok(Row {
            id: object.id.or(object.game_id).and_then(|id| id.as_u64()),
            text: (field.ok_or_else(|| format!("game {place} has no `{key}`"))?).get(),
        })
    };
    values.into_iter().enumerate().map(row).collect()
}

/// Whole numbers, which numpy may have written as `1.5e+01`.
fn numbers(text: &str) -> Result<Vec<i64>, String> {
    let number = |word: &str| {
        // How pandas pads a short row.
        let word = if ["null", "nan"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(word))
        {
            "-1"
        } else {
            word
        };
        let whole = word.parse().ok().filter(|it: &f64| it.fract() == 0.0);
        (whole.map(|it| it as i64)).ok_or_else(|| format!("{:?} is no whole number", excerpt(word)))
    };
    words(text).map(number).collect()
}

/// Cards such as `W3`, or the colour and the rank of each, both from 0.
fn deck(text: &str) -> Result<Vec<Card>, String> {
    #[derive(Deserialize)]
    struct Named {
        color: char,
        rank: i64,
    }
    // As the environment's observations have them.
    if let Ok(named) = serde_json::from_str::<Vec<Named>>(text) {
        let colour = |it: &Named| {
            COLOURS
                .find(it.color.to_ascii_lowercase())
                .map_or(-1, |it| it as i64)
        };
        return cards(&Vec::from_iter(
            named.iter().flat_map(|it| [colour(it), it.rank]),
        ));
    }
    let pairs = match numbers(text) {
        Ok(numbers) => numbers,
        Err(_) => card_words(text).try_fold(Vec::new(), |mut pairs, word| {
            let face = letter_and_digit(word)
                .and_then(|(letter, rank)| {
                    Some([COLOURS.find(letter)? as i64, i64::from(rank) - 1])
                })
                .filter(|face| (0..5).contains(&face[1]));
            let word = excerpt(word);
            pairs.extend(face.ok_or_else(|| {
                format!("{word:?} is no card: a card is one of R Y G W B and a rank, such as W3")
            })?);
            Ok::<_, String>(pairs)
        })?,
    };
    cards(&pairs)
}

pub(super) fn cards(pairs: &[i64]) -> Result<Vec<Card>, String> {
    let card = |(place, pair): (usize, &[i64])| match *pair {
        [colour @ 0..5, rank @ 0..5] => Ok(Card::new(
            Suit::new(colour as usize),
            Rank::new(rank as u8 + 1),
        )),
        _ => Err(format!(
            "card {} is {pair:?}, and should be a colour and a rank, each from 0 to 4",
            place + 1
        )),
    };
    pairs.chunks(2).enumerate().map(card).collect()
}

/// A line of a deal file, or else a deck in the environment's letters or numbers.
pub(crate) fn any_deal(text: &str, variant: &Variant) -> Result<Deal, String> {
    deal_file::parse(text, variant).or_else(|cause| deal(text, variant).or(Err(cause)))
}

fn deal(text: &str, variant: &Variant) -> Result<Deal, String> {
    Deal::new(variant, &deck(text)?).map_err(|cause| {
        let by_number = text.contains(['w', 'W']).then(|| format!(" ({LETTERS})"));
        format!("{cause}{}", by_number.unwrap_or_default())
    })
}
