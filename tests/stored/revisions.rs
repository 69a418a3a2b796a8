//! A part cannot change its results and keep its revision.
//!
//! `revisions.txt` has a fingerprint for each revision of each part. Its lines are only added to.

#[allow(dead_code)]
#[path = "../../src/analysis/revisions.rs"]
mod source;

use hanahat::analysis::Study;
use hanahat::conventions::{Decision, Entry, Recipe, Team};
use hanahat::formats::code_file::CodeFile;
use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
use hanahat::hat::Code;
use hanahat::loss::{Ledger, Luck};
use hanahat::solver::Solver;
use hanahat::task::{self, StudyRequest};
use hanahat::verify::{Property, Verifier};
use source::Revisions;

/// The conventions whose games the ledger is given, with their player counts, and the audit's.
const LOSERS: [(&str, usize); 3] = [("mod20", 3), ("modbot", 4), ("cox-recommend", 5)];
const AUDITED: [&str; 4] = ["mod20", "modbot", "cox-info", "milliner"];

/// Results as numbers and names, which do not depend on how the library's types are laid out.
#[derive(Default)]
struct Results(String);

impl Results {
    fn add<T: ToString>(&mut self, items: impl IntoIterator<Item = T>) {
        self.0
            .extend(items.into_iter().map(|it| it.to_string() + " "));
    }

    fn games(&mut self, recipe: &Recipe, rules: &Rules, games: u64) {
        let team = recipe.team(rules).unwrap();
        for deal in 0..games {
            for made in play(&*team, &start(rules, deal)) {
                self.add([serde_json::to_string(&made.action).unwrap()]);
                self.add([made.rule, made.told.map_or("", |told| told.case)]);
            }
        }
    }
}

fn start(rules: &Rules, deal: u64) -> Position<'_> {
    Position::new(rules, &Deal::random(rules.variant(), 1, deal))
}

fn play(team: &dyn Team, start: &Position) -> Vec<Decision> {
    let mut log = Vec::new();
    team.play(*start, &mut log).unwrap();
    log
}

fn tables() -> impl Iterator<Item = Rules> {
    let variants = ["standard", "six", "rainbow", "black", "dark-rainbow"];
    variants.into_iter().zip(2..).map(|(name, players)| {
        Rules::new(Variant::named(name).unwrap(), players, Options::DEFAULT).unwrap()
    })
}

/// The deals of a seed, and what the rules make of arbitrary moves.
fn game(results: &mut Results) {
    for rules in tables() {
        for deal in 0..20 {
            let mut position = start(&rules, deal);
            results.add([position.deal()]);
            while !position.is_over() {
                let moves = Vec::from_iter(position.legal_moves());
                let choice = moves[results.0.len() * 7919 % moves.len()];
                position.apply(choice).unwrap();
                results.add([position.score(), position.tokens(), position.strikes()]);
            }
        }
    }
}

/// A small budget leaves ranges open, which shows a change in the order of the search.
fn solver(results: &mut Results) {
    for (rules, budget) in tables().flat_map(|rules| [(rules.clone(), 300), (rules, 20_000)]) {
        let mut solver = Solver::with_budget(budget);
        for deal in 0..40 {
            let solution = solver.score(&start(&rules, deal));
            results.add([solution.best, solution.upper]);
            results.add(solution.reason.map(|reason| reason.kind.name()));
        }
    }
}

fn ledger(results: &mut Results) {
    let mut solver = Solver::new();
    for (name, players) in LOSERS {
        let recipe: Recipe = name.parse().unwrap();
        let rules = recipe.entry().designed_rules(players).unwrap();
        let team = recipe.team(&rules).unwrap();
        for deal in 0..24 {
            let start = start(&rules, deal);
            let log = play(&*team, &start);
            let moves: Vec<Move> = log.iter().map(|made| made.action).collect();
            let ledger = Ledger::scored(&mut solver, &start, &moves).unwrap();
            results.add([ledger.unavoidable, ledger.undecided]);
            for loss in &ledger.losses {
                results.add([loss.turn, loss.points().into()]);
                results.add([loss.reason.name()]);
                let before = start.after(&moves[..loss.turn - 1]).unwrap();
                results.add(Luck::weigh(&mut solver, &before, loss, 2, deal).map(|it| it.total));
            }
        }
    }
}

fn audit(results: &mut Results) {
    use Property::{Expressible, Recovery, Safety, Truth};
    let recipes = AUDITED.map(|name| name.parse::<Recipe>().unwrap());
    for recipe in recipes.into_iter().chain([stock().0]) {
        let entry = recipe.entry();
        let rules = entry.designed_rules(entry.usual_players).unwrap();
        if let Some(verifier) = Verifier::of(&recipe, &rules).unwrap() {
            let team = recipe.team(&rules).unwrap();
            let study = Study::new(&rules).team(&*team).with_audit(&verifier);
            let tally = study.run(1, games(entry)).unwrap();
            results.add([tally.audit().clues()]);
            results
                .add([Recovery, Truth, Expressible, Safety].map(|it| tally.audit().failures(it)));
        }
    }
}

fn causes(results: &mut Results) {
    for name in LOSERS.map(|it| it.0) {
        let mut request = StudyRequest::new([name.parse().unwrap()], 24);
        request.causes = true;
        let found = serde_json::json!(task::losses(request).unwrap());
        for cause in found["causes"].as_array().unwrap() {
            results.add(
                [
                    "mishap", "detail", "rule", "case", "failure", "per_game", "gain",
                ]
                .map(|key| &cause[key]),
            );
        }
    }
}

fn games(entry: &Entry) -> u64 {
    if entry.name == "milliner" { 3 } else { 24 }
}

fn stock() -> (Recipe, Rules) {
    let file: CodeFile = include_str!("runs/code.toml").parse().unwrap();
    let rules = Rules::new(file.variant, file.players, file.options).unwrap();
    (Recipe::stock(file.code), rules)
}

/// Every move at each player count, and under each other reading.
fn convention(entry: &'static Entry, results: &mut Results) {
    for players in entry.players.clone() {
        let rules = entry.designed_rules(players).unwrap();
        results.games(&Recipe::new(entry), &rules, games(entry));
    }
    // These have numbers and a search of their own.
    for players in (3..=4).filter(|_| entry.name == "milliner") {
        let rules = Rules::new(Variant::named("black").unwrap(), players, entry.options);
        results.games(&Recipe::new(entry), &rules.unwrap(), games(entry));
    }
    let rules = entry.designed_rules(entry.usual_players).unwrap();
    for setting in entry.settings {
        for value in &setting.values[1..] {
            let mut recipe = Recipe::new(entry);
            recipe.set(setting.key, value).unwrap();
            results.games(&recipe, &rules, games(entry) / 3);
        }
    }
}

#[test]
fn each_part_gives_the_results_of_its_revision() {
    let mut changed = Vec::new();
    // A line names the part and then those that feed it, so that raising one raises no other.
    let mut check = |parts: &[&str], work: &dyn Fn(&mut Results)| {
        let mut results = Results::default();
        work(&mut results);
        let fingerprint = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(results.0.as_bytes());
        let revision = |&part: &&str| format!("{part} {}", Revisions::of([part]).get(part));
        let key = Vec::from_iter(parts.iter().map(revision)).join(", ") + ":";
        let line = format!("{key} {fingerprint:016x}");
        let mut pinned = include_str!("revisions.txt").lines();
        if pinned.find(|it| it.starts_with(&key)) != Some(&line) {
            changed.push(line);
        }
    };
    check(&["game"], &game);
    check(&["solver", "game"], &solver);
    let players = LOSERS.map(|it| it.0);
    check(
        &[&["ledger", "reasons", "game", "solver"], &players[..]].concat(),
        &ledger,
    );
    check(
        &[&["audit", "game", "stock"], &AUDITED[..]].concat(),
        &audit,
    );
    check(
        &[&["causes", "audit", "game"], &players[..]].concat(),
        &causes,
    );
    check(&["stock", "game"], &|results| {
        let (recipe, rules) = stock();
        results.games(&recipe, &rules, 24);
        results.games(&Recipe::stock(Code::mod20()), &rules, 24);
    });
    check(&["file", "game"], &|results| {
        let at_once = include_str!("runs/code.toml").replace("version = 1\n", "");
        let at_once = format!("version = 2\n{at_once}");
        for text in [&at_once, include_str!("runs/in-turn.toml")] {
            let file: CodeFile = text.parse().unwrap();
            let rules = Rules::new(file.variant, file.players, file.options).unwrap();
            results.games(&Recipe::stock(file.code), &rules, 24);
        }
    });
    check(&["hgroup", "game"], &|results| {
        let recipe: Recipe = "hgroup".parse().unwrap();
        for players in recipe.entry().players.clone() {
            results.games(
                &recipe,
                &recipe.entry().designed_rules(players).unwrap(),
                24,
            );
        }
    });
    for entry in Entry::all() {
        check(&[entry.name, "game"], &|results| convention(entry, results));
    }
    assert!(
        changed.is_empty(),
        "These lines are not in tests/stored/revisions.txt. Add those that are new. Where only the \
         fingerprint differs, the first part has changed its results: if that is meant, raise its \
         revision in src/analysis/revisions.rs.\n{}",
        changed.join("\n")
    );
}
