//! Which card to give a holder next, and which holder to try first. No answer depends on it.
//!
//! Only arithmetic that IEEE 754 fixes is used, so that every machine searches alike.

use super::graph::{Graph, PLAYS, TOPS};
use super::states::States;
use super::task::{Choices, Holder, Source, Task};
use crate::game::{Card, MAX_PLAYERS};
use crate::solver::node::blocked;
use crate::solver::search::jitter;

/// About this many edges or vertices of a layer are looked at.
const SAMPLE: usize = 32;

/// The weight of a trial beside the next, and that of the guess made before any.
const MEMORY: f32 = 0.99;
const GUESS: f32 = 2.5;

type BySeat = [f32; MAX_PLAYERS];

/// For each source and seat, roughly the share of the paths in which that seat is its holder.
pub(super) struct Shares([BySeat; Source::COUNT]);

impl Shares {
    /// `states` are those that a sweep with these choices has left.
    #[inline(always)]
    pub(super) fn new(task: &Task, graph: &Graph, states: &[States], choices: &Choices) -> Self {
        let ring = task.ring;
        let to_move: [_; MAX_PLAYERS] = std::array::from_fn(|seat| ring.to_move(1 << seat));
        let just_moved: [_; MAX_PLAYERS] = std::array::from_fn(|seat| ring.just_moved(1 << seat));
        let mut shares = [BySeat::default(); Source::COUNT];
        // How much each seat plays each card from this turn on. None is quite 0, as this is a sample.
        let mut plays = [[0.001; MAX_PLAYERS]; 32];
        for turn in (0..task.turns).rev() {
            let layer = graph.layer(turn);
            let (arrived, next) = states[layer.first..].split_at(layer.vertices.len());
            let step = (layer.edges[PLAYS].len() + layer.edges[TOPS].len()) / SAMPLE + 1;
            let sample = |kind: usize| {
                layer.edges[kind].iter().step_by(step).map(move |edge| {
                    let wins = next[usize::from(edge.to)];
                    let wins = if kind == TOPS {
                        ring.before_gain(wins)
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
                    total += states.len();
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

            let Some(card) = turn.checked_sub(1).and_then(|turn| task.drawn(turn)) else {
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
        for card in task.root.need.iter() {
            shares[Source::held(card).index()] = plays[card.index()];
            let total: f32 = plays[card.index()].iter().sum();
            for source in task.sources(card) {
                shares[source.index()]
                    .iter_mut()
                    .for_each(|share| *share /= total);
            }
        }
        Self(shares)
    }

    fn of(&self, holder: Holder) -> f32 {
        self.0[holder.source.index()][usize::from(holder.seat)]
    }
}

/// What the search has learned of the cards of one goal.
pub(super) struct Experience {
    /// For each card: the share of the freedom that giving it a holder left, summed with recent
    /// trials counting most, and the sum of those weights.
    trials: [(f32, f32); Card::COUNT],
    /// For each card, the holder that last survived a sweep.
    last: [Option<Holder>; Card::COUNT],
    /// For each card, a factor in the first guess. Those that wait long for the deck decide most.
    ease: [f32; Card::COUNT],
}

impl Experience {
    pub(super) fn new(task: &Task) -> Self {
        let (mut ease, mut drawn) = ([5.0; Card::COUNT], task.root.held());
        for turn in 0..task.draws {
            let early = 1.0 - 0.57 * (turn + 1) as f32 / task.draws as f32;
            for card in blocked(task.root.need, drawn).iter() {
                ease[card.index()] = 5.0 * early * early * early;
            }
            drawn |= task.drawn(turn).into_iter().collect();
        }
        Self {
            trials: Default::default(),
            last: Default::default(),
            ease,
        }
    }

    /// Notes that a holder left this share of the freedom; 0 if no path survived.
    pub(super) fn note(&mut self, card: Card, holder: Holder, share: f64) {
        let (sum, weight) = &mut self.trials[card.index()];
        (*sum, *weight) = (
            *sum * MEMORY + share.sqrt().sqrt() as f32,
            *weight * MEMORY + 1.0,
        );
        if share > 0.0 {
            self.last[card.index()] = Some(holder);
        }
    }

    /// The card whose holders promise the least search, unless each has just one.
    pub(super) fn card(&self, task: &Task, choices: &Choices, shares: &Shares) -> Option<Card> {
        let costs = task.root.need.iter().filter_map(|card| {
            let holders = choices.holders(task, card);
            let (count, share) =
                holders.fold((0u16, 0.0), |(n, sum), it| (n + 1, sum + shares.of(it)));
            let guess = (share * self.ease[card.index()]).min(1.0);
            let (sum, weight) = self.trials[card.index()];
            (count != 1).then(|| {
                (
                    f32::from(count) * (sum + GUESS * guess) / (weight + GUESS),
                    card,
                )
            })
        });
        costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, card)| card)
    }

    /// A card's holders, the likeliest first.
    pub(super) fn holders(
        &self,
        task: &Task,
        choices: &Choices,
        shares: &Shares,
        card: Card,
        noise: &mut u64,
    ) -> Vec<(f32, Holder)> {
        let weigh = |holder: Holder| {
            let again = if self.last[card.index()] == Some(holder) {
                2.0
            } else {
                1.0
            };
            let late = 1.0 + holder.source.arrival() as f32 * 0.03;
            let whim = 1.0 + jitter(noise) as f32 / u32::MAX as f32 / 2.0;
            (shares.of(holder) * again * late * whim, holder)
        };
        let mut holders: Vec<_> = choices.holders(task, card).map(weigh).collect();
        holders.sort_by(|a, b| b.0.total_cmp(&a.0));
        holders
    }
}
