//! The `endings` command.

use serde_json::{Value, json};

use crate::command::Folder;

/// With the deck seen, Alice could tell whether to keep her p4.
const POSITION: &str =
    "'stacks: r5 y5 g5 b4 p2; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: p3 r2 p4; tokens: 1'";
const PUZZLE: &str = "'stacks: 5 5 5 3 4; hands: xx xx xx xx p5/5 | b4 x x x b5/b5; tokens: 1; deck: xx; unseen: y1 y1 g1 g1 p1'";

fn assert_says(text: &str, phrases: &[&str]) {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} in {text}");
    }
}

fn row<'t>(turn: &'t Value, words: &str) -> &'t Value {
    let mut moves = turn["moves"].as_array().unwrap().iter();
    moves.find(|it| it["move"] == words).unwrap()
}

/// A perfect game, but for a discard in place of the last play.
fn game_with_a_last_error(folder: &Folder) {
    let solved = folder.json("solve p2v0s1 --line");
    let link = solved["link"].as_str().unwrap();
    let mut game: Value =
        serde_json::from_str(&folder.text(&format!("export '{link}' --as json"))).unwrap();
    let actions = game["actions"].as_array_mut().unwrap();
    let last = actions.iter_mut().rfind(|it| it["type"] == "play").unwrap();
    last["type"] = json!("discard");
    folder.write("game.json", game.to_string());
}

#[test]
fn the_chance_leads_and_the_shares_stay_as_its_bound() {
    let folder = Folder::new();
    let turn = folder.json(&format!("endings {POSITION}"));
    let moves = turn["moves"].as_array().unwrap();
    assert_eq!(
        (&turn["chance_target"], &turn["view"], moves.len()),
        (&json!(25), &json!("table"), 11)
    );
    assert_eq!(
        turn["chance_interval"],
        json!([moves[0]["chance"], moves[0]["chance"]])
    );
    assert!(
        moves
            .iter()
            .is_sorted_by_key(|it| std::cmp::Reverse(it["chance"].as_f64()))
    );
    assert!(
        moves
            .iter()
            .all(|it| it["chance"].as_f64() <= it["share"].as_f64())
    );
    for (words, action, card) in [
        ("play b5", "play", json!("b5")),
        ("misplay p4", "misplay", json!("p4")),
        ("give any clue", "clue", json!(null)),
    ] {
        assert_eq!(
            (&row(&turn, words)["action"], &row(&turn, words)["card"]),
            (&json!(action), &card)
        );
    }
    let text = folder.text(&format!("endings {POSITION}"));
    assert_says(
        &text,
        &[
            "the chance of 25 is then 66.67% (2/3)",
            "discard trash (r1 y1)",
            "upper bounds",
        ],
    );
    assert!(
        !text.contains("misplay") && !text.contains("in slot"),
        "{text}"
    );
    let csv = folder.text(&format!("endings {POSITION} --format csv"));
    let header = "file,line,turn,player,max,target,undrawn,orders,exact,seed,assumes,rules,move,made,reachable,unresolved,share,share_interval,mean_best,mean_best_interval,real_best,real_upper,action,card,slot,chance,";
    assert!(
        csv.starts_with(header) && csv.lines().count() == 12,
        "{csv}"
    );
}

#[test]
fn a_misplay_is_shown_where_it_is_the_best_move() {
    // No clue touches Bob's cards, and at 8 tokens Alice may not discard.
    let position = "'variant: Null (3 Suits); options: hand size 2; stacks: 5 5 3; hands: r1 r2 | null1 null4; deck: null5'";
    let text = Folder::new().text(&format!("endings {position}"));
    assert_says(
        &text,
        &["does best to misplay trash (r1 r2): the chance of 15 is then 100%"],
    );
}

#[test]
fn the_default_target_is_the_highest_score_with_a_chance() {
    let folder = Folder::new();
    let position = "'stacks: r5 y5 g5 b4 p2; hands: b5 p4 p3 x x | p5 x x x x; deck: x'";
    let turn = folder.json(&format!("endings {position}"));
    assert_eq!(
        [&turn["target"], &turn["chance_target"], &turn["chance"]],
        [&json!(25), &json!(23), &json!(1.0)]
    );
    assert_says(
        &folder.text(&format!("endings {position}")),
        &["No score above 23 has any chance."],
    );
    let turn = folder.json(&format!("endings {position} --target 25"));
    assert_eq!(
        [&turn["chance_target"], &turn["chance"]],
        [&json!(25), &json!(0.0)]
    );
}

#[test]
fn a_spent_budget_and_an_early_turn_give_ranges() {
    let folder = Folder::new();
    let hurried = format!("endings {POSITION} --budget 3");
    let turn = folder.json(&hurried);
    let [low, high] = [0, 1].map(|end| turn["chance_interval"][end].as_f64().unwrap());
    assert!(low < 2.0 / 3.0 && 2.0 / 3.0 <= high && turn["chance"] == low);
    assert!(turn["chance_fraction"].is_null());
    assert_says(&folder.text(&hurried), &["no advice", "a larger --budget"]);
    let early = "endings p2v0s1 --samples 2";
    assert_eq!(folder.json(early)["chance_interval"], json!([0.0, 1.0]));
    assert_says(&folder.text(early), &["too early for the chance"]);
}

#[test]
fn a_plan_wins_as_often_as_the_chance_says() {
    let folder = Folder::new();
    let turn = folder.json(&format!("endings {POSITION} --plan"));
    let plan = turn["plan"].as_array().unwrap();
    let draws = |it: &Value| it["after"].as_array().unwrap().clone();
    let is_last = |it: &&Value| {
        !plan
            .iter()
            .any(|other| other != *it && draws(other).starts_with(&draws(it)))
    };
    let mut won = 0.0;
    for branch in plan.iter().filter(is_last).filter(|it| it["chance"] != 0.0) {
        let way = plan
            .iter()
            .filter(|it| draws(branch).starts_with(&draws(it)));
        let moves = way.flat_map(|it| it["moves"].as_array().unwrap());
        assert_eq!(
            moves
                .filter(|it| it.as_str().unwrap().contains(" plays "))
                .count(),
            4,
            "{branch}"
        );
        won += branch["share"].as_f64().unwrap();
    }
    assert!((won - turn["chance"].as_f64().unwrap()).abs() < 1e-12 && won > 0.5);
    assert_says(
        &folder.text(&format!("endings {POSITION} --plan --branches 1")),
        &["The plan goes on"],
    );
}

#[test]
fn the_seats_view_names_the_clue_and_its_model() {
    let folder = Folder::new();
    let turn = folder.json(&format!("endings {PUZZLE} --view seat"));
    let clue = row(&turn, "clue 4 to Bob");
    assert_eq!(
        [&clue["to"], &clue["clue"], &clue["slot"]],
        [&json!(1), &json!("4"), &json!(null)]
    );
    assert!(clue["chance"].as_f64() > row(&turn, "clue 5 to Bob")["chance"].as_f64());
    assert_eq!(
        [
            &row(&turn, "play slot 4")["slot"],
            &row(&turn, "play slot 4")["card"]
        ],
        [&json!(4), &json!("p5")]
    );
    let text = folder.text(&format!("endings {PUZZLE} --view seat"));
    assert_says(
        &text,
        &[
            "xx xx xx xx xx/5",
            "a model and not a bound",
            "discard the 2nd newest, 3rd newest, 4th newest or oldest card (trash)",
        ],
    );
}

#[test]
fn a_story_charges_the_move_that_gave_the_game_away() {
    let folder = Folder::new();
    game_with_a_last_error(&folder);
    let story = folder.json("endings game.json --story --budget 20k");
    let (turns, figure) = (story["turns"].as_array().unwrap(), |key: &str| {
        story[key].as_f64().unwrap()
    });
    let last = &turns[turns.len() - 1];
    assert_eq!(
        [&last["chance"], &last["error"], &story["end"]],
        [1.0, 1.0, 0.0]
    );
    assert!(last["better"].as_str().unwrap().contains(" plays ") && turns.len() > 5);
    assert!((figure("start") - figure("total_error") + figure("total_luck")).abs() < 1e-12);
    let text = folder.text("endings game.json --story --budget 20k --html story.html");
    assert_says(
        &text,
        &[
            "The team scored 24.",
            "The largest error, of 100 percentage points",
        ],
    );
    assert!(folder.read("story.html").contains("<svg"));
}

#[test]
fn a_strikeout_that_scores_zero_keeps_no_target() {
    let position =
        "'stacks: 5 5 5 5 3; hands: r1 x x x x | p5 x x x x; tokens: 1; strikes: 2; deck: x'";
    let turn = Folder::new().json(&format!("endings {position}"));
    assert_eq!(
        [&turn["chance_target"], &turn["chance"]],
        [&json!(23), &json!(1.0)]
    );
    let misplays = turn["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["action"] == "misplay");
    assert_eq!(Vec::from_iter(misplays.map(|it| &it["chance"])), [0.0; 5]);
}

#[test]
fn a_story_does_not_lower_its_target_to_get_past_the_budget() {
    let folder = Folder::new();
    let misplay = |order| json!({"type": 0, "target": order});
    folder.write(
        "out.json",
        json!({"seed": "p2v0s1", "actions": [misplay(0), misplay(5), misplay(1)]}).to_string(),
    );
    assert_eq!(folder.json("review out.json")["ending"], "strikeout");
    folder.refuses(
        "endings out.json --story",
        "the record ends with 37 cards undrawn",
    );
}

#[test]
fn a_guess_passes_the_last_turn_of_a_seat_that_has_no_other_move() {
    let position = "'variant: Null (5 Suits); options: hand size 1; stacks: 5 5 5 4 4; hands: b5/b5 | r1; deck: null5'";
    let turn = Folder::new().json(&format!("endings {position} --view seat --target 25"));
    assert_eq!(row(&turn, "play slot 0")["chance"], 1.0);
}

#[test]
fn what_a_view_cannot_answer_is_refused_by_name() {
    let folder = Folder::new();
    for (arguments, cause) in [
        (PUZZLE.to_owned(), "give --view seat"),
        (
            format!("{POSITION} --story"),
            "a story takes a recorded game",
        ),
        (
            format!("{POSITION} --view seat --plan"),
            "leave out --view seat",
        ),
        (
            format!("{POSITION} --plan --format csv"),
            "no room for --plan",
        ),
        (
            "p2v0s1 --view seat".into(),
            "at most 8 undrawn cards, and turn 1 has 40",
        ),
        (
            format!("{POSITION} --view seat --variant 'Throw It in a Hole (5 Suits)'"),
            "hides what is played",
        ),
    ] {
        folder.refuses(&format!("endings {arguments}"), cause);
    }
}
