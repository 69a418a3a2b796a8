//! The search by holders alone, on whole decks, against the search by turns.

use hashbrown::HashSet;

use super::branch::Holders;
use super::cap::MayDiscard;
use super::checkpoint::Checkpoint;
use super::graph::Graph;
use super::problem::{Choices, Holder, Problem, Source};
use super::sweep::{Sweep, boxed};
use crate::game::{Card, CardSet, Deal, Options, Position, Rules, Tokens, Variant};
use crate::solver::cpu::Portable;
use crate::solver::deck::Deck;
use crate::solver::ending::Cuts;
use crate::solver::node::{Act, Node, Step, playable};
use crate::solver::noise::Noise;
use crate::solver::search::{Plan, Search};
use crate::solver::{counting, legal};

/// Players and hand sizes. Small hands are crowded, and many players are short of tokens.
const TABLES: [(usize, u8); 5] = [(2, 4), (3, 3), (4, 2), (5, 2), (6, 2)];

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
    let (mut search, mut holders) = (Search::new(0, u64::MAX), Holders::new());
    let mut answers = [0; 2];
    for (players, hand_size) in TABLES {
        let rules = rules(players, hand_size);
        for index in 0..200 {
            let position = Position::new(&rules, &Deal::random(rules.variant(), 3, index));
            let root = Node::new(&position, position.needed());
            search.load(&position);
            let cuts = Cuts::tightest(&search.deck, &root, 6);
            let plan = &mut Plan::new(&search.deck, &root, cuts, 0);
            let limit = search.meter.after(30_000);
            let Ok(wins) = search.run(Portable, plan, limit).wins(&root) else {
                continue;
            };
            let limit = search.meter.after(u64::MAX);
            let mut checkpoint = Checkpoint::new(&search.deck, &root, u8::MAX, u64::MAX).unwrap();
            // A goal whose line the engine rejects is asked again, with the same checkpoint.
            for _ in 0..2 {
                let by_holders = holders.wins(search.run(Portable, plan, limit), &mut checkpoint);
                assert_eq!(by_holders.unwrap(), wins, "{position:?}");
            }
            assert!(!wins || legal::replay(&position, root.need, search.steps()).is_some());
            answers[usize::from(wins)] +=
                u32::from(!counting::refutes(Portable, &search.deck, &root));
        }
    }
    assert!(answers.iter().all(|&count| count > 50), "{answers:?}");
}

/// The narrowest choices that allow a line.
fn choices_of(problem: &Problem, steps: impl Iterator<Item = Step>) -> Choices {
    let mut choices = Choices::new(problem);
    // For each seat and card, the copy that it got last.
    let mut sources =
        [std::array::from_fn::<_, { Card::COUNT }, _>(|card| Source::held(Card::from_index(card)));
            6];
    for (turn, step) in steps.enumerate() {
        let sources = &mut sources[usize::from(step.seat)];
        if let Act::Play(card) = step.act {
            let holder = Holder {
                source: sources[card.index()],
                seat: step.seat,
            };
            choices = choices.with(problem, card, holder);
            if problem.tops.contains(card) && turn < problem.draws {
                choices = choices.settle(card)[usize::from(step.half_tokens < Tokens::FULL)];
            }
        }
        if let Some(card) = problem.drawn(turn) {
            sources[card.index()] = Source::draw(turn);
        }
    }
    choices
}

/// Every "no" rests on this.
#[test]
fn no_sweep_rules_out_a_line() {
    let (mut search, mut sweep, mut graph) =
        (Search::new(0, u64::MAX), Sweep::new(), Graph::default());
    let (mut places, mut noise, mut lines) = (boxed(0), Noise::new(1), 0);
    for (players, hand_size) in TABLES {
        let rules = rules(players, hand_size);
        for index in 0..100 {
            let position = Position::new(&rules, &Deal::random(rules.variant(), 5, index));
            let root = Node::new(&position, position.needed());
            search.load(&position);
            let plan = &mut Plan::new(&search.deck, &root, Cuts::NONE, 0);
            let limit = search.meter.after(1_000);
            if !matches!(search.run(Portable, plan, limit).wins(&root), Ok(true)) {
                continue;
            }
            lines += 1;
            let cap_discards = search.steps().filter(|step| step.is_cap_discard()).count();
            let problem = Problem::new(&search.deck, &root, cap_discards as u8).unwrap();
            let (all, line) = (Choices::new(&problem), choices_of(&problem, search.steps()));
            graph.build(&problem, &mut places);
            for round in 0..12 {
                // The line's own choices, and from none to half of the others.
                let mut choices = line;
                for source in root.need.iter().flat_map(|card| problem.sources(card)) {
                    let random = (0..=round % 3)
                        .fold(all[source], |seats, _| seats & (noise.next() >> 24) as u8);
                    choices[source] |= if round > 0 { random } else { 0 };
                }
                if round > 5 {
                    (choices.at_cap, choices.below_cap) = (CardSet::EMPTY, CardSet::EMPTY);
                }
                sweep.may_discard = MayDiscard::new(&problem, &choices);
                assert!(
                    sweep.forward(&problem, &graph, &choices).is_ok(),
                    "{position:?}"
                );
                sweep.back(&problem, &graph, &mut choices);
                for source in root.need.iter().flat_map(|card| problem.sources(card)) {
                    assert_eq!(line[source] & !choices[source], 0, "{position:?}");
                }
            }
        }
    }
    assert!(lines > 100, "only {lines} lines");
}

#[test]
fn the_graph_has_each_set_of_stacks_once_and_no_more_than_its_estimate() {
    let (rules, mut deck) = (rules(4, 3), Deck::EMPTY);
    let (mut graph, mut places) = (Graph::default(), boxed(0));
    for index in 0..50 {
        let position = Position::new(&rules, &Deal::random(rules.variant(), 4, index));
        let root = Node::new(&position, position.needed());
        deck.load(&position);
        let problem = Problem::new(&deck, &root, 0).unwrap();
        graph.build(&problem, &mut places);
        assert!(graph.len() <= Graph::estimate(&problem));

        let (mut needs, mut drawn) = (HashSet::from([root.need]), root.held());
        for turn in 0..=problem.turns {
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
                .filter(|need| turn + need.len() < problem.turns)
                .collect();
            drawn |= problem.drawn(turn).into_iter().collect();
        }
    }
}
