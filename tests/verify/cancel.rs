//! Checks that are watched and cancelled through a hook.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hanahat::Hook;
use hanahat::conventions::Recipe;
use hanahat::game::{Options, Rules, Variant};
use hanahat::verify::{Odds, Property, Status, Verification, Verifier};

use crate::plain;

type Check = fn(&Verifier) -> Verification;

/// A check whose hook says to stop once it has been asked `patience` times, and how often it was.
fn cut_short(verifier: Verifier, check: Check, patience: u64) -> (Verification, u64) {
    let asked = Arc::new(AtomicU64::new(0));
    let counter = asked.clone();
    let hook = Hook::default().cancel_when(move || counter.fetch_add(1, Relaxed) >= patience);
    (check(&verifier.with_hook(hook)), asked.load(Relaxed))
}

fn verifier(name: &str, rules: &Rules) -> Verifier {
    let recipe: Recipe = name.parse().unwrap();
    Verifier::of(&recipe, rules).unwrap().unwrap()
}

/// Wherever a check is cancelled, what it still claims is what the whole check finds.
pub fn assert_claims_survive(verifier: impl Fn() -> Verifier) {
    for check in [Verifier::everywhere as Check, Verifier::opening] {
        let (whole, asks) = cut_short(verifier(), check, u64::MAX);
        let late = (0..8).map(|halvings| asks - (asks >> halvings));
        for patience in late.chain((1..8).map(|halvings| asks >> halvings)) {
            let (part, _) = cut_short(verifier(), check, patience);
            for (part, whole) in plain::findings(&part).zip(plain::findings(&whole)) {
                assert!([whole.status, Status::Undecided].contains(&part.status));
                let share = |odds: Option<Odds>| odds.map(Odds::probability);
                assert!([share(whole.odds), None].contains(&share(part.odds)));
            }
        }
    }
}

#[test]
fn a_cancelled_check_claims_nothing_that_the_whole_check_does_not() {
    let rules = plain::small_rules(2, &[3, 2, 1], 4, 2, false);
    assert_claims_survive(|| verifier("mod20", &rules));
}

#[test]
fn a_check_cancelled_at_once_decides_nothing() {
    let rules = Rules::new(Variant::named("rainbow").unwrap(), 5, Options::DEFAULT).unwrap();
    for name in ["mod20", "modbot", "milliner"] {
        let (checked, _) = cut_short(verifier(name, &rules), Verifier::everywhere, 0);
        for verdict in checked.verdicts() {
            assert_eq!((verdict.status(), verdict.odds), (Status::Undecided, None));
            assert!(verdict.covered.contains("cancelled") || verdict.property == Property::Truth);
        }
    }
}

#[test]
fn each_step_counts_its_progress_to_the_end() {
    let finished = Arc::new(AtomicU64::new(0));
    let counter = finished.clone();
    let hook = Hook::default().on_progress(move |progress| {
        assert!(Some(progress.done) <= progress.total);
        counter.fetch_add((Some(progress.done) == progress.total).into(), Relaxed);
    });
    let rules = plain::small_rules(2, &[3, 2], 3, 2, false);
    verifier("mod20", &rules).with_hook(hook).everywhere();
    // The proof, and the counts of effects and of sums.
    assert_eq!(finished.load(Relaxed), 3);
}
