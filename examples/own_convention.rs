//! A convention of your own in one file: a clue means "play the newest card that it touches".
//!
//! Run it with `cargo run --release --example own_convention`. It plays the convention, measures
//! what one of its rules is worth, and asks the loss ledger which rules lose the points.

use std::collections::BTreeMap;
use std::error::Error;

use hanahat::conventions::{Convention, Decision, Player, Team, Without};
use hanahat::game::{Clue, Variant, View};
use hanahat::game::{Deal, Event, Move, Options, Outcome, Position, Rules, Seat, Slot};
use hanahat::loss::Ledger;
use hanahat::solver::Solver;

const GAMES: u32 = 500;

/// What all seats agree on beforehand.
struct Newest {
    without: Without,
}

impl Convention for Newest {
    type Player<'a> = Mind;

    /// A mind keeps no count of tokens or strikes, so a study may change them to measure causes.
    fn takes_the_table(&self) -> bool {
        true
    }

    fn player(&self, _: &Rules, _: Seat) -> Mind {
        Mind {
            without: self.without,
            told: None,
        }
    }
}

/// What one seat remembers.
struct Mind {
    without: Without,
    told: Option<Slot>,
}

impl Player for Mind {
    fn act(&mut self, view: &View) -> Decision {
        let told = self.told.take();
        Turn { view, told }.decide(self.without)
    }

    fn observe(&mut self, view: &View, event: &Event) {
        // A clue given at 8 tokens may be a mere pass, so only the others call for a play.
        if let (Move::Clue(to, _), Outcome::Clued(touched)) = (event.action, event.outcome)
            && to == view.seat()
            && view.tokens() < 8
        {
            self.told = touched.newest();
        }
    }
}

struct Turn<'a> {
    view: &'a View<'a>,
    told: Option<Slot>,
}

impl Turn<'_> {
    hanahat::rules! {
        "play" play "Play the card that a clue called for.";
        "clue" clue "Point at a playable card of the next player.";
        "gamble" gamble "With the deck empty and a strike to spare, play the newest card.";
        else "last-resort" last "Discard the oldest card, or pass at 8 tokens.";
    }

    fn play(&self) -> Option<Move> {
        self.told.map(Move::Play)
    }

    fn clue(&self) -> Option<Move> {
        let (next, hand) = self.view.others().next()?;
        let variant = self.view.rules().variant();
        let playable = hand.slots(self.view.playable());
        let clue = variant.clues().find(|&clue| {
            let touched = hand.slots(variant.touched_by(clue).unwrap_or_default());
            touched.newest().is_some_and(|slot| playable.contains(slot))
        })?;
        (self.view.tokens() > 0).then_some(Move::Clue(next, clue))
    }

    fn gamble(&self) -> Option<Move> {
        let newest = Slot::new(self.view.hand_len(self.view.seat()) - 1);
        (self.view.deck_left() == 0 && self.view.strikes() < 2).then_some(Move::Play(newest))
    }

    fn last(&self) -> Move {
        if self.view.may_discard() {
            return Move::Discard(Slot::new(0));
        }
        let (next, hand) = self.view.others().next().expect("there is another player");
        let rank = hand.card(Slot::new(0)).rank().number();
        Move::Clue(next, Clue::Rank(rank))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::new(Variant::standard(), 3, Options::default())?;
    let gamble = Turn::RULES.iter().position(|rule| rule.name() == "gamble");
    let [whole, careful] = [
        Without::NONE,
        Without::NONE.and(gamble.ok_or("no such rule")?),
    ]
    .map(|without| Newest { without });

    let (mut solver, mut log) = (Solver::new(), Vec::new());
    let (mut total, mut total_careful) = (0, 0);
    let mut lost_by_rule = BTreeMap::<_, u32>::new();
    for index in 0..GAMES {
        let start = Position::new(&rules, &Deal::random(rules.variant(), 1, index.into()));
        total_careful += u32::from(careful.play(start, &mut log)?.score());
        total += u32::from(whole.play(start, &mut log)?.score());
        let moves: Vec<_> = log.iter().map(|decision| decision.action).collect();
        for loss in Ledger::new(&mut solver, &start, &moves)?.losses {
            *lost_by_rule.entry(log[loss.turn - 1].rule).or_default() += u32::from(loss.points());
        }
    }

    let mean = |total| f64::from(total) / f64::from(GAMES);
    println!("{rules}");
    println!("mean of {GAMES} games: {:.2}", mean(total));
    println!("without gamble: {:.2}", mean(total_careful));
    for (rule, points) in lost_by_rule {
        println!("{rule} loses {:.2} a game", mean(points));
    }
    Ok(())
}

#[test]
fn plays_legal_games_and_accounts_for_them() -> Result<(), Box<dyn Error>> {
    main()
}
