//! Our own logs, and those of research programs.

use serde_json::{Value, json};

use crate::command::Folder;

type Deck = [[usize; 2]];

fn lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect()
}

#[test]
fn a_log_is_reviewed_to_the_rows_of_its_run() {
    let folder = Folder::new();
    for run in [
        "mod20 -p 4",
        "cox-recommend",
        "cheat -p 2 --suits 3 --copies 2,2,1 --hand-size 2 --strikes 1",
        "cheat -p 6 --variant 'Reversed (5 Suits)'",
    ] {
        let run = format!("losses {run} -n 60 --strikeout-zeroes false");
        let played = lines(&folder.text(&format!(
            "{run} --rows losses --format json --log games.jsonl"
        )));
        let read = lines(&folder.text("review games.jsonl --ledger --rows losses --format json"));
        assert!(!played.is_empty() && played.len() == read.len(), "{run}");
        for (played, read) in played.iter().zip(&read) {
            let shared = "id turn seat player points before after reason rule card knew tokens tokens_exact pace deck strikes site_max";
            for column in shared.split(' ') {
                assert!(played.get(column).is_some(), "{column}");
                assert_eq!(played.get(column), read.get(column), "{run}: {column}");
            }
        }
        // The log is the same whatever else is asked.
        let first = folder.read("games.jsonl");
        let summary = folder.json(&format!("{run} --causes --threads 1 --log games.jsonl"));
        assert_eq!(folder.read("games.jsonl"), first);
        assert_eq!(summary, folder.json(&format!("{run} --causes")));
    }
    folder.text("simulate mod20 -n 6 --log games.jsonl");
    assert!(folder.text("review games.jsonl").contains("by the rule \""));
    assert_eq!(
        lines(&folder.text("solve games.jsonl --format json")).len(),
        6
    );
}

#[test]
fn a_log_replaces_only_a_log_and_only_with_games() {
    let folder = Folder::new();
    folder.write("notes.jsonl", "{\"mine\":1}\n");
    folder.refuses(
        "simulate mod20 -n 2 --log notes.jsonl",
        "is not a log of games",
    );
    folder.refuses(
        "simulate mod20 -n 2 --log a --save b",
        "does not go with --save",
    );
    folder.text("simulate mod20 -n 2 --log games.jsonl");
    let whole = folder.read("games.jsonl");
    folder.ends(2, "simulate --bot 'exit 1' --log games.jsonl");
    let deal = lines(&whole)[0]["cards"].as_str().unwrap().to_owned();
    folder.write("deals.txt", format!("{deal}\nr1 r2\n"));
    folder.ends(2, "simulate mod20 --deal-file deals.txt --log games.jsonl");
    assert_eq!(folder.read("games.jsonl"), whole);
    assert_eq!(lines(&folder.read("games.partial.jsonl")).len(), 1);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);

    for (from, to, message) in [
        ("\"hanahat_log\":1", "\"hanahat_log\":2", "newer format 2"),
        (
            "\"actions\":[",
            "\"actions\":[99,",
            "line 1: game 0: turn 1: the action 99",
        ),
        (
            "\"rule_names\":[",
            "\"rule_names\":[\"x\",",
            "`rule_names` has",
        ),
        ("\"cards\"", "\"kards\"", "`cards` is missing"),
        ("\"players\":4", "\"players\":\"four\"", "broken"),
    ] {
        folder.write("bad.jsonl", whole.replacen(from, to, 1));
        let (printed, said) = folder.ends(2, "review bad.jsonl --ledger --format json");
        assert!(
            said.contains(message) && lines(&printed).len() == 1,
            "{said}"
        );
    }
}

/// Games of the standard rules: each deck as colours and ranks from 0, its actions, and its score.
fn games(folder: &Folder, players: usize) -> Vec<(Vec<[usize; 2]>, Vec<i64>, Value)> {
    folder.text(&format!("simulate cheat -p {players} -n 3 --log own.jsonl"));
    let game = |line: Value| {
        let face = |card: &str| {
            [
                "rygbp".find(&card[..1]).unwrap(),
                card[1..].parse::<usize>().unwrap() - 1,
            ]
        };
        let deck = line["cards"]
            .as_str()
            .unwrap()
            .split(' ')
            .map(face)
            .collect();
        (
            deck,
            serde_json::from_value(line["actions"].clone()).unwrap(),
            line["score"].clone(),
        )
    };
    lines(&folder.read("own.jsonl"))
        .into_iter()
        .map(game)
        .collect()
}

/// With a row that numbers the columns, and a column that numbers the rows.
fn as_pandas(rows: &Value) -> String {
    let header = Value::from_iter(0..rows[0].as_array().unwrap().len());
    let line = |(first, row): (String, &Value)| format!("{first},{row}\n").replace(['[', ']'], "");
    let numbered = (0..)
        .map(|it: u32| it.to_string())
        .zip(rows.as_array().unwrap());
    [(String::new(), &header)]
        .into_iter()
        .chain(numbered)
        .map(line)
        .collect()
}

#[test]
fn decks_and_actions_are_read_however_they_were_saved() {
    let folder = Folder::new();
    for (players, idle) in [(2, 20), (3, 30), (4, 38), (5, 48)] {
        let games = games(&folder, players);
        let lettered = |deck: &Deck| {
            Vec::from_iter(
                deck.iter()
                    .map(|[colour, rank]| format!("{}{}", &"RYGWB"[*colour..][..1], rank + 1)),
            )
        };
        let all = |each: &dyn Fn(&Deck, &[i64]) -> Value| {
            Value::from_iter(games.iter().map(|it| each(&it.0, &it.1)))
        };
        let rows = |list: Value, each: fn(&Value) -> String| {
            Vec::from_iter(list.as_array().unwrap().iter().map(each)).join("\r\n")
        };
        let bare = |it: &Value| it.to_string().replace(['[', ']', '"'], "").to_lowercase();
        let decks = [
            all(&|deck, _| json!({"deck": lettered(deck)})).to_string(),
            format!("\u{feff}{:#}", all(&|deck, _| json!(deck))),
            rows(all(&|deck, _| json!(lettered(deck))), Value::to_string),
            "my decks\n\n".to_owned() + &rows(all(&|deck, _| json!(lettered(deck))), bare),
            format!(
                "```json\n// all\n{}\n```",
                all(&|deck, _| {
                    deck.iter()
                        .map(|it| json!({"color": &"RYGWB"[it[0]..][..1], "rank": it[1]}))
                        .collect()
                })
            ),
            as_pandas(&all(&|deck, _| json!(deck.as_flattened()))),
        ];
        let actions = [
            all(&|_, actions| json!(actions)).to_string(),
            all(&|_, actions| json!([actions, &[idle, idle, -1]].concat())).to_string(),
            rows(
                all(&|_, actions| json!({"actions": actions})),
                Value::to_string,
            ),
            rows(all(&|_, actions| json!(actions)), bare).replace(',', ".0;"),
            all(&|_, actions| json!([actions, &[0; 9]].concat()))
                .to_string()
                .replace("0]", "0,null]"),
            as_pandas(&all(&|_, actions| json!([actions, &[-100]].concat()))),
        ];
        for (decks, actions) in decks.iter().zip(&actions) {
            folder.write("decks", decks);
            folder.write("actions", actions);
            let read =
                lines(&folder.text("review --from hle decks actions --ledger --format json"));
            assert_eq!(read.len(), games.len());
            for (id, (read, game)) in read.iter().zip(&games).enumerate() {
                assert_eq!(
                    [&read["id"], &read["recorded"], &read["turns"]],
                    [&json!(id), &game.2, &json!(game.1.len())]
                );
                assert_eq!(read["players"].as_array().unwrap().len(), players);
            }
        }
    }
}

#[test]
fn faults_in_decks_and_actions_name_the_file_and_the_game() {
    let folder = Folder::new();
    let games = games(&folder, 2);
    let decks = json!(Vec::from_iter(games.iter().map(|it| &it.0))).to_string();
    let actions = json!(Vec::from_iter(games.iter().map(|it| &it.1))).to_string();
    for (decks, actions, message) in [
        (&decks[..500], &*actions, "decks: the JSON is cut off"),
        (
            &decks,
            "[[5]]",
            "actions: it has 1 games, and decks has 3 decks",
        ),
        (&decks, "[]", "actions: there is no game"),
        (
            &decks.replacen("[[[", "[[[7,7],[", 1),
            &actions,
            "decks: game 0: card 1 is [7, 7]",
        ),
        (
            &decks,
            &actions.replacen("[[", "[[0,", 1),
            "actions: game 0: turn 1: the action 0 is illegal: cannot discard",
        ),
        (
            &decks,
            &actions.replacen("[[", "[[1.5,", 1),
            "actions: game 0: \"1.5\" is no whole number",
        ),
        (&decks, "[[5],[5],[5]]", "give --players N"),
        (&actions, &decks, "decks: game 0: card"),
    ] {
        folder.write("decks", decks);
        folder.write("actions", actions);
        let (_, said) = folder.ends(2, "review --from hle decks actions --ledger");
        assert!(said.contains(message), "{said}");
    }
    folder.refuses("review --from hle decks actions more", "two files");
}
