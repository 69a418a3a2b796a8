//! Changes to the cases, the rule for duplicates and the way of decoding.

use toml_edit::{Item, Table};

use super::draft::{Draft, Edit, Part, get, narrowed, preferring, rearrange, retarget, set, table};
use crate::formats::code_file::file::CodeFile;
use crate::formats::code_file::rules::default_turn;
use crate::formats::code_file::words;
use crate::game::{MAX_HAND, Rules};
use crate::hat::in_turn::Phrase;
use crate::hat::{Action, Add, Code};

/// The cases that a code may gain beside one that calls for the same move.
const CASES: [(Action, &[&str]); 3] = [
    (
        Action::Play,
        &["playable critical", "playable 5", "playable twin"],
    ),
    (
        Action::Discard,
        &["worthless", "twin", "spare 4", "spare 3-4", "spare 2-4"],
    ),
    (Action::Hold, &["critical"]),
];

/// The move that a case calls for, going by its first value.
fn action(code: &Code, case: &Table) -> Action {
    let value = get(case, "value");
    let first = words::value(&value, u8::MAX - 1)
        .ok()
        .map(|(base, add)| base + u8::from(add == Add::Slot && code.from_newest));
    let by_number = first.and_then(|it| code.meaning(it)).map(|it| it.action);
    (CASES.iter().map(|it| it.0).find(|it| it.name() == value))
        .or(by_number)
        .unwrap_or_default()
}

pub(super) fn add(draft: &Draft, file: &CodeFile, edits: &mut Vec<Edit>) {
    let (code, cases) = (&file.code, draft.tables("case"));
    let names = Vec::from_iter(file.cases.iter().enumerate().map(|(index, case)| {
        match file.cases.iter().filter(|it| it.name == case.name).count() {
            1 => format!("the case {:?}", case.name),
            _ => format!("case {} ({:?})", index + 1, case.name),
        }
    }));
    if code.in_turn.is_none() {
        edits.extend(decode_in_turn(code, &cases));
        duplicates(file, &cases, edits);
    }
    rearrange("case", &names, Part::Cases, edits);
    for (index, (name, case)) in names.iter().zip(&cases).enumerate() {
        retarget("case", (index, name), case, edits);
    }
    for (wanted, phrases) in CASES {
        let model = cases.iter().find(|it| action(code, it) == wanted);
        let Some(value) = model
            .map(|it| get(it, "value"))
            .or(code.in_turn.as_ref().map(|_| wanted.name().into()))
        else {
            continue;
        };
        for (phrase, place) in phrases
            .iter()
            .flat_map(|it| (0..=cases.len()).map(move |place| (it, place)))
        {
            let when = match (&code.in_turn, wanted) {
                (None, _) => (*phrase).to_owned(),
                (_, Action::Play) => narrowed(phrase, "not taken"),
                _ => narrowed(phrase, &format!("not to-{}", wanted.name())),
            };
            let prefer = if phrase.contains('-') {
                "highest rank"
            } else {
                ""
            };
            let mut new = table(&[("when", &when), ("prefer", prefer), ("value", &value)]);
            if let Some(shared) = model.and_then(|it| it.get("shared")?.as_bool()) {
                set(&mut new, "shared", shared);
            }
            let at = names
                .get(place)
                .map_or("at the end".into(), |it| format!("before {it}"));
            let words = format!(
                "Add a case {at}: {} a card that is {when}{}.",
                wanted.name(),
                preferring(prefer)
            );
            edits.push(Edit::new(Part::Cases, words, move |it| {
                it.change("case", |tables| tables.insert(place, new.clone()))
            }));
        }
    }
}

/// Keeps the cases that call for a play or for a discard that stays safe, since a call then lasts.
fn decode_in_turn(code: &Code, cases: &[Table]) -> Option<Edit> {
    let says = |value| code.meaning(value).map(|it| it.action);
    let is_quiet = |value| says(value) == Some(Action::Nothing);
    let is_unused = |value: &u8| says(*value).is_none_or(|it| it == Action::Duplicate);
    let otherwise = Some(code.otherwise)
        .filter(|&it| is_quiet(it))
        .or((0..code.modulus()).find(is_unused))?;
    let (needs_meaning, safe) = (
        !is_quiet(otherwise),
        words::phrase("worthless or twin").ok()?,
    );
    let is_safe = |it: Phrase| it.and(&safe.not()).is_empty();
    let convert = |case: &Table| {
        let (mut case, when) = (case.clone(), get(case, "when"));
        let words = match action(code, &case) {
            Action::Play => "not taken",
            Action::Discard if words::phrase(&when).is_ok_and(is_safe) => "not to-discard",
            _ => return None,
        };
        set(&mut case, "when", narrowed(&when, words));
        for key in [
            "marked",
            "elsewhere",
            "shared",
            "last-token-seats",
            "last_token_seats",
        ] {
            case.remove(key);
        }
        Some(case)
    };
    let cases = Vec::from_iter(cases.iter().filter_map(convert));
    let words = "Decode in turn, with the default turn and free rules for that. Only the cases for a play or a safe discard stay, and a discard now claims only that its card is not critical.";
    Some(Edit::new(Part::Decoding, words.into(), move |draft| {
        set(&mut draft.document, "decode", "in turn");
        set(&mut draft.document, "otherwise", i64::from(otherwise));
        for key in ["marks", "reads", "duplicates", "turn"] {
            draft.document.remove(key);
        }
        draft.change("case", |tables| tables.clone_from(&cases));
        draft.change("meaning", |tables| {
            tables.retain(|it| get(it, "do") != "duplicate");
            for meaning in tables.iter_mut() {
                meaning.remove("duplicate");
                if get(meaning, "do") == "discard" {
                    set(meaning, "is", "not critical");
                }
            }
            let mut quiet = Table::new();
            set(&mut quiet, "values", i64::from(otherwise));
            set(&mut quiet, "do", "clue");
            tables.extend(needs_meaning.then_some(quiet));
        });
        draft.append_text("free", include_str!("../free.toml"));
        draft.append_text("turn", default_turn(true));
    }))
}

/// Each other way to settle duplicates that the unused values leave room for.
fn duplicates(file: &CodeFile, cases: &[Table], edits: &mut Vec<Edit>) {
    let code = &file.code;
    let size = file
        .options
        .hand_size
        .or(Rules::usual_hand_size(file.players))
        .unwrap_or(MAX_HAND as u8);
    let is_unused =
        |value: u8| value < code.modulus() && code.meaning(value).is_none_or(|it| it.duplicate);
    let Some(first) = (0..code.modulus())
        .find(|&it| code.meaning(it).is_some_and(|it| it.action == Action::Play))
    else {
        return;
    };
    let plays = Vec::from_iter(cases.iter().map(|it| action(code, it) == Action::Play));
    for (settle, blocks, does) in [
        ("any discard", 1, "duplicate"),
        ("last holder", 1, "duplicate"),
        ("offset", file.players.max(3) as u8 - 2, "discard"),
    ] {
        let Some(start) =
            (first..code.modulus()).find(|&it| (it..it + blocks * size).all(is_unused))
        else {
            continue;
        };
        let plays = plays.clone();
        edits.push(Edit::new(
            Part::Duplicates,
            format!("Settle duplicates by \"{settle}\", with the values from {start}."),
            move |draft| {
                let starts = (0..blocks).map(|it| start + it * size);
                let offsets =
                    Vec::from_iter(starts.clone().map(|it| (it - first).to_string())).join(" ");
                let rule = draft
                    .document
                    .entry("duplicates")
                    .or_insert(Item::Table(Table::new()));
                if let Some(rule) = rule.as_table_mut() {
                    set(rule, "add", offsets);
                    set(rule, "settle", settle);
                }
                draft.change("case", |tables| {
                    (tables.iter_mut().zip(&plays).filter(|it| *it.1))
                        .for_each(|it| set(it.0, "shared", true));
                });
                draft.change("meaning", |tables| {
                    tables.retain(|it| {
                        get(it, "do") != "duplicate" && get(it, "duplicate") != "true"
                    });
                    for start in starts {
                        let mut meaning = table(&[
                            ("values", &format!("{start}-{}", start + size - 1)),
                            ("is", "playable"),
                            ("do", does),
                        ]);
                        set(&mut meaning, "duplicate", true);
                        tables.push(meaning);
                    }
                });
            },
        ));
    }
}
