//! How well each holder suits the paths that a sweep has left. No answer depends on it.

use super::graph::{Graph, PLAYS, TOPS};
use super::problem::{Choices, Holder, Problem, Source};
use super::states::States;
use crate::game::MAX_PLAYERS;

/// About this many edges or vertices of a layer are looked at.
const SAMPLE: usize = 32;

type BySeat = [f32; MAX_PLAYERS];

/// For each source and seat, roughly the share of the paths in which that seat is its holder.
pub(super) struct Shares([BySeat; Source::COUNT]);

impl Shares {
    /// `states` are those that a sweep with these choices has left.
    #[inline(always)]
    pub(super) fn new(
        problem: &Problem,
        graph: &Graph,
        states: &[States],
        choices: &Choices,
    ) -> Self {
        let order = problem.order;
        let to_move: [_; MAX_PLAYERS] = std::array::from_fn(|seat| order.to_move(1 << seat));
        let just_moved: [_; MAX_PLAYERS] = std::array::from_fn(|seat| order.just_moved(1 << seat));
        let mut shares = [BySeat::default(); Source::COUNT];
        // How much each seat plays each card from this turn on. None is quite 0, as this is a sample.
        let mut plays = [[0.001; MAX_PLAYERS]; 32];
        for turn in (0..problem.turns).rev() {
            let layer = graph.layer(turn);
            let (arrived, next) = states[layer.first..].split_at(layer.vertices.len());
            let step = (layer.edges[PLAYS].len() + layer.edges[TOPS].len()) / SAMPLE + 1;
            let sample = |kind: usize| {
                layer.edges[kind].iter().step_by(step).map(move |edge| {
                    let wins = next[usize::from(edge.to)];
                    let wins = if kind == TOPS {
                        order.before_gain(wins)
                    } else {
                        wins
                    };
                    (
                        usize::from(edge.label),
                        wins & arrived[usize::from(edge.from)].after_passes(),
                    )
                })
            };
            let mut total = 1;
            for kind in [PLAYS, TOPS] {
                for (_, states) in sample(kind) {
                    total += states.len() as u32;
                }
            }
            let unit = 1.0 / total as f32;
            for kind in [PLAYS, TOPS] {
                for (label, states) in sample(kind) {
                    for (plays, to_move) in plays[label / 8].iter_mut().zip(to_move) {
                        *plays += (states & to_move[label % 8]).len() as f32 * unit;
                    }
                }
            }

            let Some(card) = turn.checked_sub(1).and_then(|turn| problem.drawn(turn)) else {
                continue;
            };
            let source = Source::draw(turn - 1);
            if choices[source] != 0 {
                let mut draws = [0.1; MAX_PLAYERS];
                for (&states, vertex) in arrived
                    .iter()
                    .zip(layer.vertices)
                    .step_by(arrived.len() / SAMPLE + 1)
                {
                    let states = states & States::all_if(vertex.need.contains(card));
                    for (draws, just_moved) in draws.iter_mut().zip(just_moved) {
                        *draws += (states & just_moved[usize::from(vertex.phase) % 8]).len() as f32;
                    }
                }
                let total: f32 = draws.iter().sum();
                shares[source.index()] =
                    std::array::from_fn(|seat| plays[card.index()][seat] * draws[seat] / total);
            }
        }
        for card in problem.root.need.iter() {
            shares[Source::held(card).index()] = plays[card.index()];
            let total: f32 = plays[card.index()].iter().sum();
            for source in problem.sources(card) {
                shares[source.index()]
                    .iter_mut()
                    .for_each(|share| *share /= total);
            }
        }
        Self(shares)
    }

    pub(super) fn of(&self, holder: Holder) -> f32 {
        self.0[holder.source.index()][usize::from(holder.seat)]
    }
}
