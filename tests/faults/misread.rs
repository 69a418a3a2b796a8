//! Input is read as it was meant, or refused.

use serde_json::{Value, json};

use crate::folder;

const ENDING: &str = "hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1\ndeck: r2";

fn objects(text: &str) -> Vec<Value> {
    Vec::from_iter(text.lines().map(|it| serde_json::from_str(it).unwrap()))
}

#[test]
fn a_mistyped_field_is_no_title_and_the_error_names_the_nearest() {
    let folder = folder();
    let (out, err) = folder.ends(2, "solve typo-stack.txt");
    assert!(
        out.is_empty() && err.contains("the nearest is `stacks:`"),
        "{out}{err}"
    );
    for (line, nearest) in [
        ("tokns: 1", "tokens"),
        ("strikes 2", "strikes"),
        ("lives: 2", ""),
    ] {
        for text in [format!("{line}\n{ENDING}"), format!("{ENDING}\n{line}")] {
            folder.write("typed", text);
            let (out, err) = folder.ends(2, "solve typed");
            assert!(
                out.is_empty() && err.contains(&format!("nearest is `{nearest}")),
                "{out}{err}"
            );
        }
    }
}

#[test]
fn no_deal_is_dropped_as_a_title_and_a_title_is_noted() {
    let folder = folder();
    let rows = "bound -p 3 --rows --format json --deal-file";
    let glued = folder.text(&format!("{rows} dropped-deals.txt"));
    assert_eq!(objects(&glued).len(), 4);
    for title in [
        "My deals",
        "Deck 1",
        "Seed: 12345",
        "card1,card2,card3,card4,card5,card6,card7,card8",
    ] {
        folder.write(
            "titled",
            format!("{title}\n{}", folder.read("dropped-deals.txt")),
        );
        let (out, err) = folder.ends(0, &format!("{rows} titled"));
        assert!(
            out == glued && err.contains("titled, line 1: skipped"),
            "{err}"
        );
    }
    let variant = "-p 3 --variant 'Ambiguous (6 Suits)'";
    let spelled = folder.text(&format!("export --game 1 --as deal {variant}"));
    folder.write("spelled", spelled.repeat(4));
    assert_eq!(
        objects(&folder.text(&format!("solve spelled {variant} --format json"))).len(),
        4
    );
    folder.write(
        "coded",
        format!("mmphexkydblirwuapfnuqcfvaxchpfktvkdsi\n{spelled}"),
    );
    folder.refuses(&format!("solve coded {variant}"), "coded, line 1");
}

#[test]
fn a_letter_read_by_place_gets_a_warning_where_the_site_means_another_suit() {
    let folder = folder();
    let answer = folder.json("solve three-suits.txt");
    let warning = answer["remarks"][0].as_str().unwrap();
    assert!(warning.starts_with("g4 was read as blue4") && warning.ends_with("write green4"));
    assert_eq!(answer["best"], 13);
    assert!(
        folder
            .ends(0, "endings three-suits.txt")
            .1
            .contains(warning)
    );
    let typed = folder.read("three-suits.txt");
    folder.write("spelled", typed.replace("g4", "green4"));
    assert_eq!(folder.json("solve spelled")["best"], 14);
    // There is no fourth suit, so b can only be the site's letter.
    folder.write("site", typed.replace("r4", "b1"));
    assert_eq!(folder.json("solve site")["best"], 14);
}

#[test]
fn the_cards_of_rows_give_the_same_scores_in_a_reversed_suit() {
    let (folder, bound) = (
        folder(),
        "bound --variant 'Black Reversed (5 Suits)' -p 3 --rows --format json",
    );
    let rows = folder.text(&format!("{bound} -n 1000"));
    let cards = objects(&rows)
        .into_iter()
        .map(|it| format!("{}\n", it["cards"]));
    folder.write("deals", String::from_iter(cards));
    assert_eq!(folder.text(&format!("{bound} --deal-file deals")), rows);
}

#[test]
fn a_position_carries_its_variant_and_options() {
    let folder = folder();
    folder.write(
        "typed",
        folder.text("export position-deckplays.json --turn 1 --as position"),
    );
    for flags in ["", "--variant 'Black Reversed (5 Suits)'"] {
        assert_eq!(folder.json(&format!("solve typed {flags}"))["best"], 25);
    }
}

#[test]
fn a_link_opens_at_its_turn_wherever_the_flag_would() {
    let folder = folder();
    for command in [
        "endings --samples 20 --max-orders 20 --format json",
        "solve --format json",
        "export --as position",
        "decode modbot --position",
    ] {
        let at = |flag| folder.text(&format!("{command} link-with-turn.txt {flag}"));
        assert!(
            at("") == at("--turn 30") && at("") != at("--turn 1"),
            "{command}"
        );
    }
    assert_eq!(folder.json("solve link-with-turn.txt")["turn"], 30);
}

#[test]
fn a_game_is_written_with_its_own_variant_id() {
    let written: Value = serde_json::from_str(&folder().text("export wrong-id.json")).unwrap();
    assert_eq!(written["options"]["variantId"], 327);
}

#[test]
fn a_review_hides_what_the_variant_hides() {
    let folder = folder();
    let knew = |variant: &str, actions: Value| {
        let game = json!({"seed": "p3v0s1", "options": {"variant": variant}, "actions": actions});
        folder.write("game.json", game.to_string());
        let knew = &folder.json("review game.json")["losses"][0]["knew"];
        Vec::from_iter(knew.as_str().unwrap().split([' ', '/']).map(String::from))
    };
    let actions =
        serde_json::from_str::<Value>(&folder.read("duck.json")).unwrap()["actions"].take();
    // Bob is told of his p5, and sees r5.
    assert!(
        knew("No Variant", actions.clone())
            .iter()
            .all(|it| it.ends_with('5'))
    );
    for variant in ["Duck (5 Suits)", "Cow & Pig (5 Suits)"] {
        let knew = knew(variant, actions.clone());
        assert!(
            knew.contains(&"p5".into()) && knew.contains(&"y1".into()),
            "{knew:?}"
        );
    }

    // Alice has played r1 to r4 face down, and cannot know that her r5 will follow.
    let game = folder.read("not-forced.json");
    let hole = game.replacen(
        '{',
        r#"{"options": {"variant": "Throw It in a Hole (5 Suits)"},"#,
        1,
    );
    folder.write("hole.json", hole);
    assert_eq!(
        folder.json("review hole.json")["losses"][0]["reason"],
        "forced-discard"
    );
}

#[test]
fn nothing_plays_or_is_proved_on_a_variant_whose_rules_it_would_break() {
    let folder = folder();
    for name in [
        "Duck",
        "Cow & Pig",
        "Throw It in a Hole",
        "Orange",
        "Alternating Clues",
    ] {
        let variant = format!("--variant '{name} (5 Suits)' -p 3");
        for command in [
            "simulate modbot -n 1",
            "losses mod20 -n 1",
            "simulate --bot 'hanahat serve modbot' -n 1",
            "verify mod20 --opening",
            "verify milliner",
            "decode mod20 'r1 r2 r3 r4 r5 | y1 y2 y3 y4 y5'",
            "export --game 1 --play modbot",
        ] {
            folder.refuses(
                &format!("{command} {variant}"),
                &format!("{name} (5 Suits) "),
            );
        }
        assert_eq!(
            folder.json(&format!("bound -n 20 {variant}"))["unresolved"],
            0
        );
    }
}

#[test]
fn a_discard_is_forced_only_if_no_play_was_known() {
    let folder = folder();
    let lost = &folder.json("review not-forced.json")["losses"][0];
    assert_eq!([&lost["reason"], &lost["knew"]], ["last-copy", "r5"]);
    // With no clue to her r5, Alice knows of no play.
    let untold = (folder.read("not-forced.json"))
        .replace(
            r#""type":2,"target":0,"value":0"#,
            r#""type":3,"target":0,"value":4"#,
        )
        .replace(
            r#""type":3,"target":0,"value":5"#,
            r#""type":3,"target":0,"value":1"#,
        );
    folder.write("untold.json", untold);
    assert_eq!(
        folder.json("review untold.json")["losses"][0]["reason"],
        "forced-discard"
    );
}

#[test]
fn a_position_that_has_struck_out_is_said_to_be_over() {
    let folder = folder();
    for stacks in ["5 5 5 4 3", "5 5 4 4 3"] {
        folder.write("over", format!("stacks: {stacks}\nstrikes: 3\n{ENDING}"));
        let text = folder.text("solve over");
        assert!(
            text.contains("scores 0 of 25: the game is over with") && !text.contains("best"),
            "{text}"
        );
        assert_eq!(folder.json("solve over")["final_score"], 0);
    }
    assert_eq!(
        folder.json("solve over --strikeout-zeroes false")["final_score"],
        21
    );
}

#[test]
fn a_code_whose_sums_share_a_clue_gets_a_warning() {
    let folder = folder();
    let (_, err) = folder.ends(0, "simulate shared-clue.toml -n 10");
    assert!(err.contains("the sums 0 and 2 share a clue"), "{err}");
    assert_eq!(folder.ends(0, "simulate duplicates.toml -n 10").1, "");
}

#[test]
fn a_comment_changes_nothing_of_its_line() {
    let folder = folder();
    let deals = folder.text("export --game 1 -p 3 --as deal").repeat(3);
    let position = format!("stacks: 5 5 5 4 2; {}\n", ENDING.replace('\n', "; "));
    let link = folder.read("link-with-turn.txt");
    for text in [deals + "p3v0s1\np3v0s2\n", position.repeat(2)] {
        let players = if text.contains("hands") { 2 } else { 3 };
        let answers = |text: &str| {
            folder.write("in", text);
            folder.text(&format!("solve in -p {players}"))
        };
        for comment in [
            "best: 25",
            "seed=7",
            "from https://hanab.live/seed/p2v0s1",
            link.trim(),
        ] {
            assert_eq!(
                answers(&text.replace('\n', &format!(" # {comment}\n"))),
                answers(&text)
            );
        }
    }
    folder.write("in", format!("{}; from: {link}", position.trim()));
    folder.refuses("solve in", "is no field");
    assert_eq!(
        folder.json(&format!("solve 'see {}, it is hard'", link.trim()))["turn"],
        30
    );
}

#[test]
fn a_field_below_a_whole_position_belongs_to_it() {
    let folder = folder();
    folder.write(
        "in",
        format!("{}\nstacks: 5 5 5 4 3\n", ENDING.replace('\n', "; ")),
    );
    assert_eq!(folder.json("solve in")["best"], 25);
}

#[test]
fn every_command_scores_a_failed_speedrun_as_zero() {
    let folder = folder();
    let seeds =
        (0..60).map(|it| json!({"seed": format!("p2v2s{it}"), "options": {"speedrun": true}}));
    let games = Vec::from_iter(seeds.map(|it| it.to_string()));
    folder.write("games", games.join("\n"));
    let answers = objects(&folder.text("solve games --budget 10k --format json"));
    let doomed = &games[answers.iter().position(|it| it["upper"] == 0).unwrap()];
    let mut game: Value = serde_json::from_str(&folder.text(&format!(
        "export '{}' --best --style numbered",
        doomed.replace("true", "false")
    )))
    .unwrap();
    game["options"]["speedrun"] = true.into();
    game["actions"].as_array_mut().unwrap().truncate(4);
    folder.write("game", game.to_string());
    let review = folder.json("review game --html page.html");
    assert!(
        review["score"] != 0 && review["best"] == 0 && review["upper"] == 0,
        "{review}"
    );

    for options in ["speedrun", "speedrun, strikeout keeps score"] {
        folder.write(
            "typed",
            format!("stacks: 5 5 5 4 3\ntokens: 2\noptions: {options}\n{ENDING}"),
        );
        let moves = folder.json("endings typed")["moves"].take();
        let lost = moves
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["move"] == "discard b5");
        assert_eq!(lost.unwrap()["real_best"], 0);
    }
}

#[test]
fn what_a_command_leaves_out_of_reach_or_out_of_a_game_is_said() {
    let folder = folder();
    folder.write(
        "typed",
        format!("stacks: 5 5 5 4 3\n{}", ENDING.replace("p5", "r1")),
    );
    let text = folder.text("endings typed --html page.html");
    assert!(
        text.contains("Every p5 is discarded, which leaves 24 of 25."),
        "{text}"
    );
    folder.ends(2, "endings typed typo-stack.txt --html page.html");
    let page = folder.read("page.html");
    assert!(page.contains("<title>Alice and Bob") && page.contains("is no field"));
    folder.write(
        "link",
        folder.read("link-with-turn.txt").replace("#30", "#turn-30"),
    );
    assert!(
        folder
            .ends(0, "export link")
            .1
            .contains("#30, so its moves")
    );
}
