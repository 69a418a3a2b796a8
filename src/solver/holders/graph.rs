//! Every order in which a goal's cards could be played, whoever holds them.
//!
//! A vertex is a turn and the cards still needed before it. There are thousands of them, where
//! there are billions of ways to hold the cards.

use std::ops::Range;

use super::problem::Problem;
use crate::game::{Card, CardSet, Suit, Tokens};
use crate::solver::node::{blocked, playable};

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub(super) need: CardSet,
    /// The first seat and tokens, plus the turns and the tokens gained, modulo the players.
    pub(super) phase: u8,
}

/// A move from a vertex of one layer to one of the next, each numbered within its layer.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) from: u16,
    pub(super) to: u16,
    /// Eight times the card played, plus the phase. For a discard, a bit for each suit completed.
    pub(super) label: u8,
}

impl Edge {
    /// The card of a play.
    #[inline(always)]
    pub(super) fn card(self) -> Card {
        Card::from_index(usize::from(self.label) / 8)
    }
}

/// The kinds of edge: plays that return no token, plays that do, and discards or idle last turns.
pub(super) const PLAYS: usize = 0;
pub(super) const TOPS: usize = 1;
pub(super) const DISCARDS: usize = 2;

/// Where a layer starts in each list.
#[derive(Clone, Copy, Default)]
struct Start {
    vertex: usize,
    edges: [usize; 3],
    /// The cards that any of its vertices needs.
    need: CardSet,
}

/// The vertices before one turn, and the edges from them.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    /// The number of the first vertex in the whole graph.
    pub(super) first: usize,
    /// The cards that any vertex needs.
    pub(super) need: CardSet,
    pub(super) vertices: &'a [Vertex],
    pub(super) edges: [&'a [Edge]; 3],
}

impl Layer<'_> {
    #[inline(always)]
    pub(super) fn range(&self) -> Range<usize> {
        self.first..self.first + self.vertices.len()
    }
}

/// The lists may run on past the last start.
#[derive(Default)]
pub(super) struct Graph {
    starts: Vec<Start>,
    vertices: Vec<Vertex>,
    edges: [Vec<Edge>; 3],
}

/// Room for every vertex of a layer: six suits have 6^6 sets of stacks.
pub(super) const WIDTH: usize = 1 << 16;

/// Lengthens a list, if need be, so that it can be written to without a check for room.
#[inline(always)]
fn make_room<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.len() < len {
        list.resize(len, T::default());
    }
}

impl Graph {
    /// No fewer than the vertices that [`Self::build`] would make, and far quicker to find.
    pub(super) fn estimate(problem: &Problem) -> usize {
        let need = problem.root.need;
        let discards = problem.turns.saturating_sub(need.len());
        let mut ready = CardSet::EMPTY;
        // For each number of plays, the sets of stacks that the cards drawn so far allow.
        let mut stacks = [0; Card::COUNT + 1];
        stacks[0] = 1;
        let mut total = 1;
        for (turn, drawn) in problem.timeline() {
            total += (stacks.iter().take(turn + 1))
                .skip(turn.saturating_sub(discards))
                .sum::<usize>();
            let new = playable(need - ready) - blocked(need, drawn);
            for suit in new.iter().map(|card| CardSet::of_suit(card.suit())) {
                // One suit's factor in the counting polynomial gains a term.
                let terms = (ready & suit).len() + 1;
                (terms..stacks.len()).for_each(|n| stacks[n] += stacks[n - terms]);
                (terms + 1..stacks.len())
                    .rev()
                    .for_each(|n| stacks[n] -= stacks[n - terms - 1]);
            }
            ready |= new;
        }
        total
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.starts.last().map_or(0, |end| end.vertex)
    }

    #[inline(always)]
    pub(super) fn layer(&self, turn: usize) -> Layer<'_> {
        let (start, end) = (self.starts[turn], self.starts[turn + 1]);
        let edges = |kind: usize| &self.edges[kind][start.edges[kind]..end.edges[kind]];
        Layer {
            first: start.vertex,
            need: start.need,
            vertices: &self.vertices[start.vertex..end.vertex],
            edges: [edges(PLAYS), edges(TOPS), edges(DISCARDS)],
        }
    }

    /// Notes the start of a layer whose vertices are in place.
    #[inline(always)]
    fn open_layer(&mut self, start: Start, width: usize) {
        let vertices = self.vertices[start.vertex..][..width].iter();
        let need = vertices.fold(CardSet::EMPTY, |all, vertex| all | vertex.need);
        self.starts.push(Start { need, ..start });
    }

    /// `places` is scratch space, and may hold anything.
    #[inline(always)]
    pub(super) fn build(&mut self, problem: &Problem, places: &mut [u16; WIDTH]) {
        let (root, players) = (&problem.root, problem.order.players);
        // A set of stacks has a number below 6^6, with one digit for each suit.
        let mut digit = [0u16; 32];
        let mut unit = 1;
        for suit in (0..Suit::COUNT).map(|suit| root.need & CardSet::of_suit(Suit::new(suit))) {
            suit.iter().for_each(|card| digit[card.index()] = unit);
            unit *= suit.len() as u16 + 1;
        }
        let (mut numbers, mut next_numbers) = (vec![0u16], Vec::new());

        make_room(&mut self.vertices, 1);
        self.vertices[0] = Vertex {
            need: root.need,
            phase: (root.seat + root.half_tokens / Tokens::CLUE) % players,
        };
        self.starts.clear();
        let (mut start, mut width) = (Start::default(), 1);
        for (turn, drawn) in problem.timeline() {
            self.open_layer(start, width);
            let most = width * (Suit::COUNT + 1) + 1;
            make_room(&mut self.vertices, start.vertex + width + most);
            make_room(&mut next_numbers, most);
            for (edges, start) in self.edges.iter_mut().zip(start.edges) {
                make_room(edges, start + most);
            }
            let (layer, next) = self.vertices[start.vertex..].split_at_mut(width);
            let [plays, tops, discards] = self.edges.each_mut().map(Vec::as_mut_slice);
            let mut next_width = 0;
            let mut place_of = |need, number: u16, phase: u8| {
                let known = usize::from(places[usize::from(number)]).min(next_width);
                let place = if next_numbers[known] == number {
                    known
                } else {
                    next_width
                };
                next_width += usize::from(place == next_width);
                let phase = phase.min(phase.wrapping_sub(players));
                (next[place], next_numbers[place]) = (Vertex { need, phase }, number);
                places[usize::from(number)] = place as u16;
                place as u16
            };
            for ((from, &Vertex { need, phase }), &number) in (0..).zip(&*layer).zip(&numbers) {
                for card in (playable(need) & drawn).iter() {
                    let is_top = problem.tops.contains(card);
                    let number = number + digit[card.index() % 32];
                    let to = place_of(
                        need - CardSet::of(card),
                        number,
                        phase + 1 + u8::from(is_top),
                    );
                    let label = card.index() as u8 * 8 + phase;
                    let edge = Edge { from, to, label };
                    (plays[start.edges[PLAYS]], tops[start.edges[TOPS]]) = (edge, edge);
                    start.edges[PLAYS] += usize::from(!is_top);
                    start.edges[TOPS] += usize::from(is_top);
                }
                if need.len() < problem.turns - turn {
                    let to = place_of(need, number, phase + 2);
                    let label = problem.suits(root.need - need);
                    discards[start.edges[DISCARDS]] = Edge { from, to, label };
                    start.edges[DISCARDS] += 1;
                }
            }
            start.vertex += width;
            width = next_width;
            std::mem::swap(&mut numbers, &mut next_numbers);
        }
        self.open_layer(start, width);
        start.vertex += width;
        self.starts.push(start);
    }

    /// Becomes the part of `whole` whose vertices pass a test. `places` is scratch space.
    #[inline(always)]
    pub(super) fn copy_part(
        &mut self,
        whole: &Self,
        places: &mut [[u16; WIDTH]; 2],
        keeps: impl Fn(usize) -> bool,
    ) {
        const GONE: u16 = u16::MAX;
        let [mut earlier, mut later] = places.each_mut();
        let mut start = Start::default();
        self.starts.clear();
        for turn in 0..whole.starts.len() - 1 {
            let layer = whole.layer(turn);
            make_room(&mut self.vertices, start.vertex + layer.vertices.len());
            let (kept, mut width) = (&mut self.vertices[start.vertex..], 0);
            for ((index, &vertex), place) in layer.range().zip(layer.vertices).zip(&mut *later) {
                kept[width] = vertex;
                *place = width as u16 | u16::from(keeps(index)).wrapping_sub(1);
                width += usize::from(keeps(index));
            }
            if let Some(turn) = turn.checked_sub(1) {
                let lists = self.edges.iter_mut().zip(&mut start.edges);
                for ((kept, len), edges) in lists.zip(whole.layer(turn).edges) {
                    make_room(kept, *len + edges.len());
                    let (kept, mut count) = (&mut kept[*len..], 0);
                    for edge in edges {
                        let from = earlier[usize::from(edge.from)];
                        let to = later[usize::from(edge.to)];
                        kept[count] = Edge { from, to, ..*edge };
                        count += usize::from(from.max(to) != GONE);
                    }
                    *len += count;
                }
            }
            self.open_layer(start, width);
            start.vertex += width;
            std::mem::swap(&mut earlier, &mut later);
        }
        self.starts.push(start);
    }
}
