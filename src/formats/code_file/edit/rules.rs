//! Changes to the turn and the free rules.

use super::draft::{Draft, Edit, Part, get, preferring, rearrange, retarget, set, table};
use crate::formats::code_file::file::CodeFile;
use crate::formats::code_file::rules::{condition, default_turn};
use crate::hat::{Condition, Gauge, Step, Test};

/// The tests that a condition may gain. One that its file cannot use is dropped when it is read.
const TESTS: &str = "tokens >= 2, tokens >= 4, tokens <= 1, tokens <= 4, tokens >= deck, tokens > needy, tokens <= needy, \
    deck > 0, deck <= 1, deck >= players, deck <= 8, pace <= 1, pace < players, pace >= players, lives > 1, \
    queued > 0, queued = 0, plays > 0, plays = 0, plays >= 2, unlocks > 0, unlocks = 0, told discard, not told discard, \
    not told play, next plays, not forces discard, not blocked";

/// The rules that a turn may gain: a name, a condition and a move.
const TURN: [[&str; 3]; 15] = [
    ["guess", "deck = 0 and lives > 1", "guess"],
    ["play-known", "", "play known"],
    ["discard-known", "", "discard known"],
    ["clue-plays", "plays > 0", "clue"],
    ["clue-two-plays", "plays >= 2", "clue"],
    ["clue-next", "next plays", "clue"],
    ["clue-rich", "tokens >= 6", "clue"],
    ["stall", "tokens >= deck", "clue"],
    ["stall-pace", "pace <= 1", "clue"],
    ["stall-queued", "pace < players and queued > 0", "clue"],
    [
        "stall-free",
        "pace < players and not forces discard",
        "clue",
    ],
    ["discard-instead", "forces discard and plays = 0", "discard"],
    ["draw", "plays = 0 and queued = 0", "discard"],
    [
        "discard-early",
        "pace >= players and tokens <= 2",
        "discard",
    ],
    [
        "discard-poor",
        "tokens <= 1 and plays = 0",
        "discard safest",
    ],
];

/// The same for the free rules, with the cards and their order.
const FREE: [[&str; 5]; 9] = [
    [
        "keep-play",
        "told play",
        "play",
        "playable not taken",
        "lowest rank",
    ],
    ["play-five", "tokens <= needy", "play", "playable 5", ""],
    [
        "free-trash",
        "not told play",
        "discard",
        "trash or taken or twin",
        "",
    ],
    [
        "free-draw",
        "not told play and plays = 0 and queued = 0",
        "discard",
        "trash or taken or twin",
        "",
    ],
    [
        "free-seen",
        "not told play and pace >= players",
        "discard",
        "spare elsewhere",
        "highest rank",
    ],
    [
        "free-spare",
        "tokens = 0",
        "discard",
        "spare or trash",
        "trash, highest rank",
    ],
    [
        "free-unblock",
        "blocked",
        "discard",
        "spare or trash",
        "trash, highest rank",
    ],
    ["pass-on", "not told play and unlocks > 0", "clue", "", ""],
    [
        "free-stall",
        "not told play and pace < players",
        "clue",
        "",
        "",
    ],
];

pub(super) fn state_turn(draft: &Draft, file: &CodeFile) -> Option<Edit> {
    let (in_turn, words) = (
        file.code.in_turn.is_some(),
        match file.code.script {
            Some(_) => "Write out the default turn.",
            None => "Use version 2, with its default turn in place of the stock turn.",
        },
    );
    draft.tables("turn").is_empty().then(|| {
        Edit::new(Part::Timing, words.into(), move |it| {
            set(&mut it.document, "version", 2);
            it.append_text("turn", default_turn(in_turn));
        })
    })
}

pub(super) fn add(draft: &Draft, file: &CodeFile, edits: &mut Vec<Edit>) {
    let turn = Vec::from_iter(
        file.code
            .script
            .iter()
            .flat_map(|it| &it.turn)
            .map(|it| it.name),
    );
    let free = Vec::from_iter(
        file.code
            .in_turn
            .iter()
            .flat_map(|it| &it.free)
            .map(|it| it.name),
    );
    let unused = |stem: &str| {
        let mut names = [stem.to_owned()]
            .into_iter()
            .chain((2..).map(|it| format!("{stem}-{it}")));
        names
            .find(|it| !turn.iter().chain(&free).any(|name| name == it))
            .unwrap_or_default()
    };
    for (key, kind, names) in [("turn", "rule", &turn), ("free", "free rule", &free)] {
        let names = Vec::from_iter(names.iter().map(|it| format!("the {kind} {it}")));
        let tables = draft.tables(key);
        rearrange(
            key,
            &names,
            if key == "free" {
                Part::Free
            } else {
                Part::Timing
            },
            edits,
        );
        for (index, (name, old)) in names.iter().zip(&tables).enumerate() {
            conditions(
                key,
                (index, name),
                condition(&get(old, "if")).unwrap_or_default(),
                edits,
            );
            let step = get(old, "do");
            if key == "free" && step != "clue" {
                retarget(key, (index, name), old, edits);
            }
            let blind = [
                Step::DiscardSafest,
                Step::DiscardOldest,
                Step::DiscardNewest,
            ]
            .map(Step::name);
            for other in blind
                .into_iter()
                .filter(|&it| blind.contains(&&*step) && it != step)
            {
                // A rule that is named after its move is renamed with it.
                let renamed = (get(old, "name") == step.replace(' ', "-"))
                    .then(|| unused(&other.replace(' ', "-")));
                let change = move |it: &mut Draft| {
                    it.change(key, |tables| {
                        set(&mut tables[index], "do", other);
                        renamed
                            .iter()
                            .for_each(|name| set(&mut tables[index], "name", name));
                    });
                };
                edits.push(Edit::new(
                    Part::Timing,
                    format!("Have {name} {other}."),
                    change,
                ));
            }
        }
        let new: Vec<&[&str]> = match key {
            "turn" => TURN.iter().map(|it| &it[..]).collect(),
            _ => FREE
                .iter()
                .map(|it| &it[..])
                .filter(|_| !free.is_empty())
                .collect(),
        };
        for (rule, place) in new
            .into_iter()
            .flat_map(|it| (0..=names.len()).map(move |place| (it, place)))
        {
            let name = unused(rule[0]);
            let fields = Vec::from_iter(
                ["name", "if", "do", "when", "prefer"]
                    .into_iter()
                    .zip([&*name].into_iter().chain(rule[1..].iter().copied())),
            );
            let at = names
                .get(place)
                .map_or("at the end".into(), |it| format!("before {it}"));
            let when = Some(rule[1])
                .filter(|it| !it.is_empty())
                .map(|it| format!("if {it}, "))
                .unwrap_or_default();
            let cards = rule
                .get(3)
                .filter(|it| !it.is_empty())
                .map(|it| format!(" a card that is {it}{}", preferring(rule[4])))
                .unwrap_or_default();
            let (words, new) = (
                format!("Add the {kind} {name} {at}: {when}{}{cards}.", rule[2]),
                table(&fields),
            );
            // Without such a rule, a first responder who clues is known to have had no discard.
            let is_new_idea = rule[2] == "clue" && tables.iter().all(|it| get(it, "do") != "clue");
            let part = match key {
                "free" if is_new_idea => Part::Decoding,
                "free" => Part::Free,
                _ => Part::Timing,
            };
            edits.push(Edit::new(part, words, move |it| {
                it.change(key, |tables| {
                    tables.insert(place.min(tables.len()), new.clone())
                })
            }));
        }
    }
}

/// Each condition that differs from this one by a threshold, a test or a choice.
fn conditions(
    key: &'static str,
    (index, name): (usize, &str),
    old: Condition,
    edits: &mut Vec<Edit>,
) {
    let mut add = |words: String, shortens: bool, change: &dyn Fn(&mut Condition)| {
        let mut new = old.clone();
        change(&mut new);
        let text = if new.0.iter().any(Vec::is_empty) {
            String::new()
        } else {
            new.to_string()
        };
        let mut edit = Edit::new(Part::Timing, words, move |it| {
            it.change(key, |tables| {
                let is_new = !tables[index].contains_key("if");
                set(&mut tables[index], "if", &*text);
                if is_new {
                    tables[index].sort_values_by(|a, _, b, _| {
                        let [a, b] = [a, b].map(|key| {
                            ["name", "if"]
                                .iter()
                                .position(|it| *it == key.get())
                                .unwrap_or(2)
                        });
                        a.cmp(&b)
                    });
                }
            });
        });
        edit.shortens = shortens;
        edits.push(edit);
    };
    let more = Vec::from_iter(
        TESTS
            .split(", ")
            .filter_map(|it| condition(it).ok())
            .map(|it| it.0[0][0]),
    );
    for (choice, tests) in old.0.iter().enumerate() {
        let all = Condition(vec![tests.clone()]);
        let place = if old.0.len() > 1 {
            format!("In {name}, where {all},")
        } else {
            format!("In {name},")
        };
        if old.0.len() > 1 {
            add(
                format!("In {name}, drop the choice \"{all}\"."),
                true,
                &|it| _ = it.0.remove(choice),
            );
        }
        for (at, test) in tests.iter().enumerate() {
            add(format!("{place} drop \"{test}\"."), true, &|it| {
                _ = it.0[choice].remove(at)
            });
            for by in [-2, -1, 1, 2].into_iter().filter(|_| !test.is_fact()) {
                let mut new = *test;
                new.number = new.number.saturating_add(by);
                if new.number >= 0 || new.other.is_some() || new.gauge == Gauge::Pace {
                    add(
                        format!("{place} change \"{test}\" to \"{new}\"."),
                        false,
                        &|it| it.0[choice][at] = new,
                    );
                }
            }
        }
        // A second test of the same thing could only move a threshold, or never pass.
        let is_new = |test: &&Test| {
            tests
                .iter()
                .all(|it| (it.gauge, it.other) != (test.gauge, test.other))
        };
        for test in more.iter().filter(is_new) {
            add(format!("{place} also require \"{test}\"."), false, &|it| {
                it.0[choice].push(*test)
            });
        }
    }
    for test in more.iter().filter(|_| old.0.is_empty()) {
        add(format!("Use {name} only if {test}."), false, &|it| {
            it.0.push(vec![*test])
        });
    }
}
