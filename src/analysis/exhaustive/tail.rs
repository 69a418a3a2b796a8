//! The scores that a state reaches with each order of the last cards.

use hashbrown::HashMap;

use super::frontier::{Frontier, State};
use crate::game::{Card, CardSet, Copies};

/// A lower and an upper bound on a best score.
type Bounds = [u8; 2];

pub(super) struct Tail {
    /// Sorted, as are all lists of scores.
    orders: Vec<Vec<Card>>,
    /// The number of orders of each part of the tail.
    sizes: HashMap<Copies, usize>,
    known: HashMap<(State, Copies), Box<[Bounds]>>,
    bytes: usize,
}

impl Tail {
    /// What is known is forgotten at this size.
    const MAX_BYTES: usize = 128 << 20;

    pub(super) fn new(cards: &[Card]) -> Self {
        let mut tail = Self {
            orders: Vec::new(),
            sizes: HashMap::new(),
            known: HashMap::new(),
            bytes: 0,
        };
        let mut all = Copies::default();
        cards.iter().for_each(|&card| all.add(CardSet::of(card)));
        tail.list(&mut Vec::new(), all);
        tail
    }

    fn list(&mut self, order: &mut Vec<Card>, rest: Copies) {
        let before = self.orders.len();
        if rest.any().is_empty() {
            self.orders.push(order.clone());
        }
        for card in rest.any().iter() {
            order.push(card);
            self.list(order, rest.without(card));
            order.pop();
        }
        self.sizes.insert(rest, self.orders.len() - before);
    }

    /// Each order, with the best that any state of a frontier at the tail makes of it.
    pub(super) fn scores(
        &mut self,
        frontier: &Frontier,
    ) -> impl Iterator<Item = (&Vec<Card>, Bounds)> {
        if self.bytes > Self::MAX_BYTES {
            (self.known, self.bytes) = (HashMap::new(), 0);
        }
        let mut scores = vec![[0; 2]; self.orders.len()];
        self.raise(&mut scores, frontier);
        self.orders.iter().zip(scores)
    }

    fn raise(&mut self, scores: &mut [Bounds], frontier: &Frontier) {
        if frontier.undrawn().any().is_empty() {
            return raise_to(scores, &[frontier.score()]);
        }
        for &state in frontier.states() {
            let key = (state, frontier.undrawn());
            if let Some(known) = self.known.get(&key) {
                raise_to(scores, known);
                continue;
            }
            let mut found: Box<[Bounds]> = vec![[0; 2]; scores.len()].into();
            let (alone, mut first) = (frontier.only(state), 0);
            for card in frontier.undrawn().any().iter() {
                let next = alone.draw(card);
                let size = self.sizes[&next.undrawn()];
                self.raise(&mut found[first..first + size], &next);
                first += size;
            }
            raise_to(scores, &found);
            self.bytes += size_of_val(&*found) + 2 * size_of_val(&key);
            self.known.insert(key, found);
        }
    }
}

fn raise_to(scores: &mut [Bounds], others: &[Bounds]) {
    for (score, &other) in scores
        .as_flattened_mut()
        .iter_mut()
        .zip(others.as_flattened())
    {
        *score = other.max(*score);
    }
}
