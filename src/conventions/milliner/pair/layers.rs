//! Weighted sums in layers.

use super::lanes::{Lanes, WIDTH};

/// The vectors that hold so many terms.
pub const fn room(terms: usize) -> usize {
    terms.div_ceil(WIDTH)
}

/// Writes the inputs of a layer in order.
pub struct Terms<'a> {
    values: &'a mut [f32],
    len: usize,
}

impl<'a> Terms<'a> {
    /// Starts with all at zero.
    #[inline(always)]
    pub fn of<const V: usize>(values: &'a mut Lanes<V>) -> Self {
        *values = Lanes::ZERO;
        Self { values, len: 0 }
    }

    /// Gives the next ones.
    #[inline(always)]
    pub fn add(&mut self, values: &[f32]) {
        self.values[self.len..][..values.len()].copy_from_slice(values);
        self.len += values.len();
    }

    /// Gives 1 for each that holds, and else 0.
    #[inline(always)]
    pub fn flags<const M: usize>(&mut self, flags: [bool; M]) {
        for flag in flags {
            self.add(&[flag.into()]);
        }
    }

    /// Leaves so many at zero.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        self.len += count;
    }

    /// All `count` are given.
    #[inline(always)]
    pub fn end(self, count: usize) {
        debug_assert_eq!(self.len, count);
    }
}

/// A row of weights for each input.
pub type Layer<const V: usize> = Vec<Lanes<V>>;

/// A layer's weights, row by row, with the length of a row.
pub fn weights<const V: usize>(layer: &mut Layer<V>) -> (&mut [f32], usize) {
    (bytemuck::cast_slice_mut(layer), V * WIDTH)
}

/// `sum`, plus each row times its term.
#[inline(always)]
pub fn weigh<const M: usize, const V: usize>(
    rows: &[Lanes<V>],
    terms: &Lanes<M>,
    sum: &Lanes<V>,
) -> Lanes<V> {
    let mut sum = *sum;
    for place in terms.nonzero() {
        sum = sum + rows[place] * terms[place];
    }
    sum
}

/// Sets `units` to those sums, with none below zero. The first is 1, and so the next layer's constant.
#[inline(never)]
pub fn layer<const M: usize, const V: usize>(
    rows: &[Lanes<V>],
    terms: &Lanes<M>,
    start: &Lanes<V>,
    units: &mut Lanes<V>,
) {
    let (sums, mut first) = (weigh(rows, terms, start), Lanes::ZERO);
    first[0] = 1.0;
    *units = sums.gated(Lanes::all(1.0) - first).gated(sums) + first;
}

/// Two hidden layers, of `A` and `B` vectors of units, and `C` of outputs. The inputs come in two
/// parts: those of the turn, which are weighed once, and those of each move.
#[derive(Clone)]
pub struct Net<const A: usize, const B: usize, const C: usize> {
    /// From the turn's terms to the first hidden layer.
    pub turn: Layer<A>,
    /// From a move's terms to the same.
    pub moves: Layer<A>,
    /// From there to the second.
    pub middle: Layer<B>,
    /// From there to the outputs.
    pub last: Layer<C>,
}

/// The units of a [`Net`] for one move.
#[derive(Clone, Copy)]
pub struct Units<const A: usize, const B: usize, const C: usize> {
    /// The first hidden layer.
    pub first: Lanes<A>,
    /// The second.
    pub second: Lanes<B>,
    /// The outputs.
    pub out: Lanes<C>,
}

impl<const A: usize, const B: usize, const C: usize> Units<A, B, C> {
    /// Room for them.
    pub const BLANK: Self = Self {
        first: Lanes::ZERO,
        second: Lanes::ZERO,
        out: Lanes::ZERO,
    };
}

impl<const A: usize, const B: usize, const C: usize> Net<A, B, C> {
    /// All zeros, for so many terms of a turn and of a move.
    pub fn new(turn: usize, moves: usize) -> Self {
        Self {
            turn: vec![Lanes::ZERO; turn],
            moves: vec![Lanes::ZERO; moves],
            middle: vec![Lanes::ZERO; A * WIDTH],
            last: vec![Lanes::ZERO; B * WIDTH],
        }
    }

    /// The [`weights`] of each layer.
    pub fn layers(&mut self) -> [(&mut [f32], usize); 4] {
        [
            weights(&mut self.turn),
            weights(&mut self.moves),
            weights(&mut self.middle),
            weights(&mut self.last),
        ]
    }

    /// What the turn's terms add to the first layer.
    #[inline(always)]
    pub fn start<const M: usize>(&self, terms: &Lanes<M>) -> Lanes<A> {
        weigh(&self.turn, terms, &Lanes::ZERO)
    }

    /// The rest, for one move.
    #[inline(always)]
    pub fn run<const M: usize>(
        &self,
        start: &Lanes<A>,
        terms: &Lanes<M>,
        units: &mut Units<A, B, C>,
    ) {
        layer(&self.moves, terms, start, &mut units.first);
        layer(&self.middle, &units.first, &Lanes::ZERO, &mut units.second);
        units.out = weigh(&self.last, &units.second, &Lanes::ZERO);
    }
}
