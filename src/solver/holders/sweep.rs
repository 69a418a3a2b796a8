//! One pass forward through the graph and one back, which find every state on a path to the goal.
//!
//! A path respects the choices at each turn, but need not give a card to the same seat when it is
//! drawn and when it is played. With one holder left for each card, it does.

use super::cap::MayDiscard;
use super::graph::{DISCARDS, Edge, Graph, Layer, PLAYS, TOPS, WIDTH};
use super::hands::{self, Hands};
use super::problem::{Choices, Problem, Source};
use super::states::{ByPhase, Seats, States, TurnOrder};
use crate::game::{Card, Tokens};

/// States for each vertex of a layer. Any `u16` is in range, which spares the loops a check.
type Window = [States; WIDTH];

pub(super) struct Sweep {
    /// For each vertex, the states in which a path arrives, before any pass.
    pub(super) states: Vec<States>,
    pub(super) may_discard: MayDiscard,
    hands: Vec<Hands>,
    /// For one layer: the states after the passes, those with a spare slot, and those that win.
    ready: Box<Window>,
    with_room: Box<Window>,
    winning: Box<Window>,
    /// Scratch space for making graphs.
    pub(super) places: Box<[[u16; WIDTH]; 2]>,
}

/// What the pass back leaves.
#[derive(Clone, Copy)]
pub(super) struct Remains {
    pub(super) vertices: usize,
    /// The square root of the product of the layers' counts of states, as a gauge of freedom.
    pub(super) freedom: f64,
}

/// A boxed array, without a stay on the stack.
pub(super) fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    (vec![value; N].try_into()).unwrap_or_else(|_| unreachable!("it has N items"))
}

#[inline(always)]
fn window(states: &mut [States], first: usize) -> &mut Window {
    states[first..].first_chunk_mut().expect("they are padded")
}

/// For each phase, the states in which a card may be played, if these seats may hold it.
#[inline(always)]
fn may_play(problem: &Problem, choices: &Choices, card: Card, seats: Seats) -> ByPhase {
    let tokens = States::BELOW_CAP & States::all_if(!choices.at_cap.contains(card))
        | States::AT_CAP & States::all_if(!choices.below_cap.contains(card));
    problem.order.to_move(seats).map(|states| states & tokens)
}

/// That for each card, before any draw.
#[inline(always)]
fn holding(problem: &Problem, choices: &Choices) -> [ByPhase; 32] {
    let mut holding = [ByPhase::default(); 32];
    for card in problem.root.held().iter() {
        holding[card.index()] = may_play(problem, choices, card, choices[Source::held(card)]);
    }
    holding
}

impl Sweep {
    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            may_discard: MayDiscard::ANY,
            hands: Vec::new(),
            ready: boxed(States::EMPTY),
            with_room: boxed(States::EMPTY),
            winning: boxed(States::EMPTY),
            places: boxed([0; WIDTH]),
        }
    }

    /// Finds the states that the root leads to. If they die out, the error is the vertices visited.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        problem: &Problem,
        graph: &Graph,
        choices: &Choices,
    ) -> Result<(), usize> {
        let order = problem.order;
        hands::lay_out(problem, choices, &mut self.hands);
        self.states
            .resize(self.states.len().max(graph.len() + WIDTH), States::EMPTY);
        self.states[0] = States::one(problem.root.half_tokens / Tokens::CLUE, 0);
        let mut holding = holding(problem, choices);
        for turn in 0..=problem.turns {
            let layer = graph.layer(turn);
            if let Some(draw) = self.hands[turn].draw {
                let seats = choices[draw.source];
                holding[draw.card.index()] =
                    may_play(problem, choices, draw.card, draw.earlier_seats | seats);
                if draw.is_sole && seats != order.everyone() {
                    let drawers = order.just_moved(seats);
                    for (states, vertex) in
                        self.states[layer.range()].iter_mut().zip(layer.vertices)
                    {
                        *states &= drawers[usize::from(vertex.phase) % 8];
                    }
                }
            }
            let crowded = self.pass(problem, turn, layer);
            if self.states[layer.range()].iter().all(|it| it.is_empty()) {
                return Err(layer.range().end);
            } else if turn == problem.turns {
                break;
            }

            let next = graph.layer(turn + 1);
            self.states[next.range()].fill(States::EMPTY);
            let (next, ready) = (window(&mut self.states, next.first), &*self.ready);
            let with_room = if crowded { &self.with_room } else { ready };
            let (holding, may_discard) =
                (holding.as_flattened(), self.may_discard.at(problem, turn));
            for edge in layer.edges[DISCARDS] {
                let states =
                    with_room[usize::from(edge.from)] & may_discard[usize::from(edge.label) % 64];
                next[usize::from(edge.to)] = order.after_gain(states);
            }
            let mut play = |edge: &Edge, from: &Window| {
                let states = from[usize::from(edge.from)] & holding[usize::from(edge.label)];
                next[usize::from(edge.to)] |= states;
            };
            if crowded {
                // A card that is not kept lies in a spare slot, just as a discard does.
                let kept = self.hands[turn].kept;
                let from = |edge: &Edge| {
                    if kept.contains(edge.card()) {
                        ready
                    } else {
                        with_room
                    }
                };
                layer.edges[PLAYS]
                    .iter()
                    .for_each(|edge| play(edge, from(edge)));
            } else {
                layer.edges[PLAYS].iter().for_each(|edge| play(edge, ready));
            }
            for edge in layer.edges[TOPS] {
                let states = ready[usize::from(edge.from)] & holding[usize::from(edge.label)];
                next[usize::from(edge.to)] |= order.after_gain(states);
            }
        }
        Ok(())
    }

    /// Fills `ready` for a layer. Says whether `with_room` was filled too, for want of room.
    #[inline(always)]
    fn pass(&mut self, problem: &Problem, turn: usize, layer: Layer) -> bool {
        let (arrived, hands) = (&mut self.states[layer.range()], &self.hands[turn]);
        let ready = &mut self.ready[..arrived.len()];
        if turn >= problem.draws {
            ready.copy_from_slice(arrived);
            return false;
        }
        let with_room = &mut self.with_room[..ready.len()];
        let crowded = hands.restrict(problem, layer, turn, arrived, with_room);
        for (ready, states) in ready.iter_mut().zip(arrived) {
            *ready = states.after_passes();
        }
        crowded
    }

    /// After [`Self::forward`]: keeps the states that lead to the goal, and the choices that one of
    /// them uses.
    #[inline(always)]
    pub(super) fn back(
        &mut self,
        problem: &Problem,
        graph: &Graph,
        choices: &mut Choices,
    ) -> Remains {
        let order = problem.order;
        let mut holding = holding(problem, choices);
        for draw in self.hands.iter().filter_map(|hands| hands.draw) {
            let seats = draw.earlier_seats | choices[draw.source];
            holding[draw.card.index()] = may_play(problem, choices, draw.card, seats);
        }
        // For each card and phase, the states in which it is played from this turn on.
        let mut playing = [ByPhase::default(); 32];
        let mut remains = Remains {
            vertices: 1,
            freedom: 1.0,
        };
        for turn in (0..problem.turns).rev() {
            let layer = graph.layer(turn);
            let crowded = self.pass(problem, turn, layer);
            let next = &*window(&mut self.states, layer.range().end);
            let (ready, winning) = (&*self.ready, &mut *self.winning);
            winning[..layer.vertices.len()].fill(States::EMPTY);
            let (held, played) = (holding.as_flattened(), playing.as_flattened_mut());
            let mut play = |edge: &Edge, wins: States| {
                let (from, label) = (usize::from(edge.from), usize::from(edge.label));
                let states = wins & ready[from] & held[label];
                winning[from] |= states;
                played[label] |= states;
            };
            for edge in layer.edges[PLAYS] {
                play(edge, next[usize::from(edge.to)]);
            }
            for edge in layer.edges[TOPS] {
                play(edge, order.before_gain(next[usize::from(edge.to)]));
            }
            let (may_discard, hands) = (self.may_discard.at(problem, turn), &self.hands[turn]);
            let with_room = if crowded { &self.with_room } else { ready };
            for edge in layer.edges[DISCARDS] {
                let wins = order.before_gain(next[usize::from(edge.to)]);
                let from = usize::from(edge.from);
                winning[from] |= wins & with_room[from] & may_discard[usize::from(edge.label) % 64];
            }

            let arrived = &mut self.states[layer.range()];
            let mut count = 0;
            for (states, wins) in arrived.iter_mut().zip(winning.iter()) {
                count += wins.len() as u32;
                *states &= if turn < problem.draws {
                    wins.before_passes()
                } else {
                    *wins
                };
                remains.vertices += usize::from(!states.is_empty());
            }
            remains.freedom *= f64::from(count).sqrt();

            if let Some(draw) = hands.draw {
                let mut drawing = ByPhase::default();
                for (&states, vertex) in arrived.iter().zip(layer.vertices) {
                    drawing[usize::from(vertex.phase) % 8] |=
                        states & States::all_if(vertex.need.contains(draw.card));
                }
                let seats = &mut choices[draw.source];
                *seats = order.among(*seats, TurnOrder::just_moved, &drawing);
                *seats = order.among(*seats, TurnOrder::to_move, &playing[draw.card.index()]);
                holding[draw.card.index()] =
                    may_play(problem, choices, draw.card, draw.earlier_seats);
            }
        }
        for card in problem.root.held().iter() {
            let seats = &mut choices[Source::held(card)];
            *seats = order.among(*seats, TurnOrder::to_move, &playing[card.index()]);
        }
        remains
    }

    /// Copies the vertices that still have states, which then belong to `part`.
    #[inline(always)]
    pub(super) fn drop_the_dead(&mut self, whole: &Graph, part: &mut Graph) {
        let states = &mut self.states[..whole.len()];
        part.copy_part(whole, &mut self.places, |index| !states[index].is_empty());
        let mut len = 0;
        for index in 0..states.len() {
            states[len] = states[index];
            len += usize::from(!states[len].is_empty());
        }
    }
}
