//! Findings and habits as the command gives them.

use hanahat::formats::live::Game;
use hanahat::game::Outcome;
use serde_json::{Value, json};

use crate::folder::Folder;

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/hanab-live/games");

fn objects(text: &str) -> Vec<Value> {
    Vec::from_iter(text.lines().map(|it| serde_json::from_str(it).unwrap()))
}

fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().unwrap()
}

fn sum<'a>(objects: impl IntoIterator<Item = &'a Value>, key: &str) -> u64 {
    objects
        .into_iter()
        .map(|it| it[key].as_u64().unwrap())
        .sum()
}

/// A folder of games with strikes, lost cards and endings, as `games.json`.
fn played() -> Folder {
    let folder = Folder::new();
    let export = |(name, players, game)| {
        folder.text(&format!("export --play {name} -p {players} --game {game}"))
    };
    let games = (0..4).flat_map(|game| {
        [
            ("aww", 2, game),
            ("aww", 3, game),
            ("cox-info", 5, game),
            ("milliner", 3, game),
        ]
    });
    folder.write("games.json", games.map(export).collect::<String>());
    folder
}

#[test]
fn the_ledger_is_the_same_with_findings_and_each_of_its_points_has_one() {
    let folder = played();
    let [whole, ledger] = ["", "--ledger"]
        .map(|it| objects(&folder.text(&format!("review games.json --format json {it}"))));
    for (whole, ledger) in whole.iter().zip(&ledger) {
        assert!((ledger.as_object().unwrap().iter()).all(|(key, value)| whole[key] == *value));
        assert!(ledger["findings"].is_null() && ledger["story"].is_null());
        assert_eq!(
            sum(list(whole, "findings"), "points"),
            sum(list(whole, "losses"), "points")
        );
        let story = |key: &str| whole["story"][key].as_f64().unwrap();
        assert!(
            (story("start") - story("total_error") + story("total_luck") - story("end")).abs()
                < 1e-9
        );
    }
    let findings = Vec::from_iter(whole.iter().flat_map(|it| list(it, "findings")));
    let rows = objects(&folder.text("review games.json --rows findings --format json --threads 1"));
    assert!(
        rows.len() == findings.len() && rows.len() > 5,
        "{}",
        rows.len()
    );
    assert!(
        rows.iter()
            .zip(findings)
            .all(|(row, it)| row["advice"] == it["advice"] && row["cost"] == it["cost"])
    );
}

#[test]
fn each_habit_sums_the_findings_that_it_lists() {
    let folder = played();
    let games = objects(&folder.text("review games.json --format json"));
    let (summary, findings) = (
        folder.json("review games.json --summary"),
        games.iter().flat_map(|it| list(it, "findings")),
    );
    let wins = games.iter().filter(|it| it["score"] == it["max"]).count();
    assert!(summary["wins"] == wins && (1..games.len()).contains(&wins));
    let efficiency = sum(&games, "cards_gotten") as f64 / sum(&games, "clues_spent") as f64;
    assert!((summary["efficiency"].as_f64().unwrap() - efficiency).abs() < 1e-12);
    assert_eq!(
        sum(list(&summary, "habits"), "first_losses") as usize,
        games.len() - wins
    );
    for habit in list(&summary, "habits") {
        let of_kind = findings.clone().filter(|it| it["kind"] == habit["kind"]);
        assert_eq!(habit["points"], sum(of_kind.clone(), "points"));
        assert_eq!(list(habit, "findings").len(), of_kind.count());
    }
    for player in list(&summary, "players") {
        for (key, verdict) in [("errors", "error"), ("risks", "risk"), ("team", "team")] {
            let theirs =
                |it: &&Value| it["verdict"] == verdict && it["cause_player"] == player["player"];
            assert_eq!(
                player[key]["count"],
                findings.clone().filter(theirs).count()
            );
        }
    }
}

#[test]
fn giving_up_a_lost_game_is_no_habit() {
    let folder = Folder::new();
    let actions = |more: &[Value]| {
        let start = [
            json!({"type": 3, "target": 1, "value": 1}),
            json!({"type": 1, "target": 5}),
        ];
        json!({"players": ["A", "B"], "deck": deck(), "actions": ([&start, more].concat())})
            .to_string()
    };
    let bombs = [0, 6, 1].map(|card| json!({"type": 0, "target": card}));
    folder.write(
        "games.json",
        [
            actions(&bombs),
            actions(&[json!({"type": 4, "target": 0, "value": 4})]),
        ]
        .join("\n"),
    );
    let summary = folder.json("review games.json --summary");
    let kinds = Vec::from_iter(list(&summary, "habits").iter().map(|it| &it["kind"]));
    assert_eq!(kinds, ["wrong-discard"]);
    assert_eq!(summary["given_up"]["count"], 4);
    let blamed = list(&summary, "players")
        .iter()
        .flat_map(|it| [&it["errors"], &it["risks"]]);
    assert_eq!(sum(blamed, "count"), 2);
}

#[test]
fn a_strikeouts_points_are_shared_among_its_strikes() {
    let folder = Folder::new();
    let bombs = [0, 6, 1].map(|card| json!({"type": 0, "target": card}));
    folder.write(
        "game.json",
        json!({"players": ["A", "B"], "deck": deck(), "actions": bombs}).to_string(),
    );
    let summary = folder.json("review game.json --summary");
    let findings = list(&list(&summary, "habits")[0], "findings");
    assert_eq!(
        Vec::from_iter(findings.iter().map(|it| &it["points"])),
        [8, 8, 9]
    );
    assert!(!folder.text("review game.json --summary").contains("inf"));
}

/// The first player holds 3s and 4s, and the second r5 on the chop.
fn deck() -> Vec<Value> {
    let top = [
        (1, 3),
        (1, 4),
        (2, 3),
        (2, 4),
        (3, 3),
        (0, 5),
        (3, 4),
        (4, 3),
        (4, 4),
        (4, 1),
    ];
    let mut rest = Vec::from_iter(
        (0..5).flat_map(|suit| [1, 1, 1, 2, 2, 3, 3, 4, 4, 5].map(|rank| (suit, rank))),
    );
    top.iter()
        .for_each(|card| _ = rest.remove(rest.iter().position(|it| it == card).unwrap()));
    Vec::from_iter(
        top.into_iter()
            .chain(rest)
            .map(|(suit, rank)| json!({"suitIndex": suit, "rank": rank})),
    )
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_get_the_verdicts_that_a_player_would_give() {
    let reviews = objects(
        &Folder::new()
            .ends(2, &format!("review {GAMES} --format json"))
            .0,
    );
    let finding = |name: &str, turn: u64| {
        let review = reviews.iter().find(|it| {
            it["file"]
                .as_str()
                .unwrap()
                .ends_with(&format!("{name}.json"))
        });
        list(review.unwrap(), "findings")
            .iter()
            .find(|it| it["turn"] == turn)
            .unwrap()
    };
    for (name, turn) in [("3p-no-variant-p3v0s5", 24), ("5p-no-variant-p5v0s5", 19)] {
        assert!(
            finding(name, turn)["verdict"] == "team"
                && finding(name, turn)["cause_turn"] == turn - 1
        );
    }
    assert_ne!(finding("4p-no-variant-p4v0s3", 53)["verdict"], "error");
    assert!((16..=18).all(|turn| finding("4p-no-variant-2065891", turn)["strike"] == true));

    for review in &reviews {
        let game: Game = std::fs::read_to_string(review["file"].as_str().unwrap())
            .unwrap()
            .parse()
            .unwrap();
        let mut position = game.start();
        let outcomes = (1..)
            .zip(game.moves())
            .map(|(turn, &it)| (turn, position.apply(it).unwrap().outcome));
        let strikes = outcomes
            .filter(|it| matches!(it.1, Outcome::Misplayed(_)))
            .map(|it| it.0);
        let listed = list(review, "findings")
            .iter()
            .filter(|it| it["strike"] == true);
        assert!(
            listed.map(|it| it["turn"].as_u64().unwrap()).eq(strikes),
            "{}",
            review["file"]
        );
    }
    let findings = reviews.iter().flat_map(|it| list(it, "findings"));
    let unclear = findings
        .clone()
        .filter(|it| it["verdict"] == "unclear")
        .count();
    assert!(
        reviews.len() == 70 && 5 * unclear < findings.count(),
        "{unclear}"
    );
}
