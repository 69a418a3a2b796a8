//! Exhaustive counts against published figures and against solving every deal.

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use hanahat::analysis::Exhaustive;
use hanahat::game::{Card, Deal, Options, Position, Rules, Seat, Variant};
use hanahat::solver::Solver;
use serde_json::Value;

fn bound(flags: &str) -> std::process::Output {
    let mut command = cargo_bin_cmd!("hanahat");
    command
        .args(["bound", "--exhaustive"])
        .args(flags.split(' '));
    command.output().unwrap()
}

/// Checks a row of players, hand size, suits, copies, deals and `score:count`.
fn assert_row(row: &str) {
    let fields: Vec<_> = row.split_whitespace().collect();
    let [players, hand, suits, copies, deals, counts @ ..] = &fields[..] else {
        panic!("a short row: {row}");
    };
    let output = bound(&format!(
        "--players {players} --hand-size {hand} --suits {suits} --copies {copies} --format json"
    ));
    assert!(
        String::from_utf8_lossy(&output.stderr).starts_with("counting "),
        "{output:?}"
    );
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let counts = counts.iter().map(|it| it.split_once(':').unwrap());
    let counts: BTreeMap<_, u64> = counts
        .map(|(score, it)| (score, it.parse().unwrap()))
        .collect();
    assert_eq!(result["histogram"], serde_json::json!(counts));
    assert_eq!(result["deals"].to_string(), *deals);
    assert_eq!(result["unresolved"], 0);
    let winnable = counts.get(&*result["max"].to_string()).unwrap_or(&0);
    let share = *winnable as f64 / deals.parse::<f64>().unwrap();
    assert!((result["winnable"].as_f64().unwrap() - share).abs() < 1e-12);
}

/// The winnable counts are published ones; the rest come from an independent solver.
#[test]
fn one_suit_has_its_known_counts() {
    assert_row("2 2 1 3,2,2,2,1 75600 3:6 4:3456 5:72138");
    assert_row("2 3 1 3,2,2,2,1 75600 3:54 4:3540 5:72006");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_decks_have_their_known_counts() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/deals/exhaustive.tsv"
    );
    let rows = std::fs::read_to_string(path).unwrap();
    assert!(rows.lines().count() > 6);
    rows.lines().skip(1).for_each(assert_row);
}

#[test]
fn a_large_deck_is_refused_with_its_size() {
    for flags in [
        "--players 3",
        "--suits 3 --copies 3,2,1 --players 2 --hand-size 1",
    ] {
        let output = bound(flags);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            message.contains("hours on one core") && message.contains("--deals"),
            "{message}"
        );
        assert_eq!((output.status.code(), &*output.stdout), (Some(2), &b""[..]));
    }
}

/// Solves each distinct order of `cards[fixed..]`.
fn solve_all(
    rules: &Rules,
    solver: &mut Solver,
    cards: &mut [Card],
    fixed: usize,
    counts: &mut [u64],
) {
    if fixed == cards.len() {
        let start = Position::new(rules, &Deal::new(rules.variant(), cards).unwrap());
        counts[usize::from(solver.score(&start).best)] += 1;
    }
    for next in fixed..cards.len() {
        if !cards[fixed..next].contains(&cards[next]) {
            cards.swap(fixed, next);
            solve_all(rules, solver, cards, fixed + 1, counts);
            cards.swap(fixed, next);
        }
    }
}

#[test]
fn counts_equal_solving_every_deal_under_each_option() {
    let tables: [(usize, &[u8], usize, u8); 11] = [
        (1, &[3, 2, 2, 2, 1], 2, 1),
        (2, &[2, 2, 1], 2, 1),
        (1, &[3, 2, 2, 1, 1], 3, 1),
        (1, &[2, 2, 2, 1, 1], 5, 1),
        (5, &[1], 2, 1),
        (2, &[2, 1, 1], 2, 2),
        (2, &[1, 2, 1], 4, 1),
        (2, &[1, 2, 1], 2, 3),
        (2, &[2, 1, 1], 2, 4),
        (3, &[1, 1], 2, 1),
        (4, &[2], 3, 2),
    ];
    let options: [fn(&mut Options); 5] = [
        |_| (),
        |it| it.discard_at_max = true,
        |it| (it.strikes, it.first_seat) = (1, Seat::new(1)),
        |it| it.deck_plays = true,
        |it| (it.deck_plays, it.strikes, it.empty_clues) = (true, 1, true),
    ];
    for (suits, copies, players, hand_size) in tables {
        for alter in options {
            let mut options = Options::default();
            options.hand_size = Some(hand_size);
            alter(&mut options);
            let rules =
                Rules::new(Variant::custom(suits, copies).unwrap(), players, options).unwrap();
            let mut cards: Vec<_> = rules.variant().copies().cards().collect();
            let mut expected = vec![0; suits * copies.len() + 1];
            solve_all(&rules, &mut Solver::new(), &mut cards, 0, &mut expected);
            let exhaustive = Exhaustive::new(&rules).unwrap();
            assert_eq!(exhaustive.histogram(|_| ()), expected, "{rules}");
            assert_eq!(exhaustive.deals(), expected.iter().sum::<u64>());
        }
    }
}
