//! Deal files in, and rows and example games out.

use hanahat::formats::live::Game;
use serde_json::Value;

use crate::command::Folder;
use crate::{assert_close, list, number, sum};

fn rows(folder: &Folder, command: &str) -> Vec<Value> {
    let text = folder.text(&format!("{command} --format json"));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn deals(rows: &[Value]) -> Vec<&str> {
    rows.iter()
        .map(|row| row["cards"].as_str().unwrap())
        .collect()
}

#[test]
fn rows_come_in_order_and_add_up_to_the_summary() {
    let (folder, command) = (Folder::new(), "losses mod20 --games 300 --threads 3");
    let summary = folder.json(command);
    let games = rows(&folder, &format!("{command} --rows games"));
    assert!(
        games
            .iter()
            .map(|row| number(&row["deal"]) as u64)
            .eq(0..300)
    );
    assert_close(sum(&games, "score") / 300.0, number(&summary["mean"]));
    let moves = rows(&folder, &format!("{command} --rows losses"));
    assert_close(sum(&moves, "points"), sum(&games, "lost"));
    for reason in list(&summary["reasons"]) {
        let own = moves.iter().filter(|row| row["reason"] == reason["reason"]);
        assert_eq!(own.clone().next().unwrap()["deal"], reason["examples"][0]);
        assert_close(sum(own, "points") / 300.0, number(&reason["points"]));
    }
    assert!(
        moves
            .iter()
            .all(|row| row["better"].is_string() && row["better"] != row["move"])
    );
    let csv = folder.text(&format!("{command} --rows losses --format csv"));
    assert!(csv.starts_with("deal,turn,seat,points,") && csv.lines().count() == moves.len() + 1);
}

#[test]
fn a_deal_file_gives_the_result_of_its_deals() {
    let folder = Folder::new();
    let games = rows(&folder, "simulate mod20 --games 300 --rows");
    let text = deals(&games)
        .join("\r\n\r\n")
        .to_uppercase()
        .replace(' ', ", ");
    folder.write("deals.txt", format!("\u{feff}# ours\r\n{text}"));
    let random = folder.json("losses mod20 --games 300");
    for source in ["deals.txt", "- < deals.txt"] {
        let listed = folder.json(&format!("losses mod20 --deal-file {source}"));
        for key in ["games", "mean", "reasons", "by_turn"] {
            assert_eq!(listed[key], random[key]);
        }
    }
}

#[test]
fn a_bad_line_is_named_and_loses_no_other() {
    let folder = Folder::new();
    let games = rows(&folder, "bound --deals 30 --rows");
    let deals = deals(&games);
    folder.write(
        "deals.txt",
        format!("{}\n{} r1\n{}\n", deals[0], deals[1], deals[2]),
    );
    let (out, err) = folder.ends(
        2,
        "simulate cheat --deal-file deals.txt --rows --format csv",
    );
    assert!(
        err.contains("deals.txt, line 2: card 51 is one r1 too many"),
        "{err}"
    );
    assert!(
        out.lines()
            .map(|line| line.split(',').next().unwrap())
            .eq(["deal", "0", "2"])
    );

    folder.write("deals.txt", deals.join("\n"));
    folder.refuses(
        "simulate mod20 --deal-file deals.txt",
        "are these deals of the variant rainbow?",
    );
    folder.write("deals.txt", "# nothing\n");
    folder.refuses("bound --deal-file deals.txt", "deals.txt: there is no deal");
    folder.refuses("bound --deal-file absent.txt", "absent.txt");
}

#[test]
fn show_prints_the_first_matching_moves_and_stops() {
    let folder = Folder::new();
    let moves = rows(&folder, "losses mod20 --games 200 --rows losses");
    let matching = moves
        .into_iter()
        .filter(|row| row["reason"] == "late-twin" && row["rule"] == "discard");
    let expected: Vec<_> = matching.take(2).collect();
    let command = "losses mod20 --games 1e9 --show late-twin --rule discard --examples 2";
    assert_eq!(rows(&folder, command), expected);

    let (text, row) = (folder.text(command), &expected[0]);
    assert!(text.starts_with(&format!("Deal {}, turn {}:", row["deal"], row["turn"])));
    assert!(text.contains(&format!("[{}]", row["card"].as_str().unwrap())));
    let link = text
        .lines()
        .find_map(|line| line.strip_prefix("Replay: "))
        .unwrap();
    let game: Game = link.parse().unwrap();
    let scores = rows(&folder, "simulate mod20 --games 200 --rows");
    assert_eq!(
        scores[number(&row["deal"]) as usize]["score"],
        game.end().score()
    );
}

#[test]
fn show_gives_the_conventions_own_knowledge_where_it_keeps_one() {
    let (folder, heading) = (Folder::new(), "All knew it as");
    assert!(
        !folder
            .text("losses mod20 --show any --examples 1")
            .contains(heading)
    );
    let text = folder.text("losses aww --show any --examples 1");
    let rows = text.split_once(heading).unwrap().1.lines().skip(1);
    let rows = rows
        .take_while(|row| !row.is_empty())
        .map(|row| Vec::from_iter(row.split_whitespace()));
    let listed: Vec<_> = rows.filter(|words| words[2] != "one").collect();
    assert!(
        !listed.is_empty() && listed.iter().all(|words| words[2..].contains(&words[1])),
        "{text}"
    );
}

#[test]
fn a_bot_that_dies_keeps_its_finished_games() {
    let folder = Folder::new();
    let bot = "--bot 'sed -u 400q | hanahat serve aww' --players 3 --empty-clues true --threads 1";
    let (out, err) = folder.ends(2, &format!("simulate {bot} --games 100 --format json"));
    let result: Value = serde_json::from_str(&out).unwrap();
    assert!(number(&result["games"]) > 0.0 && result["complete"] == false);
    assert!(
        err.contains(&format!("game on deal {}: turn", result["games"])),
        "{err}"
    );
    let direct = folder.json(&format!(
        "simulate aww --players 3 --strikeout-zeroes true --games {}",
        result["games"]
    ));
    assert_eq!(result["histogram"], direct["histogram"]);
}
