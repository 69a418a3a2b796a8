//! Illegal moves and time-outs that are retried or forfeit the game.

use serde_json::{Value, json};

use crate::command::Folder;
use crate::{hanahat, objects, results, served};

const TABLE: &str = "-p 3 --empty-clues true --threads 1";

/// mod20, but what `instead` does takes the place of each turn that matches `pattern`.
fn flawed(pattern: &str, instead: &str) -> String {
    let pass = r#"printf '%s\n' "$l""#;
    format!(
        r#"exec 3>&1; while read -r l; do case $l in *'"start"'*) deal=${{l##*:}}; {pass};; *'"refused"'*) printf '%s\n' "${{kept:-$l}}";; *) case $deal$l in {pattern}) kept=$l; {instead};; *) {pass};; esac;; esac; done | {}"#,
        served("mod20")
    )
}

fn scores(flags: &str, bot: &str) -> Value {
    results(&format!("simulate {TABLE} -n 6{flags}"), &[bot]).remove(0)
}

#[test]
fn a_retry_after_an_illegal_move_gives_the_same_games() {
    let bot = flawed(r#"*'"turn":7,'*"#, r#"echo '{"type":"play","slot":9}' >&3"#);
    let patient = scores(" --bot-retries 1", &bot);
    assert_eq!(
        patient["histogram"],
        scores("", &served("mod20"))["histogram"]
    );
    assert_eq!(
        patient["fouls"],
        json!({"illegal": 6, "timeouts": 0, "crashes": 0, "forfeits": 0})
    );
    assert!(
        patient["command"]
            .as_str()
            .unwrap()
            .ends_with("--bot-retries 1")
    );
}

#[test]
fn a_bot_that_is_late_starts_again_and_catches_up() {
    let folder = Folder::new();
    let mark = folder.path("slept").display().to_string();
    let once = format!(
        r#"if [ -e '{mark}' ]; then printf '%s\n' "$l"; else touch '{mark}'; sleep 60; fi"#
    );
    let patient = scores(
        " --bot-retries 1 --bot-timeout 3",
        &flawed(r#"2}*'"turn":20,'*"#, &once),
    );
    assert_eq!(
        patient["histogram"],
        scores("", &served("mod20"))["histogram"]
    );
    assert_eq!(
        patient["fouls"],
        json!({"illegal": 0, "timeouts": 1, "crashes": 0, "forfeits": 0})
    );
}

#[test]
fn spent_retries_end_the_run_unless_the_game_is_forfeited() {
    let bot = r#"while read -r l; do case $l in *'"turn":'*) echo nonsense;; esac; done"#;
    let output = hanahat("simulate -p 2 -n 4 --bot-retries 2", &[bot]);
    assert_eq!(output.status.code(), Some(2));
    let lost = results("simulate -p 2 -n 4 --bot-retries 2 --bot-forfeit", &[bot]).remove(0);
    assert_eq!(
        lost["fouls"],
        json!({"illegal": 12, "timeouts": 0, "crashes": 0, "forfeits": 4})
    );
    // A command that does not run is a mistake, not a foul.
    let output = hanahat("simulate -p 2 -n 4 --bot-forfeit", &["./no-such-program"]);
    assert_eq!(
        (output.status.code(), objects(&output.stdout).len()),
        (Some(2), 0)
    );
}

#[test]
fn a_forfeit_is_in_the_ledger_the_log_and_the_stored_run() {
    let folder = Folder::new();
    folder.write("bot.sh", flawed(r#"[14]}*'"turn":31,'*"#, "echo oops >&3"));
    for (zeroes, is_zero) in [("true", true), ("false", false)] {
        let run = format!(
            "losses {TABLE} -n 16 --strikeout-zeroes {zeroes} --bot-forfeit --bot '[mine] sh bot.sh'"
        );
        let whole = folder.json(&format!("{run} --causes --html page.html"));
        assert_eq!(whole["fouls"]["forfeits"], 2);
        assert_eq!(whole["histogram"]["0"] == 2, is_zero);
        let reasons = whole["reasons"].as_array().unwrap();
        let points: f64 = reasons
            .iter()
            .map(|it| it["points"].as_f64().unwrap())
            .sum();
        let sum = points + whole["mean"].as_f64().unwrap() + whole["unavoidable"].as_f64().unwrap();
        assert!((sum - 25.0).abs() < 1e-9);
        assert_eq!(reasons[0]["reason"], "stopped");
        assert_eq!(reasons[0]["by_rule"][0]["rule"], "forfeit");
        let text = folder.text(&format!("{run} --causes --luck"));
        assert!(
            text.contains("The largest is \"game stopped early\"") && !text.contains("budget"),
            "{text}"
        );
        assert!(folder.read("page.html").contains("the mover forfeits"));
        assert!(
            folder
                .text(&format!("{run} --show stopped"))
                .contains("Deal 4, turn 31")
        );

        for shard in 1..=2 {
            folder.text(&format!(
                "{run} --causes --shard {shard}/2 --save {zeroes}{shard}.run"
            ));
        }
        assert_eq!(folder.json(&format!("merge {zeroes}?.run")), whole);

        folder.text(&format!("{run} --log games.jsonl"));
        let reviews = folder.text("review games.jsonl --format json --ledger");
        let game = &objects(reviews.as_bytes())[4];
        assert_eq!((&game["id"], &game["turns"]), (&json!(4), &json!(30)));
        assert_eq!(game["remarks"], json!(["mine #0 forfeited the game"]));
        assert_eq!(
            game["losses"].as_array().unwrap().last().unwrap()["rule"],
            "forfeit"
        );
    }
}

#[test]
fn a_crash_and_an_answer_of_several_lines_are_fouls_too() {
    let folder = Folder::new();
    let expected = scores("", &served("mod20"));
    for (kind, fault) in [
        ("crashes", "exit"),
        ("illegal", r"printf '```json\n{}\n```\n' >&3"),
    ] {
        let mark = folder.path(kind).display().to_string();
        let once = format!(
            r#"if [ -e '{mark}' ]; then printf '%s\n' "$l"; else touch '{mark}'; {fault}; fi"#
        );
        let patient = scores(" --bot-retries 1", &flawed(r#"2}*'"turn":20,'*"#, &once));
        assert_eq!(
            (&patient["histogram"], &patient["fouls"][kind]),
            (&expected["histogram"], &json!(1))
        );
    }
}

#[test]
fn the_log_has_each_game_that_ended_though_an_earlier_one_failed() {
    let folder = Folder::new();
    // Deal 2 ends the run, but only once the other thread has logged deal 12.
    let stall = r#"until grep -qs '"id":12,' games.jsonl.unfinished-*; do sleep 0.05; done; exit"#;
    folder.write("bot.sh", flawed(r#"2}*'"turn":1,'*"#, stall));
    let run = "simulate -p 3 --empty-clues true -n 16 --threads 2 --bot-timeout 60";
    folder.ends(2, &format!("{run} --bot 'sh bot.sh' --log games.jsonl"));
    let games = objects(folder.read("games.jsonl").as_bytes());
    let ids = games.iter().map(|it| it["id"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(ids.take(7)), [0, 1, 8, 9, 10, 11, 12]);
}
