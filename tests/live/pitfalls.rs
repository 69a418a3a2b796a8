//! Faults that users have reported in other Hanabi tools. `records.rs` has the checks that range
//! over every real game.

use hanahat::formats::live::{Game, Style};
use hanahat::game::{Clue, Move, Options, Position, Rules, Seat, Setup, Slot, Variant};
use hanahat::solver::Solver;
use serde_json::{Value, json};

use crate::{best, deal, hanahat, losses, object, real_game, real_text, rules};

fn edited(name: &str, edit: impl FnOnce(&mut Value)) -> Result<Game, String> {
    let mut game = serde_json::from_str(&real_text(name)).unwrap();
    edit(&mut game);
    game.to_string()
        .parse::<Game>()
        .map_err(|error| error.to_string())
}

fn review(name: &str) -> Value {
    object(&["review", "-"], real_text(name))
}

#[test]
fn a_discard_at_eight_tokens_is_refused() {
    let game = r#"{"seed": "p2v0s1", "actions": [{"type": 1, "target": 0}]}"#;
    hanahat(&["review", "-"], game).refused(&["turn 1", "Alice", "8 clue tokens"]);
}

#[test]
fn the_token_for_a_five_depends_on_the_variant() {
    for (name, halves) in [
        ("No Variant", 10),
        ("Throw It in a Hole (5 Suits)", 8),
        ("Clue Starved (5 Suits)", 9),
    ] {
        let rules = rules(name, 2);
        let start = Position::new(&rules, &deal(rules.variant(), "r1 r2 r3 r4 r5", ""));
        let round = [
            Move::Play(Slot::new(0)),
            Move::Clue(Seat::new(0), Clue::Rank(5)),
        ];
        assert_eq!(
            start.after(&round.repeat(5)[..9]).unwrap().half_tokens(),
            halves,
            "{name}"
        );
    }
}

#[test]
fn options_that_change_the_rules_are_refused_by_name() {
    for option in ["detrimentalCharacters", "allOrNothing", "inventedLater"] {
        let game = json!({"seed": "p2v0s1", "options": {option: true}});
        hanahat(&["solve", "-"], game.to_string()).refused(&[option, "not supported"]);
    }
    hanahat(&["solve", "p2v24s1"], "").refused(&["Up or Down"]);
}

#[test]
fn a_token_does_not_always_buy_a_clue() {
    let variant = Variant::named("Null (5 Suits)").unwrap();
    let deal = deal(&variant, "r1 r2 r3 r4 r5 null1 null1 null1 null2 null2", "");
    for (empty_clues, moves) in [(false, 5), (true, 14)] {
        let mut options = Options::default();
        options.empty_clues = empty_clues;
        let rules = Rules::new(variant.clone(), 2, options).unwrap();
        assert_eq!(Position::new(&rules, &deal).legal_moves().count(), moves);
    }
}

#[test]
fn a_stall_is_written_as_a_clue_that_touches_a_card() {
    let rules = rules("Brown (5 Suits)", 2);
    let deal = deal(
        rules.variant(),
        "r5 y5 g5 b5 r4 brown1 brown1 brown1 brown2 brown2",
        "",
    );
    let line = Solver::new().solve(&Position::new(&rules, &deal)).line;
    let export = Game::new(&rules, &deal, &line)
        .unwrap()
        .json(Style::Numbered)
        .unwrap();
    let export: Value = serde_json::from_str(&export).unwrap();
    assert_eq!(
        export["actions"][0],
        json!({"type": 2, "target": 1, "value": 4})
    );
}

#[test]
fn a_suit_that_is_hit_twice_is_charged_once() {
    let rules = rules("standard", 2);
    for (lost, most) in [("r5", 24), ("r5 r4 r4", 23)] {
        let deal = deal(rules.variant(), "", lost);
        let cards = &deal.cards()[..50 - lost.split(' ').count()];
        let setup = Setup::new(
            vec![cards[..5].into(), cards[5..10].into()],
            cards[10..].into(),
        );
        assert_eq!(best(&setup.position(&rules).unwrap()), most);
    }
}

#[test]
fn a_dead_deal_gets_a_reason_that_names_its_cards() {
    for (variant, bottom, most, card) in [
        ("Black (5 Suits)", "black1", 21, "black1"),
        ("standard", "r2 r2", 24, "r2"),
    ] {
        let deal = deal(&Variant::named(variant).unwrap(), "", bottom).to_string();
        let answer = object(&["solve", "-", "-p", "2", "--variant", variant], deal);
        assert!(answer["upper"].as_u64().unwrap() <= most);
        assert!(
            answer["reason"].as_str().unwrap().contains(card),
            "{answer}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn there_is_no_ninth_token() {
    let game = real_game("3p-rainbow-ones-pink-5-suits-12346.json");
    let [before, after] = [36, 37].map(|turn| game.at_turn(turn).unwrap());
    assert_eq!(
        (after.played() - before.played())
            .single()
            .unwrap()
            .rank()
            .number(),
        5
    );
    assert_eq!((before.tokens(), after.tokens()), (8, 8));
}

#[test]
#[ignore = "needs ../shared"]
fn a_game_ends_with_the_third_strike_or_the_last_round() {
    for (name, turns) in [
        ("2p-no-variant-p2v0s5.json", 50),
        ("2p-no-variant-p2v0s1.json", 65),
    ] {
        assert_eq!(real_game(name).moves().len(), turns);
        let clue = json!({"type": 3, "target": 0, "value": 1});
        let error = edited(name, |game| {
            game["actions"].as_array_mut().unwrap().push(clue)
        });
        assert_eq!(
            error.unwrap_err().split(';').next().unwrap(),
            format!("turn {}: the game is already over", turns + 1)
        );
    }
    let last_draw = [63, 64].map(|turn| {
        real_game("2p-no-variant-p2v0s1.json")
            .at_turn(turn)
            .unwrap()
            .deck_left()
    });
    assert_eq!(last_draw, [1, 0]);
    let struck_out = review("2p-no-variant-p2v0s5.json");
    assert_eq!([&struck_out["recorded"], &struck_out["score"]], [0, 13]);
}

#[test]
#[ignore = "needs ../shared"]
fn all_or_nothing_is_never_ignored() {
    let name = "3p-6-suits-78822.json";
    assert!(edited(name, |_| {}).unwrap_err().contains("allOrNothing"));
    let plain = edited(name, |game| game["options"]["allOrNothing"] = json!(false));
    assert_eq!(plain.unwrap().ending().to_string(), "unfinished");
}

#[test]
#[ignore = "needs ../shared"]
fn the_right_turn_is_blamed() {
    let text = hanahat(&["review", "-"], real_text("3p-no-variant-p3v0s13.json")).ok();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("turn 29: Bob discarded r4 and the best score fell from 25 to 24"));
    assert!(text.contains("card 50 of 50, which Bob could not have seen"));

    assert_eq!(losses(&review("3p-no-variant-p3v0s12.json")), "58:1");
    assert!(losses(&review("2p-no-variant-p2v0s19.json")).ends_with("68:1 69:1 70:1 71:1"));
    let at = |name, turn: u64| {
        let review = review(name);
        review["losses"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["turn"] == turn)
            .unwrap()
            .clone()
    };
    let discard = at("6p-no-variant-p6v0s6.json", 53);
    assert_eq!(
        ["pace", "site_max", "before", "after"].map(|it| &discard[it]),
        [0, 24, 22, 21]
    );
    let play = at("5p-no-variant-p5v0s2.json", 50);
    assert_eq!([&play["before"], &play["after"]], [20, 19]);
    assert_eq!(play["move"], "played b5");
}

#[test]
#[ignore = "needs ../shared"]
fn a_slot_given_for_an_order_is_named() {
    let error = edited("3p-no-variant-p3v0s1.json", |game| {
        game["actions"][1]["target"] = json!(1)
    });
    assert!(
        error
            .unwrap_err()
            .starts_with("turn 2: Bob does not hold card 1 and holds 5-9")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn old_shapes_and_old_rules_are_followed() {
    let [new, old] = [
        "3p-no-variant-2906.json",
        "3p-no-variant-2906-suit-key.json",
    ]
    .map(review);
    assert_eq!(new, old);
    let no_suit = edited("3p-no-variant-2906.json", |game| {
        game["deck"][7] = json!({"rank": 1})
    });
    assert_eq!(no_suit.unwrap_err(), "deck[7]: `suitIndex` is missing");
    let name = "2p-omni-ones-white-6-suits-98745.json";
    let wrong_start = edited(name, |game| game["options"]["startingPlayer"] = json!(0));
    assert!(wrong_start.unwrap_err().starts_with("turn 1:"));
    assert_eq!(
        real_game("3p-no-variant-p3v0s20.json").moves()[54],
        Move::PlayDeck
    );
}
