//! One suit's needed cards, in a word.

/// The cards that one suit still needs, a byte each from the next to play.
///
/// ```text
/// bit  7..6                 5..0
///      copies in the deck   who holds it, from the mover on
/// ```
///
/// Bit 40 is set if the suit is cut short, so that its last card brings no token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run(pub(super) u64);

/// A 1 in the byte of each card.
pub(super) const EACH: u64 = 0x01_0101_0101;
const HOLDERS: u64 = 0x3f * EACH;
const CARDS: u64 = 0xff * EACH;
pub(super) const CUT_SHORT: u64 = 1 << 40;
/// One copy in the deck.
pub(super) const UNDRAWN: u64 = 1 << 6;

impl Run {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (71 - (self.0 & CARDS).leading_zeros() as usize) / 8
    }

    #[inline(always)]
    pub(super) fn card(self, place: usize) -> u64 {
        self.0 >> (8 * place) & 0xff
    }

    /// A 1 in the byte of each card that somebody holds.
    #[inline(always)]
    pub(super) fn held(self) -> u64 {
        ((self.0 & HOLDERS) + HOLDERS) >> 6 & EACH
    }

    #[inline(always)]
    pub(super) fn is_next_held_by(self, seat: usize) -> bool {
        self.0 >> seat & 1 != 0
    }

    /// The copies in the deck, in the byte of each card.
    #[inline(always)]
    pub(super) fn undrawn(self) -> u64 {
        self.0 >> 6 & (3 * EACH)
    }

    #[inline(always)]
    pub(super) fn is_cut_short(self) -> bool {
        self.0 >= CUT_SHORT
    }

    /// Whether playing the next card brings a token.
    #[inline(always)]
    pub(super) fn is_at_top(self) -> bool {
        self.0 < 0x100
    }

    #[inline(always)]
    pub(super) fn played(self) -> Self {
        Self::of((self.0 & CARDS) >> 8, self.0 & CUT_SHORT)
    }

    /// With one seat's copy of a card gone. If that was the last, so are the cards above it.
    #[inline(always)]
    pub(super) fn without(self, place: usize, seat: usize) -> Self {
        let run = Self(self.0 & !(1 << (8 * place + seat)));
        match run.card(place) {
            0 => Self::of(run.0 & ((1 << (8 * place)) - 1), CUT_SHORT),
            _ => run,
        }
    }

    #[inline(always)]
    pub(super) fn of(cards: u64, cut_short: u64) -> Self {
        Self(if cards == 0 { 0 } else { cards | cut_short })
    }

    /// With every copy in the deck of a card that is held taken for trash.
    #[inline(always)]
    pub(super) fn without_twins(self) -> Self {
        Self(self.0 & !(self.held() * 3 * UNDRAWN))
    }

    /// The same with the holders counted from `steps` seats on.
    #[inline(always)]
    pub(super) fn turned(self, steps: usize, players: usize) -> Self {
        let wrapping = ((1 << steps) - 1) * EACH;
        let (wrapped, others) = (self.0 & wrapping, self.0 & HOLDERS & !wrapping);
        Self(self.0 & !HOLDERS | others >> steps | wrapped << (players - steps))
    }
}

/// Sorts into falling order, without a branch.
#[inline(always)]
pub(super) fn sort_six<T: Ord + Copy>(items: &mut [T; 6]) {
    const NETWORK: [(usize, usize); 12] = [
        (0, 5),
        (1, 3),
        (2, 4),
        (1, 2),
        (3, 4),
        (0, 3),
        (2, 5),
        (0, 1),
        (2, 3),
        (4, 5),
        (1, 2),
        (3, 4),
    ];
    for (a, b) in NETWORK {
        (items[a], items[b]) = (items[a].max(items[b]), items[a].min(items[b]));
    }
}
