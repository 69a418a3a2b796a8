//! The `conventions` command, and the options that name a team.

use assert_cmd::Command;
use hanahat::conventions::Entry;
use serde_json::Value;

fn hanahat(line: &str) -> assert_cmd::assert::Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanahat"));
    command.args(line.split(' ')).assert()
}

fn output(line: &str) -> String {
    String::from_utf8(hanahat(line).success().get_output().stdout.clone()).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --format json"))).unwrap()
}

fn refusal(line: &str) -> String {
    String::from_utf8(hanahat(line).code(2).get_output().stderr.clone()).unwrap()
}

#[test]
fn the_list_has_every_convention_in_every_format() {
    let (text, csv) = (output("conventions"), output("conventions --format csv"));
    let listed = json("conventions");
    for (place, entry) in Entry::all().enumerate() {
        let object = &listed["conventions"][place];
        assert_eq!(object["name"], entry.name);
        assert_eq!(object["max_players"], *entry.players.end());
        assert_eq!(object["rules"][0]["name"], entry.rules[0].name());
        assert!(csv.lines().nth(place + 1).unwrap().starts_with(entry.name));
        assert!(entry.rules.iter().all(|rule| text.contains(rule.name())));
    }
    assert!(text.contains("lookahead=false|true") && text.contains("rainbow, empty clues allowed"));
}

#[test]
fn a_named_convention_is_explained() {
    let text = output("conventions MOD30");
    assert!(text.contains("Discard an identified dead card.") && !text.contains("modbot"));
    assert!(output("conventions stock").contains("play-known"));
    assert!(refusal("conventions mod31").contains("there is no convention \"mod31\""));
}

#[test]
fn flags_and_a_suffix_name_the_same_team() {
    let mean = |team: &str| json(&format!("simulate {team} --games 300"))["mean"].clone();
    let flagged = mean("mod30 --without inform,identify --set lookahead=true");
    assert_eq!(
        flagged,
        mean("mod30:lookahead=true,without=inform,without=identify")
    );
    assert_ne!(flagged, mean("mod30"));
    assert!(refusal("simulate mod30 --without last-resort").contains("cannot be switched off"));
    assert!(refusal("simulate mod30 --set lookahead").contains("KEY=VALUE"));
    assert!(refusal("simulate mod30 --empty-clues false").contains("needs empty clues"));
}

#[test]
fn the_mod20_code_file_scores_as_mod20() {
    let mean =
        |team: &str| json(&format!("simulate {team} --players 5 --games 300"))["mean"].clone();
    assert_eq!(mean("examples/codes/mod20.toml"), mean("mod20"));
    assert_eq!(
        mean("examples/codes/mod20.toml:without=stall"),
        mean("mod20 --without stall")
    );
    assert!(refusal("simulate no-such.toml").contains("no-such.toml"));
}

#[test]
fn every_example_code_file_is_played_and_has_a_ledger() {
    for name in ["mod20", "cox-recommend", "lanes"] {
        let ledger = json(&format!(
            "losses examples/codes/{name}.toml --games 20 --budget 2000"
        ));
        assert!(ledger["mean"].as_f64() > Some(15.0), "{name}: {ledger}");
    }
}
