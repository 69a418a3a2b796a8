//! The clue tokens.

/// How clue tokens are spent and won back, counted in halves because Clue Starved returns halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tokens {
    pub(crate) per_discard: u8,
    pub(crate) per_suit: u8,
}

impl Tokens {
    /// The cost of a clue.
    pub(crate) const CLUE: u8 = 2;
    /// The start and the cap.
    pub(crate) const FULL: u8 = 8 * Self::CLUE;
    pub(crate) const USUAL: Self = Self {
        per_discard: Self::CLUE,
        per_suit: Self::CLUE,
    };

    #[inline]
    pub(crate) fn after_discard(self, halves: u8) -> u8 {
        (halves + self.per_discard).min(Self::FULL)
    }

    #[inline]
    pub(crate) fn after_play(self, halves: u8, completes_suit: bool) -> u8 {
        (halves + self.per_suit * u8::from(completes_suit)).min(Self::FULL)
    }
}
