//! The published scores, on small samples. The bench checks them on large ones.

use crate::games::{Estimate, Table};
use crate::published::{CHEAT_WINS, figures};

#[test]
fn means_are_near_the_published_ones() {
    for figure in figures() {
        let table = figure.table();
        let ours = Estimate::of(table.scores(1_000));
        let miss = (ours.mean - figure.mean).abs();
        assert!(
            miss < 1.5 * ours.margin + figure.tolerance,
            "{}: {ours:?}",
            table.name
        );
    }
}

#[test]
fn cheat_wins_as_often_as_its_peer() {
    for (players, peer) in CHEAT_WINS {
        let scores = Table::new("cheat", players).scores(5_000);
        let wins = Estimate::of(scores.iter().map(|&score| score == 25));
        assert!(
            wins.mean + wins.margin >= peer,
            "{players} players: {wins:?}"
        );
    }
}

#[test]
fn the_repair_of_mod20_ends_its_strikes_and_costs_nothing() {
    let [plain, repaired] = ["mod20", "mod20:repair=true"].map(|recipe| Table::new(recipe, 5));
    let strikes = |table: &Table| table.measure(2_000, |end| end.strikes()).into_iter().max();
    assert!(strikes(&plain) > Some(0));
    assert_eq!(strikes(&repaired), Some(0));
    let gain = Estimate::paired(&repaired.scores(2_000), &plain.scores(2_000));
    assert!(gain.mean >= 0.0, "{gain:?}");
}

#[test]
fn conventions_that_play_only_known_cards_never_strike() {
    for (recipe, players) in [("mod30", 4), ("mod30", 5), ("cox-info", 5)] {
        let strikes = Table::new(recipe, players).measure(300, |end| end.strikes());
        assert_eq!(strikes, [0; 300], "{recipe}");
    }
}
