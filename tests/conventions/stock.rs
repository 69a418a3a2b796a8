//! The stock turn, which plays any hat code.

use hanahat::conventions::{Entry, Recipe};
use hanahat::game::{Options, Rules, Variant};
use hanahat::hat::Code;

use crate::games::{Estimate, Table};

/// The built-in codes under the stock turn.
pub fn recipes() -> impl Iterator<Item = Recipe> {
    let codes = [
        Code::mod20(),
        Code::modbot(4),
        Code::mod30(),
        Code::cox_recommend(),
    ];
    codes.into_iter().map(Recipe::stock)
}

fn under_rules_of(name: &str, players: usize, code: Code) -> Table {
    let rules = Entry::named(name).unwrap().designed_rules(players);
    Table::under(&Recipe::stock(code), rules.unwrap())
}

#[test]
fn it_plays_the_mod20_code_move_for_move_as_mod20() {
    let (mut expected, mut log) = (Vec::new(), Vec::new());
    for players in 3..=5 {
        let built_in = Table::new("mod20", players);
        let stock = under_rules_of("mod20", players, Code::mod20());
        for index in 0..200 {
            built_in.play(index, &mut expected);
            stock.play(index, &mut log);
            assert_eq!(log, expected, "deal {index}");
        }
    }
}

#[test]
fn it_plays_a_code_that_gives_information_only() {
    let table = under_rules_of("mod30", 4, Code::mod30());
    assert_eq!(table.measure(200, |end| end.strikes()), [0; 200]);
    assert!(Estimate::of(table.scores(200)).mean > 27.0);
}

#[test]
fn it_never_strikes_out_on_a_code_that_ignores_duplicates() {
    let table = under_rules_of("cox-recommend", 5, Code::cox_recommend());
    let strikes = table.measure(200, |end| end.strikes());
    assert_eq!(strikes.into_iter().max(), Some(2));
}

#[test]
fn it_refuses_a_code_whose_clues_the_rules_may_forbid() {
    for (code, variant, players, empty_clues, message) in [
        (Code::mod20(), "standard", 4, false, "needs empty clues"),
        (Code::mod20(), "4 Suits", 4, true, "sum 9 does not exist"),
        (Code::mod30(), "rainbow", 3, true, "needs 4 players, not 3"),
    ] {
        let mut options = Options::default();
        options.empty_clues = empty_clues;
        let rules = Rules::new(Variant::named(variant).unwrap(), players, options);
        let refusal = Recipe::stock(code).team(&rules.unwrap()).err().unwrap();
        assert!(refusal.to_string().contains(message), "{refusal}");
    }
}
