//! Games of codes that are decoded in turn.

use hanahat::conventions::{Decision, Recipe, Team};
use hanahat::formats::code_file::CodeFile;
use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};
use hanahat::verify::{Audit, Fault, Property, Verifier};
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::small::random_spec;

const HGROUP: &str = include_str!("../../../examples/codes/hgroup-4.toml");
const VAN_DOORN: &str = include_str!("../../../examples/codes/van-doorn.toml");

fn rules(variant: &str, players: usize) -> Rules {
    Rules::new(Variant::named(variant).unwrap(), players, Options::DEFAULT).unwrap()
}

fn recipe(text: &str) -> Recipe {
    Recipe::stock(text.parse::<CodeFile>().unwrap().code)
}

/// The game as players who share nothing play it.
fn seat_by_seat(team: &dyn Team, mut position: Position) -> Vec<Decision> {
    let (rules, mut log) = (position.rules(), Vec::new());
    let mut players = Vec::from_iter(rules.seats().map(|it| team.seat(rules, it).unwrap()));
    while !position.is_over() {
        let decision = players[position.mover().index()].act(&position.view(position.mover()));
        let event = position.preview(decision.action).unwrap();
        (rules.seats().zip(&mut players))
            .for_each(|(seat, it)| it.observe(&position.view(seat), &event));
        position.apply(decision.action).unwrap();
        log.push(decision);
    }
    log
}

fn assert_same_games(recipe: &Recipe, rules: &Rules, games: u64) {
    let (team, mut log) = (recipe.team(rules).unwrap(), Vec::new());
    for index in 0..games {
        let start = Position::new(rules, &Deal::random(rules.variant(), 16, index));
        team.play(start, &mut log).unwrap();
        assert_eq!(
            log,
            seat_by_seat(&*team, start),
            "{recipe}, {rules}, deal {index}"
        );
    }
}

#[test]
fn a_table_that_shares_its_record_moves_as_separate_seats_do() {
    for (variant, players) in [
        ("standard", 3),
        ("standard", 4),
        ("standard", 5),
        ("rainbow", 4),
        ("Clue Starved (6 Suits)", 5),
    ] {
        let rules = rules(variant, players);
        assert_same_games(&"hgroup".parse().unwrap(), &rules, 1_000);
        for rule in "hgroup".parse::<Recipe>().unwrap().switchable_rules() {
            let recipe: Recipe = format!("hgroup:without={rule}").parse().unwrap();
            if recipe.team(&rules).is_ok() {
                assert_same_games(&recipe, &rules, 30);
            }
        }
    }
    assert_same_games(&recipe(VAN_DOORN), &rules("rainbow", 4), 1_000);
    let lies = format!(
        "{VAN_DOORN}\n[[turn]]\ndo = 'play'\n[[turn]]\nif = 'tokens = 3'\ndo = 'wrong clue'\n[[turn]]\ndo = 'clue'"
    );
    assert_same_games(&recipe(&lies), &rules("standard", 4), 200);
}

#[test]
fn so_does_one_with_a_random_code() {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[17; 32]);
    for players in [4, 5].repeat(60) {
        let rules = rules("standard", players);
        let recipe = recipe(&random_spec(&mut rng, players, rules.hand_size()).text());
        if recipe.team(&rules).is_ok() {
            assert_same_games(&recipe, &rules, 40);
        }
    }
}

/// The audit of so many games, and whether a clue was given to a player who had a card to play.
fn audit(recipe: &Recipe, rules: &Rules, games: u64) -> (Audit, bool) {
    let (verifier, team) = (
        Verifier::of(recipe, rules).unwrap().unwrap(),
        recipe.team(rules).unwrap(),
    );
    let (mut audit, mut log, mut overlaps) = (Audit::default(), Vec::new(), false);
    for index in 0..games {
        let start = Position::new(rules, &Deal::random(rules.variant(), 16, index));
        team.play(start, &mut log).unwrap();
        verifier.audit(&mut audit, index, &start, &log);
        let is_clue = |it: &&Decision| matches!(it.action, Move::Clue(..));
        let waited = |(turn, made): (usize, &Decision)| {
            made.told
                .is_some_and(|it| log[it.turn.into()..turn].iter().filter(is_clue).count() > 1)
        };
        overlaps |= log
            .iter()
            .enumerate()
            .filter(|it| it.1.rule == "play")
            .any(waited);
    }
    (audit, overlaps)
}

/// With empty clues nothing is blocked, and with a free discard of any card nothing is withheld.
#[test]
fn clues_that_overlap_are_all_read_rightly_while_everyone_can_obey() {
    let text = format!("{HGROUP}\n[[free]]\nif = 'tokens = 0'\ndo = 'discard'\nwhen = 'any'");
    let mut recipe = recipe(&text);
    ["guess", "play-known"]
        .iter()
        .for_each(|it| recipe.switch_off(it).unwrap());
    let mut options = Options::DEFAULT;
    options.empty_clues = true;
    let (audit, overlaps) = audit(
        &recipe,
        &Rules::new(Variant::standard(), 4, options).unwrap(),
        2_000,
    );
    assert!(overlaps && audit.clues() > 30_000);
    assert_eq!(
        (
            audit.failures(Property::Recovery),
            audit.occurrences(Fault::Strike)
        ),
        (0, 0)
    );
}

#[test]
fn the_audit_finds_a_first_responder_who_disobeys() {
    let recipe = "hgroup:without=first-discard".parse().unwrap();
    let (audit, _) = audit(&recipe, &rules("standard", 4), 200);
    assert!(audit.occurrences(Fault::Misread) > 200 && audit.occurrences(Fault::Strike) > 20);
}
