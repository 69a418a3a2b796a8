//! The games that the fitter plays are the convention's own.

use super::game::Game;
use hanahat::conventions::fit_milliner::{CODE_WEIGHTS, Milliner, WEIGHTS};
use hanahat::conventions::{Recipe, Without};
use hanahat::game::{Deal, Move, Options, Position, Rules, Variant};

#[test]
fn the_fitters_games_make_the_conventions_moves_for_the_reasons_that_they_give() {
    let recipe: Recipe = "milliner".parse().unwrap();
    let (mut log, mut fed, mut stalled) = (Vec::new(), 0, 0);
    for (name, players) in ["standard", "rainbow"]
        .into_iter()
        .flat_map(|it| [(it, 3), (it, 4), (it, 5)])
    {
        let rules = Rules::new(Variant::named(name).unwrap(), players, Options::DEFAULT).unwrap();
        let team = recipe.team(&rules).unwrap();
        let milliner = Milliner::new(&rules, Without::NONE, (CODE_WEIGHTS, WEIGHTS)).unwrap();
        for index in 0..20 {
            let deal = Deal::random(rules.variant(), 4, index);
            let end = team.play(Position::new(&rules, &deal), &mut log).unwrap();
            let mut game = Game::new(&milliner, &rules, &deal);
            let perfect = end.score() == rules.variant().max_score();
            assert_eq!(game.wins(&WEIGHTS), perfect);
            for decision in &log {
                let place = format!("{name} {players} {index} {}", game.position.turn());
                assert_eq!(game.choose(&WEIGHTS), decision.action, "{place}");
                match game.terms() {
                    _ if decision.rule == "ending" => {}
                    None => assert_ne!(decision.rule, "feed", "{place}"),
                    Some(terms) => {
                        let late = usize::from(game.position.deck_left() <= WEIGHTS.late_deck);
                        let sum: f32 = terms.iter().map(|(weight, it)| weight[late] * it).sum();
                        let discards = matches!(decision.action, Move::Discard(_));
                        assert_eq!(sum < 0.0, discards, "{place}");
                        fed += u32::from(decision.rule == "feed");
                        stalled += u32::from(decision.rule == "stall");
                    }
                }
                game.make(decision.action);
            }
            assert!(game.position.is_over());
        }
    }
    assert!(fed > 10 && stalled > 100, "{fed} {stalled}");
}
