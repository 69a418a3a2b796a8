//! The solver and the formats under the rules that only hanab.live has.

use std::collections::HashMap;

use hanahat::formats::live::{Game, Style};
use hanahat::game::{ClueKind, Deal, Move, Options, Outcome, Position, Rules, Seat, Variant};
use hanahat::solver::Solver;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Every family, and every option.
fn all_rules() -> Vec<Rules> {
    let variants = [
        "3 Suits",
        "Null (3 Suits)",
        "Null-Ones & Null (3 Suits)",
        "Reversed (3 Suits)",
        "Throw It in a Hole (4 Suits)",
        "Clue Starved (5 Suits)",
        "Critical Fours (5 Suits)",
        "Scarce Ones (5 Suits)",
        "Dark Null (5 Suits)",
        "Orange (3 Suits)",
        "Alternating Clues & Brown (3 Suits)",
    ];
    let options: [fn(&mut Options); 6] = [
        |_| {},
        |it| it.deck_plays = true,
        |it| it.empty_clues = true,
        |it| it.hand_size = Some(6),
        |it| it.hand_size = Some(4),
        |it| it.first_seat = Seat::new(1),
    ];
    let pairs = variants
        .into_iter()
        .flat_map(|name| options.map(|set| (name, set)));
    let rules = pairs.enumerate().map(|(i, (name, set))| {
        let mut options = Options::default();
        set(&mut options);
        Rules::new(Variant::named(name).unwrap(), 2 + i / 6 % 2, options).unwrap()
    });
    rules.collect()
}

/// Random moves until `deck_left` cards remain. It plays what fits, and seldom misplays.
pub fn wander(rules: &Rules, seed: u64, deck_left: usize) -> Game {
    let deal = Deal::random(rules.variant(), seed, 0);
    let (mut position, mut moves) = (Position::new(rules, &deal), Vec::new());
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while position.deck_left() > deck_left && !position.is_over() {
        let weighed = position.legal_moves().map(|action| {
            let weight = match position.preview(action).unwrap().outcome {
                Outcome::Played(_) => 400,
                Outcome::Misplayed(_) => 70,
                Outcome::Discarded(card) if position.trash().contains(card) => 300,
                _ => 100,
            };
            (rng.next_u32() % weight, action)
        });
        let (_, action) = weighed.max_by_key(|it| it.0).unwrap();
        moves.push(position.apply(action).unwrap().action);
    }
    Game::new(rules, &deal, &moves).unwrap()
}

/// The best score by trying every legal move. Clues of one kind are alike, so one stands for them.
/// Unlike `PlainSearch` it cuts no line by pace or lost cards, so it shares no bound with the solver.
fn plain_best(position: &Position, seen: &mut HashMap<String, u8>) -> u8 {
    let sorted = |seat| {
        let mut cards: Vec<_> = position.hand(seat).cards().collect();
        cards.sort();
        cards
    };
    let hands: Vec<_> = position.rules().seats().map(sorted).collect();
    let key = format!("{:?}{hands:?}{:?}", **position, position.last_clue());
    if let Some(&known) = seen.get(&key) {
        return known;
    }
    let cards = position
        .legal_moves()
        .filter(|it| !matches!(it, Move::Clue(..)));
    let mut best = position.cards_played();
    let of_kind = |kind| {
        (position.legal_clues()).find(|it| matches!(it, Move::Clue(_, clue) if clue.kind() == kind))
    };
    for action in cards.chain(
        [ClueKind::Rank, ClueKind::Colour]
            .into_iter()
            .filter_map(of_kind),
    ) {
        best = best.max(plain_best(&position.after(&[action]).unwrap(), seen));
    }
    seen.insert(key, best);
    best
}

#[test]
fn endings_are_solved_as_by_plain_search() {
    for (seed, rules) in (0..).zip(all_rules()) {
        let game = wander(&rules, seed, 4 - rules.players());
        let solution = Solver::new().solve(&game.end());
        let expected = plain_best(&game.end(), &mut HashMap::new());
        assert_eq!([solution.best, solution.upper], [expected; 2], "{rules}");
        assert_eq!(
            game.end().after(&solution.line).unwrap().cards_played(),
            expected
        );
    }
}

#[test]
fn a_player_who_cannot_clue_cannot_stall() {
    // Bob gets a second turn only if Alice leaves the last card to him.
    let position = "variant: Null (3 Suits); stacks: 5 5 2; tokens: 5; deck: r1; \
        hands: r1 r2 r3 r4 blue2 | null3 null4 null5 null1 null1";
    let best =
        |empty| crate::object(&["solve", position, "--empty-clues", empty], "")["best"].clone();
    assert_eq!([best("false"), best("true")], [13, 14]);
}

#[test]
fn links_of_each_generation_are_read_and_written() {
    let deck =
        "https://hanab.live/replay-json/315mmphexkydblirwuap-fnuqcfvaxchpfktvkdsi-saggqwlrjobnu";
    let [old, four_parts, new] = [
        "02lbag-oafb,0",
        "02lbag-oafb,0,p3v0s1",
        "02lcah-obfc,0,p3v0s1",
    ]
    .map(|rest| format!("{deck},{rest}"));
    let game: Game = format!("{new}#3").parse().unwrap();
    assert_eq!(game.moves().len(), 4);
    assert_eq!(game.link(Style::Numbered).unwrap(), old);
    assert_eq!(game.link(Style::Named).unwrap(), new);
    for link in [old.replace("/replay-", "/shared-replay-"), four_parts] {
        assert_eq!(link.parse::<Game>().unwrap().moves(), game.moves());
    }
}

#[test]
fn every_spelling_of_the_json_gives_the_same_moves() {
    let moves = |actions: &str| {
        let game: Game = format!(r#"{{"seed": "p3v0s1", "actions": [{actions}]}}"#)
            .parse()
            .unwrap();
        game.moves().to_vec()
    };
    let expected = moves(
        r#"{"type":2,"target":1,"value":2}, {"type":0,"target":6}, {"type":3,"target":0,"value":5}"#,
    );
    for actions in [
        r#"{"type":"clue","receiverIndex":1,"clue":{"type":"color","color":2}}, {"type":"play","order":6},
           {"type":"clue","target":0,"clue":{"type":"rank","value":5}}"#,
        r#"{"type":"colorClue","target":1,"colorIndex":2}, {"type":"play","target":6},
           {"type":"rankClue","target":0,"rank":5}"#,
        r#"{"type":0,"target":1,"clue":{"type":1,"value":2}}, {"type":1,"target":6,"clue":null},
           {"type":0,"target":0,"clue":{"type":0,"value":5}}"#,
    ] {
        assert_eq!(moves(actions), expected);
    }
}
