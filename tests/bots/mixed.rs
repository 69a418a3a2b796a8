//! Named bots, and cross-play.

use serde_json::{Value, json};

use crate::command::Folder;
use crate::{objects, results, served};

#[test]
fn a_bot_goes_by_its_name_and_hears_each_deal() {
    let folder = Folder::new();
    let bots = "--bot '[mine] tee heard | hanahat serve mod20' --bot '[theirs] hanahat serve mod20' --bot '[ -d . ] && hanahat serve mod20'";
    let found = folder.json(&format!(
        "losses -n 3 --empty-clues true --threads 1 {bots}"
    ));
    assert_eq!(
        found["convention"],
        "bot:mine ;; theirs ;; [ -d . ] && hanahat serve mod20"
    );
    assert_eq!(found["by_agent"][1]["agent"], "theirs");
    let command = found["command"]
        .as_str()
        .unwrap()
        .strip_prefix("hanahat ")
        .unwrap();
    assert_eq!(folder.json(&format!("{command} --threads 1")), found);

    let heard = objects(folder.read("heard").as_bytes());
    let starts = heard.iter().filter(|it| it["type"] == "start");
    assert_eq!(
        Value::from_iter(starts.map(|it| it["deal"].clone())),
        json!([0, 1, 2])
    );
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_cell_is_its_rotations_played_as_teams_of_served_bots() {
    let (rules, sides) = (
        "-p 3 --variant standard --strikeout-zeroes false --empty-clues true",
        ["mod20", "modbot"],
    );
    let matrix = results(&format!("crossplay mod20 modbot -n 12 {rules}"), &[]).remove(0);
    let cells = matrix["cells"].as_array().unwrap();
    assert_eq!(cells.len(), 4);
    for (cell, [agent, partner]) in cells.iter().zip([[0, 0], [0, 1], [1, 0], [1, 1]]) {
        assert_eq!(
            [&cell["agent"], &cell["partner"]],
            [sides[agent], sides[partner]]
        );
        let (mut score, mut lost) = (0.0, [0.0; 2]);
        for seat in 0..3 {
            let bots = [0, 1, 2].map(|it| served(sides[if it == seat { agent } else { partner }]));
            let rows = |kind| {
                let rows = results(
                    &format!("losses -n 12 {rules} --rows {kind}"),
                    &bots.each_ref().map(|it| &**it),
                );
                rows.into_iter()
                    .filter(|it| it["deal"].as_u64().unwrap() % 3 == seat)
            };
            score += rows("games").map(|it| number(&it["score"])).sum::<f64>();
            rows("losses")
                .for_each(|it| lost[usize::from(it["seat"] != seat)] += number(&it["points"]));
        }
        assert_eq!(number(&cell["mean"]), score / 12.0);
        let by = ["lost_by_agent", "lost_by_partner"].map(|key| cell[key].as_f64());
        assert_eq!(by, lost.map(|it| (agent != partner).then_some(it / 12.0)));
    }
}

#[test]
fn two_players_share_a_table_and_the_log_names_each_seat() {
    let folder = Folder::new();
    let run = "crossplay aww --bot '[<blink>] hanahat serve aww:without=stall' -p 2 -n 10";
    let run = run.replace("aww:without=stall", "aww-rainbow") + " --variant rainbow";
    let matrix = folder.json(&format!("{run} --log all.jsonl --html page.html"));
    let [_, ours, mirror, _] = &matrix["cells"].as_array().unwrap()[..] else {
        panic!("{matrix}");
    };
    assert_eq!(ours["mean"], mirror["mean"]);
    assert_eq!(ours["lost_by_agent"], mirror["lost_by_partner"]);
    assert_eq!(folder.json(&format!("{run} --threads 1")), matrix);
    let games = objects(folder.read("all.jsonl").as_bytes());
    assert!(games.iter().map(|it| it["id"].as_u64().unwrap()).eq(0..30));
    assert_eq!(games[23]["deal"], 3);
    assert_eq!(
        [&games[10]["agents"], &games[11]["agents"]],
        [&json!(["aww", "<blink>"]), &json!(["<blink>", "aww"])]
    );
    assert!(!folder.read("page.html").contains("<blink>"));
    let csv = folder.text(&format!("{run} --format csv"));
    assert!(csv.lines().count() == 5 && csv.contains("lost_by_agent_low"));

    folder.refuses("crossplay mod20", "2 to 32 sides");
    folder.refuses("crossplay mod20 mod20", "two sides go by the name mod20");
    folder.refuses("crossplay mod20 cheat", "cannot sit beside others");
}

/// A stranger's clue can decode to anything, such as a slot that the hand lacks.
#[test]
fn every_convention_moves_legally_beside_any_other() {
    for (players, sides) in [
        (3, "mod20 modbot aww sob milliner hgroup"),
        (4, "mod20 modbot mod30 aww sob milliner hgroup"),
        (
            5,
            "mod20 modbot mod30 aww cox-recommend cox-info milliner hgroup",
        ),
    ] {
        let rules = format!("-p {players} --variant standard --strikes 9 --budget 1");
        let matrix = results(&format!("crossplay {sides} -n 10 {rules}"), &[]).remove(0);
        assert_eq!(matrix["complete"], true);
    }
}
