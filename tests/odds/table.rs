//! The table's view: its values, its ranges, and its limits.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hanahat::Hook;
use hanahat::analysis::Endings;
use hanahat::game::{Card, Move, Options, Position, Rules, Setup, Variant};
use hanahat::odds::{Chance, Cut, Odds};
use proptest::prelude::*;

use crate::cases::{self, Case, cases_of, endings, for_all, openings};
use crate::plain::PlainOdds;

/// Cases, with how far below the highest score that the discards allow to aim.
fn aimed(cases: impl Strategy<Value = Case>) -> impl Strategy<Value = (Case, u8)> {
    (cases, prop_oneof![3 => Just(0), 1 => 1..=2u8])
}

/// A score that the turns left may allow.
pub fn target(position: &Position, below: u8) -> u8 {
    let turns = position.deck_left() + position.turns_left().unwrap_or(position.rules().players());
    (position.cards_played() + position.needed().len().min(turns) as u8).saturating_sub(below)
}

/// Compares the position and each move with the plain search. It returns how often each kind of case
/// came up with a chance that is neither nil nor certain, and how often each rule saved work.
fn compare(count: u32, cases: impl Strategy<Value = Case>) -> BTreeMap<String, u32> {
    let seen = RefCell::new(BTreeMap::new());
    for_all(count, aimed(cases), |(case, below)| {
        let position = case.end();
        let (mut odds, options) = (Odds::new(&case.rules), case.rules.options());
        // Chances are seldom open but at the highest score with any.
        let mut highest = target(&position, 0);
        while odds.chance(&position, highest).wins()[1] == 0 {
            let wins = PlainOdds::new(highest).wins(&position);
            assert!(wins.is_none_or(|wins| wins == 0), "target {highest}");
            highest -= 1;
        }
        let target = highest.saturating_sub(below);
        let mut plain = PlainOdds::new(target);
        let Some(wins) = plain.wins(&position) else {
            return;
        };
        let chance = odds.chance(&position, target);
        assert_eq!(chance.wins(), [wins; 2], "target {target}");
        for (action, after) in odds.moves(&position, target) {
            if let Some(wins) = plain.after(&position, action) {
                assert_eq!(after.wins(), [wins; 2], "{action:?}, target {target}");
            }
        }
        let kinds = [
            (format!("{} players", case.rules.players()), true),
            (format!("{} tokens", position.tokens()), true),
            ("half a token".into(), position.half_tokens() % 2 == 1),
            (
                "a lower target".into(),
                target < position.cards_played() + position.needed().len() as u8,
            ),
            ("empty clues".into(), options.empty_clues),
            ("discard at max".into(), options.discard_at_max),
            ("deck plays".into(), options.deck_plays),
            ("strikeout keeps score".into(), !options.strikeout_zeroes),
            (
                "last strike".into(),
                position.strikes() + 1 == options.strikes,
            ),
            ("any".into(), true),
        ];
        let kinds = kinds
            .into_iter()
            .filter(|it| it.1 && (1..chance.cases()).contains(&wins));
        let cuts = Cut::ALL.into_iter().filter(|&cut| odds.has_used(cut));
        for kind in kinds
            .map(|it| it.0)
            .chain(cuts.map(|cut| format!("{cut:?}")))
        {
            *seen.borrow_mut().entry(kind).or_default() += 1;
        }
    });
    seen.into_inner()
}

fn assert_seen(seen: &BTreeMap<String, u32>, least: u32, kinds: &[&str]) {
    for &kind in kinds {
        assert!(seen.get(kind) >= Some(&least), "{kind} in {seen:?}");
    }
}

const OPTIONS: [&str; 9] = [
    "0 tokens",
    "1 tokens",
    "8 tokens",
    "a lower target",
    "empty clues",
    "discard at max",
    "deck plays",
    "strikeout keeps score",
    "last strike",
];

#[test]
fn it_equals_a_plain_search_under_every_option_with_each_rule_in_use() {
    let stage = (cases::rules(3), [(); 6].map(|()| 0..=3u8), 2..=5usize).prop_map(|it| (it, true));
    let seen = compare(2_500, prop_oneof![cases::cases(4), cases_of(stage, 0)]);
    assert_seen(&seen, 10, &OPTIONS);
    assert_seen(
        &seen,
        3,
        &[
            "2 players",
            "3 players",
            "4 players",
            "5 players",
            "6 players",
        ],
    );
    // The narrower games come into use only past the budget, which another test covers.
    for cut in Cut::ALL.into_iter().filter(|&cut| cut != Cut::Narrowed) {
        assert_seen(&seen, 10, &[&format!("{cut:?}")]);
    }
}

#[test]
fn it_equals_a_plain_search_where_fewer_tokens_come_back() {
    let names =
        prop::sample::select(&["Clue Starved (3 Suits)", "Throw It in a Hole (4 Suits)"][..]);
    let rules = (names, 2..=4usize, 1..=2u8).prop_map(|(name, players, hand)| {
        let mut options = Options::default();
        options.hand_size = Some(hand);
        Rules::new(Variant::named(name).unwrap(), players, options).unwrap()
    });
    let stage = (rules, [(); 6].map(|()| 0..=3u8), 2..=5usize).prop_map(|it| (it, true));
    assert_seen(
        &compare(500, cases_of(stage, 2)),
        5,
        &["half a token", "0 tokens", "1 tokens", "8 tokens"],
    );
}

#[test]
fn it_equals_a_plain_search_with_orange_suits_and_alternating_clues() {
    assert_seen(
        &compare(1_000, cases_of(endings(cases::twisted_rules(2)), 4)),
        3,
        &OPTIONS,
    );
}

#[test]
fn it_equals_a_plain_search_in_speedruns() {
    let rules = || cases::small_rules().prop_map(cases::speedrun).boxed();
    let cases = cases_of(prop_oneof![openings(rules()), endings(rules())], 2);
    assert_seen(&compare(1_000, cases), 3, &OPTIONS);
}

#[test]
fn it_equals_a_plain_search_with_more_copies_than_the_packed_state_counts() {
    let rules = (2..=3usize, 1..=2u8).prop_map(|(players, hand)| {
        let mut options = Options::default();
        options.hand_size = Some(hand);
        Rules::new(Variant::custom(1, &[5, 1, 4, 1]).unwrap(), players, options).unwrap()
    });
    assert_seen(
        &compare(100, cases_of(openings(rules.boxed()), 4)),
        10,
        &["any"],
    );
}

/// Cases too large for the plain search.
fn larger() -> impl Strategy<Value = (Case, u8)> {
    let rules = prop_oneof![4 => cases::rules(4), 1 => cases::twisted_rules(3)];
    aimed(cases_of(endings(rules.boxed()), 2))
}

#[test]
fn no_chance_exceeds_the_average_over_orders() {
    let below = RefCell::new(0);
    for_all(250, larger(), |(case, lower)| {
        let (position, mut endings) = (case.end(), Endings::default());
        let target = target(&position, lower);
        if position.is_over() || position.deck_left() > 5 {
            return;
        }
        endings.target = Some(target);
        let (outlook, chances) = (
            endings.weigh(&position, |_, _| ()),
            Odds::new(&case.rules).moves(&position, target),
        );
        for (prospect, (action, chance)) in outlook.moves.iter().zip(chances) {
            assert!(outlook.exact && prospect.open == 0 && prospect.action == action);
            let hidden = chance.wins()[1] * u128::from(outlook.orders);
            let seen = u128::from(prospect.reachable) * chance.cases();
            assert!(hidden <= seen, "{action:?}");
            *below.borrow_mut() += u32::from(hidden < seen);
        }
    });
    assert!(below.into_inner() > 10);
}

fn assert_holds(range: Chance, truth: Chance) {
    let ([low, high], wins) = (range.wins(), truth.wins()[0]);
    assert!(
        truth.is_exact() && (low..=high).contains(&wins),
        "{range:?} for {truth:?}"
    );
    assert_eq!(range.interval()[0] == range.interval()[1], range.is_exact());
}

#[test]
fn a_small_budget_gives_a_range_that_holds_the_chance() {
    let (open, narrowed) = (RefCell::new(0), RefCell::new(0));
    for_all(400, (larger(), 0..11u32), |((case, below), digits)| {
        let position = case.end();
        let (target, mut whole) = (target(&position, below), Odds::new(&case.rules));
        // The second question builds on the ranges that the first left in the table.
        let mut odds = Odds::new(&case.rules).with_budget(3 << digits);
        let chance = odds.chance(&position, target);
        assert_holds(chance, whole.chance(&position, target));
        let moves = odds
            .moves(&position, target)
            .into_iter()
            .zip(whole.moves(&position, target));
        moves.for_each(|(range, truth)| assert_holds(range.1, truth.1));
        *open.borrow_mut() += u32::from(!chance.is_exact());
        *narrowed.borrow_mut() += u32::from(odds.has_used(Cut::Narrowed));
    });
    assert!(open.into_inner() > 50 && narrowed.into_inner() > 20);
}

/// Three players short of tokens, which takes some hundred thousand nodes.
fn hard(rules: &Rules) -> Position<'_> {
    let cards = |text: &str| Vec::from_iter(text.split(' ').map(|it| it.parse::<Card>().unwrap()));
    let hands = ["r5 g4 y1 b1 p1", "b5 g3 r1 y2 p2", "y5 r4 b4 g1 p1"].map(cards);
    let mut setup = Setup::new(hands.into(), cards("g5 p5 r3 r3 b4 g4 y1 r1 b2 g2"));
    (setup.stacks, setup.half_tokens) = (vec![2, 4, 2, 3, 4], 2);
    setup.position(rules).unwrap()
}

fn three_players() -> Rules {
    Rules::new(Variant::standard(), 3, Options::default()).unwrap()
}

#[test]
fn the_number_of_threads_changes_no_range() {
    let rules = three_players();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            Odds::new(&rules)
                .with_budget(90_000)
                .moves(&hard(&rules), 25)
        })
    };
    let alone = on(1);
    assert!(
        alone
            .iter()
            .any(|it| !it.1.is_exact() && it.1.wins()[0] > 0)
    );
    assert_eq!([on(2), on(5)], [alone.clone(), alone]);
}

#[test]
fn little_memory_costs_nodes_and_changes_no_chance() {
    let rules = three_players();
    let (mut roomy, mut tight) = (Odds::new(&rules), Odds::new(&rules).with_memory(4 << 20));
    let chances = roomy.moves(&hard(&rules), 25);
    assert!(chances.iter().all(|it| it.1.is_exact()));
    assert_eq!(tight.moves(&hard(&rules), 25), chances);
    assert!(tight.nodes() > roomy.nodes());
}

#[test]
fn one_table_serves_the_moves_and_turns_of_a_game() {
    let rules = three_players();
    let (position, mut odds) = (hard(&rules), Odds::new(&rules));
    let moves = odds.moves(&position, 25);
    let first = odds.nodes();
    let clue = moves
        .iter()
        .find(|it| matches!(it.0, Move::Clue(..)))
        .unwrap();
    assert_eq!(odds.chance(&position.after(&[clue.0]).unwrap(), 25), clue.1);
    assert_eq!(
        Some(odds.chance(&position, 25).wins()),
        moves.iter().map(|it| it.1.wins()).max()
    );
    assert!(odds.nodes() - first < first / 100);
}

#[test]
fn a_cancelled_question_gives_a_range_at_once() {
    let rules = three_players();
    let mut odds = Odds::new(&rules).with_hook(Hook::default().cancel_when(|| true));
    let range = odds.chance(&hard(&rules), 25);
    assert!(!range.is_exact() && odds.nodes() < 10);
    assert_holds(range, Odds::new(&rules).chance(&hard(&rules), 25));
}
