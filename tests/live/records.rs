//! The site's real games, seeds and list of variants.

use std::collections::HashMap;

use hanahat::formats::live::{Game, Style, shuffled_deck};
use hanahat::game::{Card, CardSet, Clue, Rank, Suit, Variant};
use hanahat::solver::Solver;

use crate::{assert_same_game, best, hanahat, losses, object, real_text, shared};

type Row = HashMap<String, String>;

fn table(path: &str) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .delimiter(b'\t')
        .quoting(false)
        .from_path(shared(path));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

/// The games that replay, with their rows.
fn replayed() -> Vec<(Row, Game)> {
    let read = |row: Row| match real_text(&row["file"]).parse::<Game>() {
        Ok(game) => Some((row, game)),
        Err(error) => {
            let message = error.to_string();
            let named = |feature| message.contains(feature);
            assert!(named("not supported"), "{}: {message}", row["file"]);
            assert!(named("allOrNothing") || named("Up or Down"));
            None
        }
    };
    table("hanab-live/games/SOURCES.tsv")
        .into_iter()
        .filter_map(read)
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn games_replay_to_their_recorded_ends_or_are_refused_by_name() {
    let games = replayed();
    assert_eq!(games.len(), 70);
    for (row, game) in games {
        // Two records run on after the site ended the game.
        let turns: usize = row["turns"].parse().unwrap();
        let runs_on = ["4p-no-variant-p4v0s5.json", "5p-no-variant-p5v0s19.json"];
        assert_eq!(game.moves().len() > turns, runs_on.contains(&&*row["file"]));
        let end = game.at_turn(turns + 1).unwrap();
        for (column, found) in [
            ("final_score", game.recorded_score().to_string()),
            ("cards_played", end.cards_played().to_string()),
            ("end", game.ending().to_string()),
            ("strikes", end.strikes().to_string()),
            ("tokens", end.tokens().to_string()),
            ("deck_left", end.deck_left().to_string()),
        ] {
            assert_eq!(found, row[column], "{column} of {}", row["file"]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn reviews_match_the_independent_solver_turn_for_turn() {
    let rows = table("deals/reviews.tsv");
    assert_eq!(rows.len(), 50);
    for row in rows {
        let review = object(&["review", "-"], real_text(&row["file"]));
        let found = [
            review["best"].to_string(),
            review["score"].to_string(),
            losses(&review),
        ];
        assert_eq!(
            found,
            ["best", "score", "losses"].map(|it| &*row[it]),
            "{}",
            row["file"]
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_best_score_never_rises_and_is_never_beaten() {
    for (row, game) in replayed() {
        let turns = 1..=game.moves().len() + 1;
        let bests: Vec<_> = turns
            .map(|turn| best(&game.at_turn(turn).unwrap()))
            .collect();
        assert!(bests.is_sorted_by(|a, b| a >= b), "{}", row["file"]);
        assert!(bests[bests.len() - 1] >= game.end().cards_played());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_survive_every_format_that_can_carry_them() {
    let export = ["export", "-"];
    let mut refusals = 0;
    for (row, game) in replayed() {
        let numbered = game.json(Style::Numbered).unwrap();
        for form in [["json", "named"], ["link", "named"], ["link", "numbered"]] {
            let written = hanahat(
                &[&export[..], &["--as", form[0], "--style", form[1]]].concat(),
                &numbered,
            );
            if written.code != 0 {
                written.refused(&["cannot carry"]);
                refusals += 1;
                continue;
            }
            let back = hanahat(
                &[&export[..], &["--style", "numbered"]].concat(),
                written.out,
            );
            let back: Game = back.ok().parse().unwrap();
            let turns = row["turns"].parse().unwrap();
            assert_eq!(
                back.moves(),
                &game.moves()[..turns],
                "{} as {form:?}",
                row["file"]
            );
            assert_same_game(&back, &game, form[0] == "link");
            if form[1] == "named" {
                assert_eq!(back.ending(), game.ending());
            }
        }
    }
    assert!(refusals < 60, "{refusals}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_seed_gives_its_real_deck() {
    let rows = table("hanab-live/seeds.tsv");
    assert_eq!(rows.len(), 148);
    for row in rows {
        let deck = shuffled_deck(&row["seed"], &row["variant"]).unwrap();
        let deck: Vec<_> = deck
            .iter()
            .map(|(suit, rank)| format!("{suit}{rank}"))
            .collect();
        assert_eq!(deck.join(" "), row["deck"], "{}", row["seed"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_variant_is_worked_out_from_its_id() {
    let mut scored = 0;
    for row in table("hanab-live/variants.tsv") {
        let name = &row["name"];
        let deck = shuffled_deck("p2v0s1", name).unwrap();
        assert_eq!(deck.len().to_string(), row["deck_size"], "{name}");
        let game = format!("p2v{}s1", row["id"]).parse::<Game>();
        if ["up-or-down", "sudoku"].contains(&&*row["family"]) {
            let error = game.unwrap_err().to_string();
            assert!(
                error.contains(&format!("{name:?} is not supported")),
                "{error}"
            );
            continue;
        }
        let game = game.unwrap();
        let variant = game.rules().variant();
        check_variant(variant, &row);
        assert!(Solver::with_budget(100_000).score(&game.start()).best > 0);
        let written: Game = Game::new(game.rules(), game.start().deal(), &[]).unwrap();
        let id = format!(r#""variantId":{}}}"#, row["id"]);
        assert!(written.json(Style::Named).unwrap().contains(&id), "{name}");
        scored += 1;
    }
    assert_eq!(scored, 2_360);
}

fn check_variant(variant: &Variant, row: &Row) {
    let name = &row["name"];
    assert_eq!(variant.site_name(), Some(&**name));
    assert_eq!(variant.max_score().to_string(), row["max_score"], "{name}");
    let (ranks, colours): (Vec<_>, Vec<_>) =
        variant.clues().partition(|it| matches!(it, Clue::Rank(_)));
    let numbers = (1..=5).filter(|&rank| ranks.contains(&Clue::Rank(rank)));
    assert_eq!(
        numbers.map(|it| it.to_string()).collect::<String>(),
        row["clue_ranks"],
        "{name}"
    );
    let colours: Vec<_> = colours
        .into_iter()
        .map(|it| variant.clue_name(it))
        .collect();
    assert_eq!(
        colours.join(","),
        row["clue_colors"].to_lowercase(),
        "{name}"
    );

    let card = |suit: usize, rank: u8| {
        let printed = Card::new(Suit::new(suit), Rank::new(rank));
        variant.parse_card(&printed.to_string()).unwrap()
    };
    for (suit, own) in row["suit_colors"].split('/').enumerate() {
        let listed = |column: &str| row[column].contains(&suit.to_string());
        assert_eq!(
            variant.copies().count(card(suit, 2)) == 1,
            listed("one_of_each"),
            "{name}"
        );
        assert_eq!(
            card(suit, 1).rank().number() == 5,
            listed("reversed"),
            "{name}"
        );
        let is_orange = variant.suit_name(Suit::new(suit)).ends_with("Orange");
        assert_eq!(is_orange, listed("inverted"), "{name}");
        // Where no flag bends them, a suit's own colours are the ones that touch its 3.
        if own.is_empty()
            || row["flags"].contains("synesthesia")
            || row["flags"].contains("colorCluesTouchNothing")
        {
            continue;
        }
        for colour in 0..colours.len() as u8 {
            let touches = variant
                .touched_by(Clue::Colour(colour))
                .unwrap()
                .contains(card(suit, 3));
            assert_eq!(
                touches,
                own.contains(&colour.to_string()),
                "{name}, suit {suit}"
            );
        }
    }
    let touched: Vec<_> = variant
        .clues()
        .filter_map(|it| variant.touched_by(it))
        .collect();
    if !touched.contains(&CardSet::EMPTY) {
        let untouched = touched
            .into_iter()
            .fold(variant.faces(), |rest, it| rest - it);
        let digits: Vec<_> = row["unclueable"]
            .bytes()
            .filter(u8::is_ascii_digit)
            .collect();
        let listed = digits
            .chunks(2)
            .map(|it| card(usize::from(it[0] - b'0'), it[1] - b'0'));
        assert_eq!(untouched, listed.collect(), "{name}");
    }
}
