//! The causes of a convention's losses: the counts, the gains, and faults that were planted.

use hanahat::conventions::{Entry, Recipe};
use hanahat::game::{Deal, Move, Outcome, Position};
use serde_json::{Value, json};

use crate::folder::Folder;

const DUPLICATES: &str = include_str!("../faults/files/duplicates.toml");
const MOD20: &str = include_str!("../../examples/codes/mod20.toml");
const SIMPLE: &str = concat!(
    "python3 ",
    env!("CARGO_MANIFEST_DIR"),
    "/examples/bots/simple.py"
);

fn causes(found: &Value) -> &[Value] {
    found["causes"].as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn has(cause: &Value, fields: &Value) -> bool {
    (fields.as_object().unwrap().iter()).all(|(key, value)| cause[key] == *value)
}

fn with_duplicates() -> Folder {
    let folder = Folder::new();
    folder.write("duplicates.toml", DUPLICATES);
    folder
}

#[test]
fn the_finding_leads_with_strikes_from_two_players_told_to_play_one_card() {
    let (folder, command) = (
        with_duplicates(),
        "analyze duplicates.toml --games 2000 --no-html",
    );
    let text = folder.text(command).replace('\n', " ");
    let opening = "  The largest cause of loss is strikes from two players told to play one card";
    assert!(text.contains(opening), "{text}");
    let found = folder.json(command);
    let expected =
        json!({"mishap": "strike", "rule": "risk-play", "case": "playable", "failure": "strike"});
    assert!(
        has(&causes(&found)[0], &expected) && number(&causes(&found)[0]["gain_interval"][0]) > 0.8
    );
    assert!(causes(&found).is_sorted_by(|a, b| number(&a["gain"]) >= number(&b["gain"])));
}

#[test]
fn forgiving_every_strike_gains_what_a_game_without_a_limit_does() {
    let folder = with_duplicates();
    let found = folder.json("losses duplicates.toml --games 300 --causes");
    let strikes = Vec::from_iter(causes(&found).iter().filter(|it| it["mishap"] == "strike"));
    let free = folder.json("simulate duplicates.toml --games 300 --strikes 64");
    let gain = number(&free["mean"]) - number(&found["mean"]);
    assert!(strikes.len() == 1 && (number(&strikes[0]["gain"]) - gain).abs() < 1e-9);
}

#[test]
fn the_counts_are_those_of_a_plain_replay() {
    let (folder, games) = (Folder::new(), 100);
    for name in ["cox-recommend", "aww"] {
        let recipe: Recipe = name.parse().unwrap();
        let rules = recipe
            .entry()
            .designed_rules(recipe.entry().usual_players)
            .unwrap();
        let (team, mut log, mut counts) = (recipe.team(&rules).unwrap(), Vec::new(), [0; 3]);
        for deal in 0..games {
            let mut position = Position::new(&rules, &Deal::random(rules.variant(), 0, deal));
            team.play(position, &mut log).unwrap();
            for made in &log {
                let (before, event) = (position, position.apply(made.action).unwrap());
                let was_lost =
                    (before.needed() - position.needed()) != (position.played() - before.played());
                counts[0] += u32::from(matches!(event.outcome, Outcome::Misplayed(_)));
                counts[1] +=
                    u32::from(before.tokens() == 0 && matches!(made.action, Move::Discard(_)));
                counts[2] += u32::from(was_lost && before.deck_left() > 0);
            }
        }
        let found = folder.json(&format!("losses {name} --games {games} --causes"));
        let counted = ["strike", "no-token", "last-copy"].map(|mishap| {
            let of_kind = causes(&found).iter().filter(|it| it["mishap"] == mishap);
            (of_kind.map(|it| number(&it["per_game"])).sum::<f64>() * games as f64).round() as u32
        });
        assert!(
            counted == counts && counts.iter().all(|&it| it > 0),
            "{name}: {counted:?} {counts:?}"
        );
    }
}

#[test]
fn one_of_the_first_two_causes_points_at_a_planted_fault() {
    let (folder, sound) = (
        Folder::new(),
        MOD20.replace("settle = \"any discard\"", "settle = \"last holder\""),
    );
    let case = |name, when, value, before| {
        format!("name = \"{name}\"\nwhen = \"{when}\"\nvalue = \"{value}\"\n\n[[case]]\n{before}")
    };
    let (playable, worthless) = ("when = \"playable\"", "when = \"worthless\"");
    let edits = [
        (
            playable,
            "when = \"playable not 5\"".into(),
            json!({"mishap": "uncalled"}),
        ),
        (
            "shared = true",
            String::new(),
            json!({"mishap": "strike", "detail": "shared-play"}),
        ),
        (
            "spare 2-4",
            "later 2-4".into(),
            json!({"mishap": "last-copy", "case": "spare", "failure": "false-claim"}),
        ),
        (
            worthless,
            case("hopeful", "later 2", "slot", worthless),
            json!({"mishap": "strike", "case": "hopeful"}),
        ),
        (
            "LH2: 1 2 3 4 5 r y g b p",
            "LH2: 1 2 3 4 5 r y g b b".into(),
            json!({"failure": "shared-clue"}),
        ),
        (
            playable,
            case("tidy", "worthless", "5 + slot", playable),
            json!({"mishap": "uncalled", "case": "tidy"}),
        ),
        (
            "worthless\"\nvalue = \"5",
            "worthless\"\nvalue = \"10".into(),
            json!({"mishap": "no-token", "case": "worthless", "failure": "false-claim"}),
        ),
    ];
    let first_two = |side: &str| {
        causes(&folder.json(&format!("losses {side} --games 600 --causes")))[..2].to_vec()
    };
    folder.write("sound.toml", &sound);
    let unplanted = first_two("sound.toml");
    let points_at = |side: &str, planted: &Value| {
        let found = first_two(side);
        assert!(
            found.iter().any(|it| has(it, planted)),
            "{planted}: {found:#?}"
        );
        assert!(!unplanted.iter().any(|it| has(it, planted)), "{planted}");
    };
    for (old, new, planted) in edits {
        folder.write("planted.toml", sound.replacen(old, &new, 1));
        points_at("planted.toml", &planted);
    }
    points_at(
        "sound.toml:without=discard",
        &json!({"mishap": "unfollowed", "detail": "told-discard"}),
    );
}

#[test]
fn every_convention_plays_on_with_each_mishap_lifted() {
    let folder = Folder::new();
    for entry in Entry::all() {
        let last = entry.rules.iter().rev().nth(1).unwrap().name();
        for (players, options) in [
            (entry.players.start(), String::new()),
            (entry.players.end(), format!(":without={last}")),
        ] {
            let found = folder.json(&format!(
                "losses {}{options} -p {players} --games 60 --causes",
                entry.name
            ));
            assert!(
                !causes(&found).is_empty()
                    && causes(&found).iter().all(|it| it["gain"].is_number()),
                "{}",
                entry.name
            );
        }
    }
}

#[test]
fn threads_and_shards_change_no_cause_and_causes_change_no_loss() {
    let (folder, command) = (with_duplicates(), "losses duplicates.toml --games 200");
    let whole = folder.json(&format!("{command} --causes --threads 1"));
    for shard in 1..=2 {
        folder.text(&format!(
            "{command} --causes --threads 2 --shard {shard}/2 --save {shard}.run"
        ));
    }
    assert_eq!(folder.json("merge 2.run 1.run"), whole);
    folder.refuses(
        &format!("{command} --shard 1/2 --save 1.run"),
        "differs in the options",
    );
    let plain = folder.json(command);
    assert!(
        (plain.as_object().unwrap().iter())
            .all(|(key, value)| key == "command" || whole[key] == *value)
    );
}

#[test]
fn analyze_measures_part_of_its_sample() {
    let found = Folder::new().json("analyze cheat --games 3000 --no-html");
    assert_eq!(
        [&found["cause_games"], &found["losses"]["games"]],
        [2000, 3000]
    );
}

#[test]
fn a_row_has_the_strikes_so_far_and_the_name_of_the_case() {
    let rows =
        with_duplicates().text("losses duplicates.toml --games 200 --rows losses --format json");
    let rows = Vec::from_iter(
        rows.lines()
            .map(|it| serde_json::from_str::<Value>(it).unwrap()),
    );
    for row in &rows {
        let fits = match row["told_case"].as_str() {
            Some("play") => row["case"] == "playable",
            Some(_) => row["case"] == "worthless" || row["case"] == "twin",
            None => row["case"].is_null(),
        };
        assert!(fits && number(&row["strikes"]) <= 2.0, "{row}");
    }
    assert!(
        rows.iter().any(|it| it["case"] == "playable") && rows.iter().any(|it| it["strikes"] == 2)
    );
}

#[test]
fn a_bot_gets_the_counts_and_the_gains_of_what_it_declares() {
    let folder = Folder::new();
    let found = |bot: &str| folder.json(&format!("losses -p 3 --games 6 --causes --bot '{bot}'"));
    let measured = |found: &Value, mishap: &str| {
        let mut of_kind = causes(found).iter().filter(|it| it["mishap"] == mishap);
        of_kind.next().unwrap()["gain"].is_number()
    };
    let whole = found(SIMPLE);
    assert!(measured(&whole, "no-token") && measured(&whole, "last-copy"));
    let part = found(&format!("{SIMPLE} | sed -u s/stacks/x/"));
    assert!(measured(&part, "no-token") && !measured(&part, "last-copy"));
    let flags = r#"s/\[.*\]/{\"tokens\":true,\"stacks\":false}/"#;
    let flagged = found(&format!("{SIMPLE} | sed -u \"{flags}\""));
    assert!(measured(&flagged, "no-token") && !measured(&flagged, "last-copy"));
    let silent = found(&format!("{SIMPLE} | sed -u s/takes/x/"));
    assert!(
        causes(&silent)
            .iter()
            .all(|it| it["gain"].is_null() && number(&it["per_game"]) > 0.0)
    );
    assert_eq!(causes(&silent).len(), causes(&whole).len());
}

#[test]
fn a_mixed_teams_losses_are_split_by_seat_and_by_agent() {
    let (folder, aww) = (Folder::new(), "--bot 'hanahat serve aww'");
    let command = format!("losses --games 12 --empty-clues true {aww} --bot '{SIMPLE}' {aww}");
    let (found, mut by_seat) = (folder.json(&command), [0.0; 3]);
    for row in folder
        .text(&format!("{command} --rows losses --format json"))
        .lines()
    {
        let row: Value = serde_json::from_str(row).unwrap();
        by_seat[number(&row["seat"]) as usize] += number(&row["points"]) / 12.0;
    }
    let points = |list: &str, place: usize| number(&found[list][place]["points"]);
    assert!((0..3).all(|seat| (points("by_seat", seat) - by_seat[seat]).abs() < 1e-9));
    assert!((points("by_agent", 0) - by_seat[0] - by_seat[2]).abs() < 1e-9);
    assert!(has(
        &found["by_agent"][1],
        &json!({"agent": SIMPLE, "seats": 1})
    ));
    assert!(
        folder
            .text(&command)
            .contains("Losses by seat and by agent")
    );
    assert!(
        folder.json(&format!("losses -p 3 --games 2 --empty-clues true {aww}"))["by_seat"]
            .is_null()
    );
}

#[test]
fn a_bot_that_fails_once_a_mishap_is_lifted_ends_the_run() {
    let folder = Folder::new();
    // It stops reading at its second game.
    let bot = format!("sed -u /end/Q | {SIMPLE}");
    let command = format!("losses -p 3 --games 1 --causes --bot '{bot}'");
    folder.refuses(&command, "game on deal 0: in playing it again and ");
}

#[test]
fn causes_move_no_column_of_an_analysis() {
    let csv = Folder::new().text("analyze mod30 --games 4 --no-html --format csv");
    let header = csv.lines().next().unwrap();
    assert!(
        header.contains(",verify_properties_truth_interval,"),
        "{header}"
    );
    assert!(
        header.contains(",players,variant,rules,seed,complete,command,cause_games"),
        "{header}"
    );
}
