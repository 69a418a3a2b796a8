//! The noise that makes each attempt search in another order.

/// A multiplicative generator.
pub(super) struct Noise(u64);

impl Noise {
    /// Seed 0 gives only zeros, which leave every order as it is.
    pub(super) fn new(seed: u32) -> Self {
        Self(u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) | u64::from(seed > 0))
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(0x2545_f491_4f6c_dd1d);
        (self.0 >> 32) as u32
    }
}
