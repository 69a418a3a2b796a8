//! Numbers in vectors. Only exact operations in a fixed order are used, so that every machine gets the
//! same bits, and so the same move.

use std::ops::{Add, Deref, DerefMut, Mul, Sub};

use wide::{f32x4, f32x8, f32x16};

/// The numbers in a vector.
pub const WIDTH: usize = 16;

/// `V` vectors, which can also be read as a slice of numbers.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Lanes<const V: usize>(pub [f32x16; V]);

impl<const V: usize> Deref for Lanes<V> {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        bytemuck::must_cast_slice(&self.0)
    }
}

impl<const V: usize> DerefMut for Lanes<V> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}

macro_rules! lane_by_lane {
    ($($name:ident $method:ident),*) => {$(
        impl<const V: usize> $name for Lanes<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, f32x16::$method)
            }
        }

        impl<const V: usize> $name<f32> for Lanes<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::all(other))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul);

impl<const V: usize> Lanes<V> {
    /// Zero in each.
    pub const ZERO: Self = Self([f32x16::ZERO; V]);

    /// One number in each.
    #[inline(always)]
    pub fn all(number: f32) -> Self {
        Self([f32x16::splat(number); V])
    }

    /// `join` of each vector and the other's.
    #[inline(always)]
    pub fn with(mut self, other: Self, join: impl Fn(f32x16, f32x16) -> f32x16) -> Self {
        for it in 0..V {
            self.0[it] = join(self.0[it], other.0[it]);
        }
        self
    }

    /// The greater in each.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.with(other, f32x16::fast_max)
    }

    /// Each within these bounds.
    #[inline(always)]
    pub fn clamp(self, least: f32, most: f32) -> Self {
        (self.max(Self::all(least))).with(Self::all(most), f32x16::fast_min)
    }

    /// Zero wherever `gate` is not above zero.
    #[inline(always)]
    pub fn gated(self, gate: Self) -> Self {
        self.with(gate, |it, gate| it & gate.simd_gt(f32x16::ZERO))
    }

    /// The sum, by halves.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let mut all = self.0[0];
        for it in 1..V {
            all += self.0[it];
        }
        let [low, high]: [f32x8; 2] = bytemuck::must_cast(all);
        let [low, high]: [f32x4; 2] = bytemuck::must_cast(low + high);
        let four = (low + high).to_array();
        (four[0] + four[2]) + (four[1] + four[3])
    }

    /// The places of the numbers that are not zero.
    #[inline(always)]
    pub fn nonzero(&self) -> Places {
        let mut words = [0; 3];
        for it in 0..V {
            let bits = self.0[it].simd_ne(f32x16::ZERO).to_bitmask();
            words[it / 4] |= u64::from(bits) << (it % 4 * WIDTH);
        }
        Places { words, first: 0 }
    }
}

/// Some places in [`Lanes`], in order.
pub struct Places {
    words: [u64; 3],
    first: usize,
}

impl Places {
    /// Those of the first 64.
    #[inline(always)]
    pub fn bits(&self) -> u64 {
        self.words[0]
    }
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.words[0] == 0 {
            if self.words[1] | self.words[2] == 0 {
                return None;
            }
            self.words = [self.words[1], self.words[2], 0];
            self.first += 64;
        }
        let place = self.first + self.words[0].trailing_zeros() as usize;
        self.words[0] &= self.words[0] - 1;
        Some(place)
    }
}
