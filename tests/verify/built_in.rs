//! The built-in codes on their own decks.

use hanahat::conventions::Recipe;
use hanahat::game::{Deal, Position, Rules};
use hanahat::verify::Status::{self, Audited, Proved, Refuted, Undecided};
use hanahat::verify::{Audit, Fault, Property, Verification, Verifier};

use crate::plain::{self, PROPERTIES};

fn verifier(name: &str, players: usize, empty_clues: bool) -> (Verifier, Rules) {
    let recipe: Recipe = name.parse().unwrap();
    let mut options = recipe.entry().options;
    options.empty_clues = empty_clues;
    let rules = Rules::new(recipe.entry().variant(), players, options).unwrap();
    (Verifier::of(&recipe, &rules).unwrap().unwrap(), rules)
}

fn everywhere(name: &str, players: usize, empty_clues: bool) -> Verification {
    let (verifier, _) = verifier(name, players, empty_clues);
    let checked = verifier.everywhere();
    plain::assert_replays(&verifier, &checked);
    for example in plain::findings(&checked).filter_map(|it| it.counterexample.as_ref()) {
        assert!(example.game().is_some(), "{name}: {example:?}");
    }
    checked
}

fn statuses(checked: &Verification) -> Vec<Status> {
    PROPERTIES
        .iter()
        .filter_map(|&it| checked.status(it))
        .collect()
}

fn status(checked: &Verification, fault: Fault) -> Status {
    checked.finding(fault).unwrap().status
}

fn audit(verifier: &Verifier, team: &str, rules: &Rules, games: std::ops::Range<u64>) -> Audit {
    let team = team.parse::<Recipe>().unwrap().team(rules).unwrap();
    let (mut audit, mut log) = (Audit::default(), Vec::new());
    for index in games {
        let start = Position::new(rules, &Deal::random(rules.variant(), 1, index));
        team.play(start, &mut log).unwrap();
        verifier.audit(&mut audit, index, &start, &log);
    }
    audit
}

#[test]
fn mod20_has_the_expected_verdicts_and_opening_odds() {
    // From an independent implementation, 50,000,000 random tables a cell: recovery, truth,
    // expressible without empty clues, safety, and a strike.
    let sampled = [
        (3, [0.0833, 0.0, 0.2502, 0.0012, 0.0]),
        (4, [0.2006, 0.0, 0.2955, 0.0108, 0.0033]),
        (5, [0.3739, 0.0, 0.2975, 0.0426, 0.0275]),
    ];
    for (players, expected) in sampled {
        let checked = everywhere("mod20", players, false);
        assert_eq!(statuses(&checked), [Refuted, Proved, Refuted, Refuted]);
        assert_eq!(status(&checked, Fault::DoubleDiscard), Refuted);
        assert_eq!(status(&checked, Fault::Strike) == Proved, players == 3);
        let odds = checked.verdicts().iter().map(|it| it.odds);
        let odds = odds.chain([checked.finding(Fault::Strike).unwrap().odds]);
        for (odds, expected) in odds.map(Option::unwrap).zip(expected) {
            assert!(
                odds.exact && (odds.probability() - expected).abs() < 0.0003,
                "{odds:?}"
            );
        }
    }
    assert_eq!(
        statuses(&everywhere("mod20", 4, true)),
        [Refuted, Proved, Proved, Refuted]
    );
}

#[test]
fn the_repaired_mod20_never_strikes() {
    for players in 3..=5 {
        let checked = everywhere("mod20:repair=true", players, true);
        assert_eq!(status(&checked, Fault::Strike), Proved);
        assert_eq!(checked.status(Property::Truth), Some(Proved));
    }
}

#[test]
fn mod30_needs_empty_clues_and_four_players() {
    for (players, empty_clues) in [(3, true), (4, true), (4, false), (5, true)] {
        let expressible = if players > 3 && empty_clues {
            Proved
        } else {
            Refuted
        };
        let checked = everywhere("mod30", players, empty_clues);
        assert_eq!(statuses(&checked), [Proved, Proved, expressible]);
    }
}

#[test]
fn modbot_decodes_and_never_strikes_but_loses_last_copies() {
    for players in [3, 4] {
        let checked = everywhere("modbot", players, true);
        assert_eq!(statuses(&checked), [Proved, Proved, Proved, Refuted]);
        assert_eq!(status(&checked, Fault::Strike), Proved);
        // Only the last-token rule orders the discard of a critical card.
        let last_copy = checked.finding(Fault::LastCopy).unwrap();
        assert_eq!(
            last_copy
                .counterexample
                .as_ref()
                .unwrap()
                .position()
                .tokens(),
            1
        );
    }
}

#[test]
fn cox_recommend_decodes_but_strikes() {
    let checked = everywhere("cox-recommend", 5, false);
    assert_eq!(statuses(&checked), [Proved, Proved, Proved, Refuted]);
    assert_eq!(status(&checked, Fault::Strike), Refuted);
}

#[test]
fn codes_that_depend_on_the_history_are_proved_in_part_and_audited() {
    for (name, players) in [("cox-info", 5), ("milliner", 3), ("milliner", 5)] {
        let (verifier, rules) = verifier(name, players, false);
        let checked = verifier.everywhere();
        assert_eq!(statuses(&checked), [Proved, Undecided, Proved]);
        let audit = audit(&verifier, name, &rules, 0..30);
        assert!(audit.clues() > 300);
        assert_eq!(
            statuses(&checked.with_audit(&audit)),
            [Proved, Audited, Proved]
        );
    }
}

#[test]
fn an_audit_refutes_when_the_clues_are_of_another_code() {
    for (name, other) in [("cox-info", "cox-recommend"), ("cox-recommend", "cox-info")] {
        let (verifier, rules) = verifier(name, 5, false);
        let audit = audit(&verifier, other, &rules, 0..5);
        assert_eq!(audit.first(Fault::FalseClaim).unwrap().0, 0);
        if name == "cox-info" {
            let checked = verifier.everywhere().with_audit(&audit);
            assert_eq!(checked.status(Property::Truth), Some(Refuted));
        }
    }
}

#[test]
fn audits_merge_in_any_order_and_see_only_what_is_refuted() {
    let (verifier, rules) = verifier("mod20", 4, true);
    let [whole, first, mut second] =
        [0..600, 0..250, 250..600].map(|it| audit(&verifier, "mod20", &rules, it));
    second.merge(&first);
    assert_eq!(second, whole);
    for finding in plain::findings(&verifier.everywhere()) {
        let seen = whole.occurrences(finding.fault) > 0;
        assert_eq!(seen, finding.status == Refuted, "{:?}", finding.fault);
    }
}
