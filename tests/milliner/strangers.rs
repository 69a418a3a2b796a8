//! Beside a player who does not follow it, `milliner` believes false things but still plays legally.

use hanahat::conventions::Recipe;
use hanahat::game::{Deal, Move, Options, Position, Rules, Slot, Variant};

/// A move that means nothing, but that rarely strikes, so that games reach their ending.
fn aimless(position: &Position, index: u64) -> Move {
    let quiet = |action: &Move| !matches!(action, Move::Play(_));
    let moves: Vec<_> = position.legal_moves().filter(quiet).collect();
    moves[(index as usize + 7 * position.turn()) % moves.len()]
}

#[test]
fn a_stranger_at_the_table_causes_no_panic_or_illegal_move() {
    let recipe: Recipe = "milliner".parse().unwrap();
    let mut options = Options::default();
    options.strikes = 20;
    let (mut misled, mut endings) = (0, 0);
    for (name, players) in [
        ("standard", 3),
        ("rainbow", 4),
        ("standard", 5),
        ("black", 2),
        ("black", 6),
    ] {
        let rules = Rules::new(Variant::named(name).unwrap(), players, options).unwrap();
        let team = recipe.team(&rules).unwrap();
        for index in 0..if name == "black" { 30 } else { 200 } {
            let mut position = Position::new(&rules, &Deal::random(rules.variant(), 9, index));
            let seat = |seat| team.seat(&rules, seat).unwrap();
            let mut minds: Vec<_> = rules.seats().map(seat).collect();
            while !position.is_over() {
                let mover = position.mover();
                let mind = &mut minds[mover.index()];
                let oldest = Slot::new(0);
                let believed = mind.public_faces(mover, oldest).unwrap_or_default();
                misled += u32::from(!believed.contains(position.hand(mover).card(oldest)));
                let action = if mover.index() == 0 && position.turn() > index as usize % 50 {
                    aimless(&position, index)
                } else {
                    mind.act(&position.view(mover)).action
                };
                let event = position.preview(action).unwrap();
                for (seat, mind) in rules.seats().zip(&mut minds) {
                    mind.observe(&position.view(seat), &event);
                }
                position.apply(action).unwrap();
            }
            endings += u32::from(position.deck_left() == 0);
        }
    }
    assert!(misled > 100 && endings > 100, "{misled} {endings}");
}
