//! What is written for hanab.live keeps to what its importer takes.

use hanahat::formats::live::{Ending, Game};
use serde_json::{Value, json};

use crate::command::Folder;
use crate::folder;

fn export(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.text(&format!("export {arguments}"))).unwrap()
}

#[test]
fn names_fit_and_every_stop_but_a_vote_has_a_player() {
    let folder = folder();
    let game = export(&folder, "names-idle.json");
    assert_eq!(
        game["playerNames"],
        json!(["my-search-bot-v", "bot_seat_2", "Cathy"])
    );
    let idle = json!({"type": "gameOver", "endCondition": "idleTimeout", "playerIndex": 1});
    assert_eq!(game["actions"][1], idle);

    let names = ["ééééééééé", "ééééééééé!", "@"];
    let vote = json!({"players": names, "seed": "p3v0s1", "actions": [{"type": 5, "target": 2}]});
    folder.write("vote.json", vote.to_string());
    let game = export(&folder, "vote.json");
    assert_eq!(game["playerNames"], json!(["ééééééé", "éééééé-2", "Cathy"]));
    assert_eq!(
        game["actions"][0],
        json!({"type": "gameOver", "endCondition": "terminatedByVote"})
    );
}

#[test]
fn a_legacy_seed_is_left_out() {
    let folder = folder();
    let (legacy, mut plain) = (
        export(&folder, "legacy-1-p2v0s1"),
        export(&folder, "p2v0s1"),
    );
    assert_eq!(
        plain.as_object_mut().unwrap().remove("seed").unwrap(),
        "p2v0s1"
    );
    assert_eq!(legacy, plain);
    assert!(
        folder
            .text("export legacy-1-p2v0s1 --as link")
            .ends_with(",0,\n")
    );
}

#[test]
fn a_game_stops_where_the_site_ends_it() {
    let folder = folder();
    let whole: Game = folder.read("past-site-end.json").parse().unwrap();
    for flags in [
        "--style numbered",
        "--style named",
        "--as link",
        "--best",
        "--best --turn 50",
    ] {
        let text = folder.text(&format!("export past-site-end.json {flags}"));
        let game: Game = text.parse().unwrap();
        let before = game.continued(game.moves().len(), &[]).unwrap();
        assert_eq!(before.ending(), Ending::Unfinished, "{flags}");
        assert_ne!(game.ending(), Ending::Unfinished, "{flags}");
        if !flags.contains("best") {
            assert!(game.moves().len() < whole.moves().len());
            assert_eq!(game.recorded_score(), whole.recorded_score());
        }
    }
}

#[test]
fn a_link_has_four_parts_unless_an_option_matters() {
    let folder = folder();
    let parts = |arguments: &str| {
        folder
            .text(&format!("export {arguments} --as link"))
            .split(',')
            .count()
    };
    let idle = r#"{"options": {"deckPlays": true, "emptyClues": true},"#;
    folder.write(
        "idle.json",
        folder.read("closing-action.json").replacen('{', idle, 1),
    );
    assert_eq!([parts("p3v0s1"), parts("idle.json")], [4, 4]);
    // Without its option, the first would score less and the second be illegal.
    assert_eq!(parts("position-deckplays.json --turn 1"), 5);
    assert_eq!(parts("--play mod20 --game 1"), 5);
}
