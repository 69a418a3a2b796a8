//! The endings of `../shared`, whose answers come from independent searches.

use hanahat::task::{self, EndingsRequest};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../shared/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Whether two fractions such as `3/4` or `1` are equal.
fn is_same(found: &Option<String>, expected: &str) -> bool {
    let parts = |text: &str| {
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        [top, bottom].map(|it| it.parse::<u128>().unwrap())
    };
    let ([a, b], [c, d]) = (parts(found.as_ref().unwrap()), parts(expected));
    a * d == b * c
}

#[test]
#[ignore = "needs ../shared"]
fn every_value_of_the_tables_view_comes_out_exactly() {
    let (table, mut values) = (read("endings/endings.tsv"), 0);
    for row in rows(&table) {
        let mut request = EndingsRequest::new(row[0]);
        (request.target, request.max_orders, request.samples) = (Some(25), 1, 1);
        request.work.budget = Some(100_000_000);
        let turn = task::endings(request).unwrap();
        assert!(
            is_same(&turn.chance_fraction, &format!("{}/{}", row[1], row[2])),
            "{row:?}"
        );
        let stacks = row[0].split(';').next().unwrap().split(' ').skip(1);
        let is_trash = |card: &str| {
            stacks
                .clone()
                .any(|top| top[..1] == card[..1] && top >= card)
        };
        for (name, wins) in row[3].split(' ').map(|it| it.split_once('=').unwrap()) {
            let named = turn.moves.iter().filter(|it| match it.card.as_deref() {
                Some(card) => {
                    name == format!(
                        "{}-{}",
                        it.action,
                        if is_trash(card) { "trash" } else { card }
                    )
                }
                None => name == it.action,
            });
            let right = named.map(|it| is_same(&it.chance_fraction, &format!("{wins}/{}", row[2])));
            assert_eq!(right.min(), Some(true), "{name} of {row:?}");
            values += 1;
        }
    }
    assert!(values > 300);
}

#[test]
#[ignore = "needs ../shared"]
fn every_value_of_the_seats_view_comes_out_exactly() {
    let (table, mut values) = (read("endings/seat.tsv"), 0);
    for row in rows(&table) {
        let turn = task::seat_endings(EndingsRequest::new(row[0])).unwrap();
        assert_eq!(turn.chance_target, 25);
        for (name, chance) in row[2].split(' ').map(|it| it.split_once('=').unwrap()) {
            let named = turn
                .moves
                .iter()
                .filter(|it| match (it.to, &it.clue, &it.card) {
                    (Some(to), Some(clue), _) => {
                        name == format!("clue-{}-to-{}", &clue[..1], to + 1)
                    }
                    (.., Some(card)) => it.action != "discard" && name == format!("play-{card}"),
                    _ => false,
                });
            let right = named.map(|it| is_same(&it.chance_fraction, chance));
            assert_eq!(right.min(), Some(true), "{name} of {row:?}");
            values += 1;
        }
    }
    assert!(values > 80);
}

#[test]
#[ignore = "needs ../shared"]
fn a_move_that_wins_only_with_the_deck_seen_is_not_recommended() {
    let mut request = EndingsRequest::new(read("hanab-live/games/4p-no-variant-p4v0s17.json"));
    request.turn = Some(49);
    let turn = task::endings(request.clone()).unwrap();
    let made = turn.moves.iter().find(|it| it.made).unwrap();
    assert_eq!(
        (&*turn.moves[0].words, turn.moves[0].chance),
        ("play b3", 1.0)
    );
    assert_eq!(
        (&*made.words, made.chance, made.share),
        ("play p5", 0.8, 1.0)
    );
    let first = &task::story(request).unwrap().turns[0];
    assert_eq!((first.turn, first.chance, first.error), (49, 1.0, 0.2));
    assert_eq!(first.better.as_deref(), Some("Alice plays b3"));
}
