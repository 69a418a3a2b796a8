//! What the pages show, and the words of a report. `tests/browser` has what needs a browser.

use hanahat::{report, task};
use serde_json::json;

use crate::folder;

/// The text with each run of white space as one space.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let text = words(text);
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in {text}");
    }
}

/// A game of this seed that a player stops after two plays.
fn game(players: [&str; 3], seed: &str) -> String {
    let plays = [0, 5].map(|target| json!({"type": 0, "target": target}));
    let actions = [&plays[..], &[json!({"type": 4, "target": 0, "value": 4})]].concat();
    json!({"players": players, "seed": seed, "actions": actions}).to_string()
}

#[test]
fn half_a_token_is_shown_and_written() {
    let folder = folder();
    assert_says(&folder.text("review starved.json"), &["(6.5 tokens,"]);
    let lost = &folder.json("review starved.json")["losses"][0];
    assert_eq!(
        (&lost["tokens"], &lost["tokens_exact"]),
        (&json!(6), &json!(6.5))
    );
    let csv = folder.text("review starved.json --ledger --format csv");
    let mut rows = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(&rows.headers().unwrap()[23], "tokens_exact");
    assert_eq!(&rows.records().next().unwrap().unwrap()[23], "6.5");
    let ending = folder.text("endings starved.json --turn 4 --samples 2");
    assert_says(&ending, &["Tokens 6.5"]);
}

#[test]
fn what_open_deals_leave_uncertain_is_a_range() {
    let (folder, command) = (
        folder(),
        "bound -p 6 --variant black --deals 500 --budget 10",
    );
    let figures = folder.json(command);
    let [least, most] =
        ["winnable", "winnable_upper"].map(|key| 100.0 * figures[key].as_f64().unwrap());
    assert!(least < most);
    let phrases = [
        &format!("at least {least:.2}% (up to {most:.2}%) of deals allow the maximum"),
        "the mean best score is at least",
        &*format!("Winnable deals {least:.2}% to {most:.2}%"),
    ];
    assert_says(&folder.text(command), &phrases);
    assert!(!folder.text("bound -p 3 --deals 20").contains("at least"));
}

#[test]
fn one_game_gives_no_infinite_interval() {
    let folder = folder();
    assert_says(&folder.text("losses aww -n 1 --luck"), &[" - "]);
    for command in [
        "losses aww --luck",
        "analyze mod30",
        "compare aww cheat",
        "bound",
        "simulate aww --rank-rules",
    ] {
        for format in ["text", "csv", "json"] {
            let printed = folder.text(&format!("{command} -n 1 --format {format} --html one.html"));
            let page = folder.read("one.html");
            for text in [&printed, page.split("</main>").next().unwrap()] {
                let mut words = text.split(|c: char| !c.is_alphabetic());
                assert!(
                    !words.any(|word| word == "inf" || word == "NaN"),
                    "{command}: {text}"
                );
            }
        }
    }
}

#[test]
fn a_page_has_the_sites_order_and_letters() {
    let text = std::fs::read_to_string(folder().path("starved.json")).unwrap();
    let review = task::review(task::ReviewRequest::new(&*text)).unwrap();
    assert!(report::html(&review).contains(r#""layout":"newestFirst""#));

    let position = "stacks: r5 y5 g5 b5 p5 m3; hands: m4 r1 r1 y1 y1 | m5 g1 g1 b1 b1; deck: r2";
    let mut request = task::EndingsRequest::new(position);
    request.rules.variant = Some("black".into());
    let turn = task::endings(request).unwrap();
    assert_says(&report::text(&turn), &["play m4"]);
    let page = report::html(&turn);
    assert!(page.contains("play k4") && !page.contains("play m4"));
    assert!(page.contains(r#""layout":"oldestFirst""#));
}

#[test]
fn a_folders_page_lists_refused_games() {
    let folder = folder();
    folder.write("broken.json", "{\"players\": 3}");
    let (_, error) = folder.ends(2, "review starved.json broken.json --html team.html");
    assert!(error.contains("broken.json"));
    assert_says(
        &folder.read("team.html"),
        &["1 game could not be reviewed", "broken.json"],
    );
}

#[test]
fn a_folders_page_has_a_title_links_and_distinct_examples() {
    let folder = folder();
    folder.write("a.json", game(["Ann", "Bo", "Cy"], "p3v0s1"));
    folder.write("copy.json", folder.read("a.json"));
    folder.write("b.json", game(["Ann", "Bo", "Di"], "p3v0s2"));
    folder.text("review a.json --html one.html");
    assert_says(
        &folder.read("one.html"),
        &["<h1>Ann, Bo and Cy: No Variant</h1>"],
    );

    folder.text("review a.json copy.json b.json --html team.html");
    let page = folder.read("team.html");
    assert_says(
        &page,
        &[
            "<h1>3 games of Ann, Bo, Cy and Di: No Variant</h1>",
            "href=\"#player-4\"",
        ],
    );
    let folded = |summary| {
        page.split(summary)
            .nth(1)
            .unwrap()
            .split("</details>")
            .next()
            .unwrap()
    };
    let games = folded("Games of Di");
    assert!(games.contains("href=\"#game-3\"") && !games.contains("#game-1"));
    let examples = folded("Examples: game stopped early");
    assert!(
        examples.contains("(a.json)")
            && examples.contains("(b.json)")
            && !examples.contains("copy.json")
    );
}

#[test]
fn terms_are_explained_and_a_strike_can_happen() {
    let folder = folder();
    let (text, _) = folder.ends(1, "verify mod20 --games 0");
    let phrases = [
        "LH1, LH2 The first player after the giver",
        "Sees What this player takes the other hands to add up to.",
        "spare A card with another copy",
        "Can happen",
        "strike yes",
    ];
    assert_says(&text, &phrases);
    let rules = folder.json("conventions mod20")["conventions"][0]["rules"].take();
    let play = rules
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "play");
    let about = play.unwrap()["about"].as_str().unwrap();
    assert_says(&folder.text("losses mod20 -n 50"), &[about]);
}

#[test]
fn an_analysis_opens_with_three_answers() {
    let text = folder().text("analyze mod30 -n 20 --no-html");
    let answers = text.split("\n\n").nth(2).unwrap().lines();
    let subjects = answers.filter_map(|line| line.split(' ').next().filter(|it| !it.is_empty()));
    assert_eq!(Vec::from_iter(subjects), ["Bound", "Decoding", "Loss"]);
}

#[test]
fn stops_and_empty_decks_are_in_a_players_words() {
    let folder = folder();
    folder.write("stop.json", game(["Ann", "Bo", "Cy"], "p3v0s1"));
    assert_says(
        &folder.text("review stop.json"),
        &["a player ended the game"],
    );
    assert_eq!(
        folder.json("review stop.json")["ending"],
        "terminatedByPlayer"
    );
    let ending = folder
        .text("endings 'stacks: r5 y5 g5 b4 p4; hands: b5 r1 r1 y1 y1 | p5 g1 g1 b1 b1; deck:'");
    assert_says(
        &ending,
        &["Orders only one, since the deck is empty", "Undrawn none"],
    );
}
