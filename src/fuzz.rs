//! What `tests/fuzz` calls: each parser, with a check that what it accepts can be written back.

use std::io::{Cursor, sink};

use crate::bot;
use crate::conventions::Recipe;
use crate::formats::code_file::CodeFile;
use crate::formats::entries::Entries;
use crate::formats::input::{Parser, Subject};
use crate::formats::live::{Game, Reader, Style, VariantList};
use crate::formats::{analysis_file, deal_file, log, position};
use crate::game::{Deal, Position, Rules, Variant};

/// Some settings of an analysis file.
const KEYS: &[&str] = &["command", "convention", "players", "games", "empty-clues"];

/// The parser of this name.
pub fn parser(name: &str) -> Option<fn(&[u8])> {
    Some(match name {
        "deals" => deals,
        "position" => |bytes| with_text(bytes, typed_position),
        "json" => |bytes| with_text(bytes, |text| game(&format!("{{{text}"))),
        "link" => |bytes| with_text(bytes, |text| game(&format!("replay-json/{text}"))),
        "log" => logs,
        "names" => |bytes| with_text(bytes, names),
        "protocol" => protocol,
        "code" => |bytes| with_text(bytes, code),
        "analysis" => |bytes| with_text(bytes, |text| _ = analysis_file::parse(text, KEYS)),
        _ => return None,
    })
}

fn with_text(bytes: &[u8], parse: impl Fn(&str)) {
    parse(&String::from_utf8_lossy(bytes));
}

fn deals(bytes: &[u8]) {
    thread_local! {
        static PARSER: Parser = Parser::new(Reader { players: Some(3), ..Reader::default() }).unwrap();
    }
    for entry in Entries::new("fuzz", Cursor::new(bytes.to_vec())).flatten() {
        PARSER.with(|parser| {
            if let Ok(Subject::Deal(rules, deal)) = parser.parse(&entry) {
                assert_eq!(
                    deal_file::parse(&deal.to_string(), rules.variant()),
                    Ok(deal)
                );
            }
        });
    }
}

/// The research formats, whose two text files are parted by a zero byte.
fn logs(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (decks, actions) = text.split_once('\0').unwrap_or((&text, ""));
    let hle = log::hle::entries([("decks", decks), ("actions", actions)], None);
    let feeds = [hle, log::ah2ac2::entries("fuzz", bytes)];
    let entries = feeds.into_iter().flatten().flatten().flatten();
    let lines = entries.map(|it| String::from_utf8(it.bytes).unwrap());
    for line in lines.chain([text.to_string()]) {
        _ = log::Line::read(&line, &Reader::default()).map(|game| game.recorded_score());
    }
}

/// A file that is accepted, and whose team is, plays a legal game.
fn code(text: &str) {
    let Ok(file) = text.parse::<CodeFile>() else {
        return;
    };
    let rules = Rules::new(file.variant, file.players, file.options).unwrap();
    let is_version_2 = file.code.script.is_some();
    if let Ok(team) = Recipe::stock(file.code).team(&rules) {
        let start = Position::new(&rules, &Deal::random(rules.variant(), 0, text.len() as u64));
        let played = team.play(start, &mut Vec::new());
        assert!(played.is_ok() || !is_version_2, "{played:?}");
    }
}

fn typed_position(text: &str) {
    let parse = |text: &str| position::parse(text, &Variant::standard(), &|options| options);
    let write = |it: position::Typed| {
        for &(seat, slot, mark) in &it.marks {
            let card = it.setup.hands[seat.index()][slot.index()];
            assert!(mark.faces(it.rules.variant()).contains(card));
        }
        position::write(&it.position())
    };
    if let Ok(written) = parse(text).map(write) {
        let again = parse(&written).unwrap();
        assert!(again.remarks.is_empty());
        assert_eq!(write(again), written);
    }
}

fn game(text: &str) {
    let Ok(game) = text.parse::<Game>() else {
        return;
    };
    game.recorded_score();
    for style in [Style::Numbered, Style::Named] {
        for written in [game.json(style), game.link(style)].into_iter().flatten() {
            match written.parse::<Game>() {
                Ok(again) => {
                    assert!(game.moves().starts_with(again.moves()), "{written}");
                    assert_eq!(again.end().played(), game.end().played(), "{written}");
                    assert_eq!(again.start().deal(), game.start().deal(), "{written}");
                }
                Err(error) => assert!(error.to_string().contains("variant id"), "{error}"),
            }
        }
    }
}

/// Seeds, variant names and lists of variants.
fn names(text: &str) {
    game(text);
    let _ = VariantList::parse(text);
    if let Ok(variant) = Variant::named(text) {
        assert_eq!(Variant::named(variant.name()), Ok(variant));
    }
}

/// Both ends of the bot protocol.
fn protocol(bytes: &[u8]) {
    let _ = bot::read_reply(bytes);
    let _ = bot::serve(bytes, sink(), &"mod20".parse().unwrap());
}
