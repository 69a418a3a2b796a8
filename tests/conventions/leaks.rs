//! No convention but `cheat` acts on a card that its seat cannot see.
//!
//! A game is played, and the cards that one mover cannot see are reshuffled in a way that fits
//! every clue so far. Fresh players then sit through the same moves on that other deal. The mover
//! has seen the same game, so each of its decisions must be the same.

use std::sync::Mutex;

use hanahat::conventions::{Convention, Decision, Entry, Player, Recipe, Team};
use hanahat::formats::code_file::CodeFile;
use hanahat::game::Variant;
use hanahat::game::{CardSet, Deal, Event, Hand, Move, Outcome, Position, Rules, Seat, Slot, View};
use hanahat::hat::Code;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// The deal with some of the cards that the next mover cannot see swapped, as far as each still
/// fits the clues that it was given.
fn disguise(start: Position, past: &[Decision], swaps: &[(Index, Index)]) -> Deal {
    let variant = start.rules().variant();
    let (mut position, mut cards) = (start, start.deal().cards().to_vec());
    let mut fits = vec![CardSet::ALL; cards.len()];
    let places = |position: &Position, seat| -> Vec<_> {
        let place = |slot| Some(position.order(seat, Slot::new(slot))?.index());
        (0..).map_while(place).collect()
    };
    for made in past {
        let event = position.apply(made.action).unwrap();
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            let faces = variant.touched_by(clue).unwrap();
            for (slot, place) in places(&position, to).into_iter().enumerate() {
                let was_touched = touched.contains(Slot::new(slot));
                fits[place] &= if was_touched {
                    faces
                } else {
                    CardSet::ALL - faces
                };
            }
        }
    }
    let mut hidden = places(&position, position.mover());
    hidden.extend(cards.len() - position.deck_left()..cards.len());
    for (a, b) in swaps {
        let (a, b) = (*a.get(&hidden), *b.get(&hidden));
        if fits[a].contains(cards[b]) && fits[b].contains(cards[a]) {
            cards.swap(a, b);
        }
    }
    Deal::new(variant, &cards).unwrap()
}

/// Looks for a decision that depends on a hidden card, and shrinks the first that it finds.
fn find_leak(rules: &Rules, cases: u32, team: impl Fn() -> Box<dyn Team>) -> Option<String> {
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    });
    let swaps = prop::collection::vec(any::<(Index, Index)>(), 60..120);
    let inputs = (any::<u64>(), any::<Index>(), any::<bool>(), swaps);
    let result = runner.run(&inputs, |(index, turn, late, swaps)| {
        let mut real = Position::new(rules, &Deal::random(rules.variant(), 3, index));
        let mut log = Vec::new();
        team().play(real, &mut log).unwrap();
        // Half of the cases fall in the last turns, where conventions gamble and search.
        let span = if late { log.len().min(10) } else { log.len() };
        log.truncate(log.len() - turn.index(span));
        let mut other = Position::new(rules, &disguise(real, &log[..log.len() - 1], &swaps));
        let suspect = rules.after(real.mover(), (log.len() - 1) % rules.players());

        let team = team();
        let mut players: Vec<_> = rules
            .seats()
            .map(|seat| team.seat(rules, seat).unwrap())
            .collect();
        for (turn, made) in (1..).zip(&log) {
            // Every mover thinks, since thinking may write to state that the seats share.
            let mover = other.mover();
            let chosen = players[mover.index()].act(&other.view(mover));
            prop_assert!(mover != suspect || chosen == *made, "leak on turn {turn}");
            if turn < log.len() {
                let event = real.apply(made.action).unwrap();
                for (seat, player) in rules.seats().zip(&mut players) {
                    player.observe(&other.view(seat), &event);
                }
                assert_eq!(other.apply(made.action), Ok(event), "the disguise shows");
            }
        }
        Ok(())
    });
    result.err().map(|error| match error {
        TestError::Fail(reason, (index, ..)) => format!("deal {index}: {reason}"),
        TestError::Abort(reason) => panic!("{reason}"),
    })
}

fn assert_honest(recipe: &Recipe, rules: &Rules, cases: u32) {
    let leak = find_leak(rules, cases, || recipe.team(rules).unwrap());
    assert_eq!(leak, None, "{recipe} ({rules})");
}

#[test]
fn no_convention_acts_on_a_hidden_card() {
    for entry in Entry::all().filter(|entry| entry.name != "cheat") {
        for players in entry.players.clone() {
            let rules = entry.designed_rules(players).unwrap();
            assert_honest(&Recipe::new(entry), &rules, 100);
        }
    }
}

#[test]
fn nor_does_milliner_on_its_other_decks() {
    let recipe: Recipe = "milliner".parse().unwrap();
    for name in ["six", "rainbow", "black"] {
        for players in recipe.entry().players.clone() {
            let rules = Rules::new(
                Variant::named(name).unwrap(),
                players,
                recipe.entry().options,
            );
            assert_honest(
                &recipe,
                &rules.unwrap(),
                if players == 2 { 30 } else { 100 },
            );
        }
    }
}

#[test]
fn nor_does_any_other_reading() {
    for entry in Entry::all() {
        let rules = entry.designed_rules(*entry.players.end()).unwrap();
        for setting in entry.settings {
            for value in &setting.values[1..] {
                let mut recipe = Recipe::new(entry);
                recipe.set(setting.key, value).unwrap();
                assert_honest(&recipe, &rules, 50);
            }
        }
    }
}

#[test]
fn nor_does_the_stock_turn() {
    let rules = Entry::named("mod30").unwrap().designed_rules(4).unwrap();
    for code in [Code::mod20(), Code::modbot(4), Code::mod30()] {
        assert_honest(&Recipe::stock(code), &rules, 50);
    }
}

#[test]
fn nor_does_a_convention_file() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/codes"));
    let texts = folder
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let mut in_turn = 0;
    for text in texts {
        // Those of version 1 play the default turn too.
        let file: CodeFile = text.replace("version = 1", "version = 2").parse().unwrap();
        let rules = Rules::new(file.variant, file.players, file.options).unwrap();
        assert_honest(&Recipe::stock(file.code), &rules, 100);
        in_turn += usize::from(text.contains("\"in turn\""));
    }
    assert!(in_turn >= 5);
}

#[test]
fn cheat_cannot_be_seated_with_a_plain_view() {
    let recipe: Recipe = "cheat".parse().unwrap();
    let rules = recipe.entry().designed_rules(3).unwrap();
    assert!(
        recipe
            .team(&rules)
            .unwrap()
            .seat(&rules, Seat::new(0))
            .is_none()
    );
}

/// When the players of [`Whispering`] pass on the hands that they see.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Whisper {
    Never,
    OnTheirTurn,
    OnEveryMove,
    /// So that the leak is something remembered from long ago.
    OnTheFirstMove,
}

/// `mod20`, but the players share a notepad, and one who finds a play on it makes that play.
struct Whispering {
    honest: Box<dyn Team>,
    when: Whisper,
    notepad: Mutex<[Hand; 6]>,
}

struct Whisperer<'a>(&'a Whispering, Box<dyn Player + 'a>);

impl Convention for Whispering {
    type Player<'a> = Whisperer<'a>;

    fn player<'a>(&'a self, rules: &'a Rules, seat: Seat) -> Whisperer<'a> {
        Whisperer(self, self.honest.seat(rules, seat).unwrap())
    }
}

impl Whisperer<'_> {
    fn whisper(&self, view: &View, now: Whisper) {
        for (seat, hand) in view.others().filter(|_| self.0.when == now) {
            self.0.notepad.lock().unwrap()[seat.index()] = hand;
        }
    }
}

impl Player for Whisperer<'_> {
    fn act(&mut self, view: &View) -> Decision {
        self.whisper(view, Whisper::OnTheirTurn);
        let own = self.0.notepad.lock().unwrap()[view.seat().index()];
        match own.slots(view.playable()).oldest() {
            Some(slot) => Decision::new(Move::Play(slot), "peek"),
            None => self.1.act(view),
        }
    }

    fn observe(&mut self, view: &View, event: &Event) {
        self.whisper(view, Whisper::OnEveryMove);
        if view.turn() == 1 {
            self.whisper(view, Whisper::OnTheFirstMove);
        }
        self.1.observe(view, event);
    }
}

#[test]
fn a_convention_made_to_leak_is_caught() {
    let recipe: Recipe = "mod20".parse().unwrap();
    let rules = recipe.entry().designed_rules(4).unwrap();
    let leak = |when| {
        find_leak(&rules, 100, || {
            Box::new(Whispering {
                honest: recipe.team(&rules).unwrap(),
                when,
                notepad: Mutex::new([Hand::EMPTY; 6]),
            })
        })
    };
    assert_eq!(leak(Whisper::Never), None);
    for when in [
        Whisper::OnTheirTurn,
        Whisper::OnEveryMove,
        Whisper::OnTheFirstMove,
    ] {
        assert!(leak(when).unwrap().contains("leak on turn"), "{when:?}");
    }
}
