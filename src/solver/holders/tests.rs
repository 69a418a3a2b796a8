//! The search by holders alone, on whole decks, against the search by turns.

use hashbrown::HashSet;

use super::*;
use crate::game::{CardSet, Deal, Options, Position, Rules, Variant};
use crate::solver::attempt::Attempt;
use crate::solver::cpu::Portable;
use crate::solver::ending::Cuts;
use crate::solver::node::playable;
use crate::solver::{counting, legal};

/// Both searches play exactly this game.
fn rules(players: usize, hand_size: u8) -> Rules {
    let options = Options {
        discard_at_max: true,
        hand_size: Some(hand_size),
        ..Options::default()
    };
    Rules::new(
        Variant::custom(4, &[2, 2, 2, 1, 1]).unwrap(),
        players,
        options,
    )
    .unwrap()
}

#[test]
fn agrees_with_the_search_by_turns() {
    let mut search = Search::new(0);
    let attempt = Attempt {
        number: 0,
        deadline: u64::MAX,
    };
    let mut answers = [0; 2];
    // Small hands are crowded, and many players are short of tokens.
    for (players, hand_size) in [(2, 4), (3, 3), (4, 2), (5, 2), (6, 2)] {
        let rules = rules(players, hand_size);
        for index in 0..200 {
            let position = Position::new(&rules, &Deal::random(rules.variant(), 3, index));
            let root = Node::new(&position, position.needed());
            search.load(&position);
            search.prepare(
                &root,
                Cuts::tightest(&search.deck, &root, 6),
                attempt,
                30_000,
            );
            let Ok(wins) = search.wins(Portable, &root) else {
                continue;
            };
            search.allow(attempt, u64::MAX);
            let mut progress = Progress::new(&search.deck, &root, u8::MAX).unwrap();
            let by_holders = search.holders_win(Portable, &mut progress).unwrap();
            assert_eq!(by_holders, wins, "{position:?}");
            assert!(!wins || legal::replay(&position, root.need, search.steps()).is_some());
            answers[usize::from(wins)] +=
                u32::from(!counting::refutes(Portable, &search.deck, &root));
        }
    }
    assert!(answers.iter().all(|&count| count > 50), "{answers:?}");
}

#[test]
fn the_graph_has_each_set_of_stacks_once_and_no_more_than_its_estimate() {
    let (rules, mut deck) = (rules(4, 3), Deck::EMPTY);
    let (mut graph, mut places) = (Graph::default(), boxed(0));
    for index in 0..50 {
        let position = Position::new(&rules, &Deal::random(rules.variant(), 4, index));
        let root = Node::new(&position, position.needed());
        deck.load(&position);
        let task = Task::new(&deck, &root, 0).unwrap();
        graph.build(&task, &mut places);
        assert!(graph.len() <= Graph::estimate(&task));

        let (mut needs, mut drawn) = (HashSet::from([root.need]), root.held());
        for turn in 0..=task.turns {
            let vertices = graph.layer(turn).vertices;
            assert_eq!(vertices.len(), needs.len());
            assert_eq!(
                needs,
                vertices
                    .iter()
                    .map(|vertex| vertex.need)
                    .collect::<HashSet<_>>()
            );
            let after = |&need: &CardSet| {
                let plays = (playable(need) & drawn).iter();
                plays
                    .map(move |card| need - CardSet::of(card))
                    .chain([need])
            };
            needs = needs
                .iter()
                .flat_map(after)
                .filter(|need| turn + need.len() < task.turns)
                .collect();
            drawn |= task.drawn(turn).into_iter().collect();
        }
    }
}
