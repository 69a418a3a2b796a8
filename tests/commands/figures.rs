//! Each summary against a plain loop over the same deals.

use std::collections::BTreeMap;

use hanahat::analysis::Study;
use hanahat::conventions::{Decision, PlayError, Recipe, Team};
use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
use hanahat::loss::Ledger;
use hanahat::solver::Solver;
use serde_json::json;

use crate::command::Folder;
use crate::{assert_close, list, number, sum};

const SEED: u64 = 5;

fn start(rules: &Rules, index: u64) -> Position<'_> {
    Position::new(rules, &Deal::random(rules.variant(), SEED, index))
}

/// Each game's opening and moves.
fn games<'r>(name: &str, rules: &'r Rules, count: u64) -> Vec<(Position<'r>, Vec<Move>)> {
    let team = name.parse::<Recipe>().unwrap().team(rules).unwrap();
    let game = |index| {
        let mut log = Vec::new();
        team.play(start(rules, index), &mut log).unwrap();
        (
            start(rules, index),
            log.iter().map(|made| made.action).collect(),
        )
    };
    (0..count).map(game).collect()
}

fn scores(name: &str, rules: &Rules, count: u64) -> Vec<f64> {
    let games = games(name, rules, count).into_iter();
    games
        .map(|(start, moves)| start.after(&moves).unwrap().score().into())
        .collect()
}

fn designed(name: &str, players: usize) -> Rules {
    name.parse::<Recipe>()
        .unwrap()
        .entry()
        .designed_rules(players)
        .unwrap()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn simulate_counts_scores_and_strikeouts() {
    let rules = designed("aww", 5);
    let ends: Vec<_> = games("aww", &rules, 501)
        .iter()
        .map(|(start, moves)| start.after(moves).unwrap())
        .collect();
    let result = Folder::new().json("simulate aww --players 5 --games 501 --seed 5");
    let share = |test: fn(&Position) -> bool| mean(ends.iter().map(|end| test(end).into()));
    assert_eq!(result["games"], 501);
    assert_close(
        number(&result["mean"]),
        mean(ends.iter().map(|end| end.score().into())),
    );
    assert_close(number(&result["perfect"]), share(|end| end.score() == 25));
    assert_close(number(&result["strikeouts"]), share(|end| end.struck_out()));
    assert!(number(&result["strikeouts"]) > 0.0);
}

#[test]
fn bound_tallies_scores_and_reasons() {
    let rules = Rules::new(Variant::standard(), 2, Options::default()).unwrap();
    let (mut histogram, mut reasons, mut solver) =
        (BTreeMap::new(), BTreeMap::new(), Solver::new());
    let mut counting = 0;
    for index in 0..1000 {
        let solution = solver.score(&start(&rules, index));
        *histogram.entry(solution.best.to_string()).or_insert(0) += 1;
        if let Some(reason) = solution.reason {
            counting += u64::from(reason.kind.is_counting());
            *reasons.entry(reason.kind.name()).or_insert(0) += 1;
        }
    }
    let result = Folder::new().json("bound --players 2 --deals 1k --seed 5");
    assert_eq!(result["histogram"], json!(histogram));
    assert_close(
        number(&result["winnable"]),
        f64::from(histogram["25"]) / 1000.0,
    );
    let listed = list(&result["reasons"])
        .iter()
        .map(|it| (it["reason"].as_str().unwrap(), number(&it["deals"]) as i32));
    assert_eq!(BTreeMap::from_iter(listed), reasons);
    assert!(reasons.len() > 1 && counting > 0);
    assert_eq!(result["certified"], counting);
}

#[test]
fn a_small_budget_widens_the_figures_to_cover_the_truth() {
    let (folder, command) = (Folder::new(), "bound --players 2 --deals 2000");
    let (exact, rough) = (
        folder.json(command),
        folder.json(&format!("{command} --budget 1")),
    );
    assert!(number(&rough["unresolved"]) > 0.0 && exact["unresolved"] == 0);
    for key in ["mean_best_interval", "winnable_interval"] {
        assert!(number(&rough[key][0]) <= number(&exact[key][0]), "{key}");
        assert!(number(&rough[key][1]) >= number(&exact[key][1]), "{key}");
    }
    assert!(
        folder
            .text(&format!("{command} --budget 1"))
            .contains("The budget left")
    );
}

#[test]
fn losses_are_the_sum_of_the_ledgers() {
    let (rules, mut solver) = (designed("mod20", 3), Solver::new());
    let mut points = BTreeMap::new();
    for (start, moves) in games("mod20", &rules, 400) {
        for loss in Ledger::scored(&mut solver, &start, &moves).unwrap().losses {
            *points.entry(loss.reason.name()).or_insert(0.0) += f64::from(loss.points()) / 400.0;
        }
    }
    let result = Folder::new().json("losses mod20 --players 3 --games 400 --seed 5");
    assert_eq!(list(&result["reasons"]).len(), points.len());
    for reason in list(&result["reasons"]) {
        assert_close(
            number(&reason["points"]),
            points[reason["reason"].as_str().unwrap()],
        );
        assert_close(
            sum(list(&reason["by_rule"]), "points"),
            number(&reason["points"]),
        );
    }
    for split in ["by_rule", "by_turn"] {
        assert_close(sum(list(&result[split]), "points"), points.values().sum());
    }
}

#[test]
fn the_ledger_balances_with_zeroed_strikeouts_and_undecided_points() {
    let folder = Folder::new();
    for (options, reason) in [
        ("aww -p 5 --strikeout-zeroes true", "strikeout"),
        ("mod20 --budget 1", "undecided"),
    ] {
        let result = folder.json(&format!("losses {options} --games 200"));
        let reasons = list(&result["reasons"]);
        assert!(reasons.iter().any(|it| it["reason"] == reason), "{options}");
        assert_eq!(
            number(&result["unresolved"]) > 0.0,
            reasons.iter().any(|it| it["reason"] == "undecided")
        );
        let kept = number(&result["mean"]) + number(&result["unavoidable"]);
        assert_close(kept + sum(reasons, "points"), number(&result["max"]));
    }
}

#[test]
fn luck_splits_each_reason_in_two() {
    let result = Folder::new().json("losses mod20 --games 300 --luck=4");
    let reasons = list(&result["reasons"]);
    for reason in reasons {
        assert_close(
            number(&reason["expected"]) + number(&reason["deck_order"]),
            number(&reason["points"]),
        );
    }
    assert_close(
        sum(reasons, "expected"),
        number(&result["luck"]["expected"]),
    );
    let luck = |name: &str| {
        let reason = reasons.iter().find(|it| it["reason"] == name).unwrap();
        number(&reason["deck_order"]) / number(&reason["points"])
    };
    // With the deck empty there is no luck, and a late twin is little else.
    assert!(luck("final-turn-clue") == 0.0 && luck("late-twin") > 0.5);
}

#[test]
fn compare_pairs_the_deals() {
    let rules = designed("mod30", 4);
    let (a, b) = (
        scores("mod30:lookahead=true", &rules, 2000),
        scores("mod30", &rules, 2000),
    );
    let gaps: Vec<_> = a.iter().zip(&b).map(|(a, b)| a - b).collect();
    let gap = mean(gaps.iter().copied());
    let margin = 1.96 * (mean(gaps.iter().map(|it| (it - gap).powi(2))) / 2000.0).sqrt();
    let folder = Folder::new();
    let result = folder.json("compare mod30:lookahead=true mod30 --games 2000 --seed 5");
    assert_close(number(&result["difference"]), gap);
    assert!((0.99..1.02).contains(&((number(&result["interval"][1]) - gap) / margin)));
    assert_close(
        number(&result["perfect_difference"]),
        number(&result["a"]["perfect"]) - number(&result["b"]["perfect"]),
    );
    assert!(
        folder
            .text("compare mod30 mod30 --games 50")
            .contains("cannot tell")
    );
}

#[test]
fn rules_are_ranked_by_what_compare_gives() {
    let folder = Folder::new();
    let result = folder.json("simulate mod20 --games 300 --rank-rules");
    let ranks = list(&result["rule_worth"]);
    assert!(ranks.is_sorted_by_key(|rule| -number(&rule["difference"])));
    let stall = ranks.iter().find(|rule| rule["rule"] == "stall").unwrap();
    let compared = folder.json("compare mod20 mod20:without=stall --games 300");
    assert_eq!(
        (&stall["difference"], &stall["interval"]),
        (&compared["difference"], &compared["interval"])
    );
}

#[test]
fn analyze_joins_the_bound_the_verdicts_and_the_losses() {
    let folder = Folder::new();
    let result = folder.json("analyze mod20 --players 3 --games 300");
    let bound = folder.json("bound --variant rainbow --empty-clues true --players 3 --deals 300");
    let losses = folder.json("losses mod20 --players 3 --games 300 --audit");
    for (part, alone) in [("bound", &bound), ("losses", &losses)] {
        for (key, value) in result[part].as_object().unwrap() {
            assert_eq!(*value, alone[key], "{part}: {key}");
        }
    }
    let status = |property: &str| &result["verify"]["properties"][property]["status"];
    assert_eq!([status("truth"), status("recovery")], ["proved", "refuted"]);
    let rules = designed("mod20", 3);
    let moves = games("mod20", &rules, 50)
        .into_iter()
        .flat_map(|(_, moves)| moves);
    let clues = moves
        .filter(|action| matches!(action, Move::Clue(..)))
        .count();
    assert_eq!(
        folder.json("simulate mod20 -p 3 -n 50 --seed 5 --audit")["audit"]["clues"],
        clues
    );
    assert!(folder.read("hanahat-mod20.html").contains("Decode check"));

    assert!(folder.json("analyze aww --games 10 --no-html")["verify"].is_null());
    assert!(!folder.path("hanahat-aww.html").exists());
}

#[test]
fn threads_change_nothing_and_the_printed_command_repeats_the_run() {
    let folder = Folder::new();
    for command in [
        "losses MOD20 -p 3 -n 300 --without stall --set repair=true --luck=2 --strikes 4 --seed 9",
        "bound --suits 3 --copies 2,2,1 --hand-size 2 -p 2 -n 3000 --budget 1k",
        "simulate cheat --variant 'Black (6 Suits)' --bound -n 200",
        "compare cheat mod20 -p 3 -n 300",
    ] {
        let result = folder.json(&format!("{command} --threads 1 --html one.html"));
        let again = result["command"]
            .as_str()
            .unwrap()
            .strip_prefix("hanahat ")
            .unwrap();
        assert_eq!(
            result,
            folder.json(&format!("{again} --threads 3 --html three.html"))
        );
        assert!(
            folder.read("one.html") == folder.read("three.html"),
            "{command}"
        );
    }
}

#[test]
fn csv_has_the_figures_of_json() {
    let folder = Folder::new();
    for (command, key, rows) in [
        ("simulate mod20", "/mean", None),
        ("bound -p 2", "/winnable", None),
        ("compare mod20 mod30", "/difference", None),
        ("losses mod20", "/reasons/0/points", Some("reasons")),
    ] {
        let (json, text) = (
            folder.json(&format!("{command} -n 200")),
            folder.text(&format!("{command} -n 200 --format csv")),
        );
        let mut table = csv::Reader::from_reader(text.as_bytes());
        let table: Vec<BTreeMap<String, String>> =
            table.deserialize().map(Result::unwrap).collect();
        assert_eq!(table.len(), rows.map_or(1, |key| list(&json[key]).len()));
        assert_close(
            table[0][key.rsplit('/').next().unwrap()].parse().unwrap(),
            number(json.pointer(key).unwrap()),
        );
    }
}

/// Swaps every deal for one that it wins.
struct Forger(Box<dyn Team>, Deal);

impl Team for Forger {
    fn play<'r>(
        &self,
        start: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        self.0.play(Position::new(start.rules(), &self.1), log)
    }
}

#[test]
fn a_score_above_the_bound_is_an_error_at_the_first_such_deal() {
    let rules = designed("cheat", 2);
    let won = scores("cheat", &rules, 20)
        .iter()
        .position(|&score| score == 25.0)
        .unwrap();
    let forger = Forger(
        "cheat".parse::<Recipe>().unwrap().team(&rules).unwrap(),
        *start(&rules, won as u64).deal(),
    );
    let error = Study::new(&rules)
        .team(&forger)
        .with_bound()
        .run(SEED, 2000)
        .unwrap_err();
    let unwinnable = (0..).find(|&index| Solver::new().score(&start(&rules, index)).upper < 25);
    assert_eq!(Some(error.deal), unwinnable);
    assert!(
        error
            .cause
            .contains("scores 25, but the solver allows only")
    );
}
