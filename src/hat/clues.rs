//! From a sum to a clue, and back.

use super::case::Age;
use crate::game::{
    Card, CardSet, Clue, Hand, MAX_PLAYERS, Rank, Rules, Slot, Slots, Suit, Variant, mask_set,
};

/// Why a sum cannot be sent. Of several causes, the last in this order is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Block {
    Missing,
    /// No legal clue of a signal touches or misses the focus card as it must.
    Focus,
    Shared,
    Empty,
}

/// A set of clues, each at the bit of its [`place`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ClueSet(u16);

mask_set!(
    ClueSet,
    Clue,
    |place: u8| match place.checked_sub(Rank::COUNT as u8) {
        Some(colour) => Clue::Colour(colour),
        None => Clue::Rank(place + 1),
    }
);

impl ClueSet {
    #[inline(always)]
    fn pop_last(&mut self) -> Option<Clue> {
        let last = Self(1 << self.0.checked_ilog2()?);
        *self -= last;
        last.iter().next()
    }

    pub(crate) fn of(wanted: impl Fn(Clue) -> bool) -> Self {
        Self(
            every_clue()
                .filter(|&it| wanted(it))
                .map(|it| 1 << place(it))
                .sum(),
        )
    }
}

/// What a clue must be to stand for a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Signal {
    Exactly(Clue),
    AnyRank,
    AnyColour,
    /// Any of these that touches the focus card, or that misses it, or either.
    Among(ClueSet, Option<bool>),
}

impl Signal {
    pub(crate) fn allows(self, clue: Clue) -> bool {
        match self {
            Self::Exactly(exact) => exact == clue,
            Self::AnyRank => matches!(clue, Clue::Rank(_)),
            Self::AnyColour => matches!(clue, Clue::Colour(_)),
            Self::Among(clues, _) => clues.iter().any(|it| it == clue),
        }
    }

    fn allows_touch(self, touches: bool) -> bool {
        !matches!(self, Self::Among(_, Some(wanted)) if wanted != touches)
    }

    /// The clue to give to this hand. Where there is a choice, it is the own rank or suit of the
    /// card in `slot`, or else the first clue that touches that card, or any card, or nothing.
    #[inline(always)]
    pub(crate) fn clue(self, variant: &Variant, hand: Hand, slot: Slot) -> Option<Clue> {
        if let Self::Exactly(clue) = self {
            return Some(clue);
        }
        let card = (slot.index() < hand.len()).then(|| hand.card(slot));
        let own = card.and_then(|card| {
            let clue = match self {
                Self::AnyRank => Clue::Rank(card.rank().number()),
                _ => Clue::Colour(card.suit().index() as u8),
            };
            variant.touched_by(clue)?.contains(card).then_some(clue)
        });
        own.or_else(|| self.search(variant, hand, card))
    }

    #[cold]
    fn search(self, variant: &Variant, hand: Hand, card: Option<Card>) -> Option<Clue> {
        let allowed = variant.clues().filter(|&clue| self.allows(clue));
        let touching = |faces: CardSet| {
            let touches = |&clue: &Clue| variant.touched_by(clue).is_some_and(|t| t.meets(faces));
            allowed.clone().find(touches)
        };
        card.and_then(|card| touching(CardSet::of(card)))
            .or_else(|| touching(hand.faces()))
            .or_else(|| allowed.clone().next())
    }
}

fn every_clue() -> impl Iterator<Item = Clue> {
    let ranks = (1..=Rank::COUNT as u8).map(Clue::Rank);
    ranks.chain((0..Suit::COUNT as u8).map(Clue::Colour))
}

/// A clue's place in [`every_clue`].
#[inline]
pub(super) fn place(clue: Clue) -> usize {
    match clue {
        Clue::Rank(number) => usize::from(number).wrapping_sub(1),
        Clue::Colour(index) => Rank::COUNT + usize::from(index),
    }
}

/// The clue for each sum, as the receiver's distance from the giver, or 0 for anyone, and a [`Signal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClueTable {
    modulus: u8,
    /// 2^32 over the modulus, rounded up, which turns a division into a multiplication.
    reciprocal: u64,
    signals: Vec<(u8, Signal)>,
    /// The lowest sum that each clue stands for, by receiver, in the order of [`every_clue`].
    /// Both sizes are rounded up to powers of two.
    sums: [[Option<u8>; 16]; 8],
    /// The same for a clue that misses the focus card.
    sums_missing: [[Option<u8>; 16]; 8],
    /// The clues that each signal allows.
    allowed: Vec<ClueSet>,
    has_focus: bool,
    pub(crate) focus: Age,
}

impl ClueTable {
    /// Gives the sums from 0 these clues. There may be too few, and they need not differ: those
    /// are faults for the verifier to find.
    pub(crate) fn new(modulus: u8, mut signals: Vec<(u8, Signal)>) -> Self {
        assert!(modulus > 0);
        signals.truncate(modulus.into());
        let sums = |touches| {
            std::array::from_fn(|steps| {
                let mut clues = every_clue();
                [(); 16].map(|()| {
                    let clue = clues.next()?;
                    let fits = |&(to, signal): &(u8, Signal)| {
                        [0, steps].contains(&to.into())
                            && signal.allows(clue)
                            && signal.allows_touch(touches)
                    };
                    signals.iter().position(fits).map(|sum| sum as u8)
                })
            })
        };
        Self {
            modulus,
            reciprocal: (1u64 << 32).div_ceil(modulus.into()),
            sums: sums(true),
            sums_missing: sums(false),
            allowed: Vec::from_iter(
                signals
                    .iter()
                    .map(|it| ClueSet::of(|clue| it.1.allows(clue))),
            ),
            has_focus: signals
                .iter()
                .any(|it| it.0 == 0 || matches!(it.1, Signal::Among(..))),
            focus: Age::Newest,
            signals,
        }
    }

    /// Whether some sum needs [`Self::send`] and [`Self::heard`].
    #[inline(always)]
    pub(crate) fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// The sum of a clue that touched these slots of a hand of `len` cards.
    #[inline]
    pub(crate) fn heard(&self, steps: usize, clue: Clue, touched: Slots, len: usize) -> Option<u8> {
        let focus = self.focus.of(Slots::below(len));
        self.sum_if(focus.is_some_and(|it| touched.contains(it)), steps, clue)
    }

    #[inline(always)]
    fn sum_if(&self, touches: bool, steps: usize, clue: Clue) -> Option<u8> {
        let sums = if touches {
            &self.sums
        } else {
            &self.sums_missing
        };
        *sums[steps % 8].get(place(clue))?
    }

    /// The players who may get the clue for a sum, in turn order.
    #[inline]
    pub(crate) fn receivers(&self, rules: &Rules, sum: u8) -> std::ops::Range<usize> {
        match self.signal(sum) {
            Some((0, _)) => 1..rules.players(),
            Some((steps, _)) if steps < rules.players() => steps..steps + 1,
            _ => 0..0,
        }
    }

    /// A legal clue that stands for a sum, and its receiver. `hands` are by steps from the giver.
    #[inline]
    pub(crate) fn send(
        &self,
        rules: &Rules,
        sum: u8,
        hands: &[Hand; MAX_PLAYERS],
    ) -> Result<(usize, Clue), Block> {
        let mut block = Block::Missing;
        for steps in self.receivers(rules, sum) {
            match self.send_to(rules, sum, steps, hands[steps]) {
                Ok(clue) => return Ok((steps, clue)),
                Err(cause) => block = block.max(cause),
            }
        }
        Err(block)
    }

    /// The same for one of its [`Self::receivers`]: the last such clue that touches a card, so the
    /// highest rank, or else an empty one.
    #[inline]
    pub(crate) fn send_to(
        &self,
        rules: &Rules,
        sum: u8,
        steps: usize,
        hand: Hand,
    ) -> Result<Clue, Block> {
        let (signal, faces) = (self.signals[usize::from(sum)].1, hand.faces());
        let focus = self
            .focus
            .of(Slots::below(hand.len()))
            .map(|it| hand.card(it));
        let (mut found, mut block) = (None, Block::Missing);
        let mut left = self.allowed[usize::from(sum)];
        while let Some(clue) = left.pop_last() {
            let Some(touched) = rules.variant().touched_by(clue) else {
                continue;
            };
            let touches = focus.is_some_and(|it| touched.contains(it));
            if !signal.allows_touch(touches) {
                block = block.max(Block::Focus);
            } else if self.sum_if(touches, steps, clue) != Some(sum) {
                block = block.max(Block::Shared);
            } else if touched.meets(faces) {
                return Ok(clue);
            } else if rules.options().empty_clues || touched.is_empty() {
                found = Some(clue);
            } else if matches!(signal, Signal::Among(_, Some(_))) {
                block = block.max(Block::Focus);
            } else {
                block = Block::Empty;
            }
        }
        found.ok_or(block)
    }

    /// Ranks 1 to 5 and then five colours, to each of the first `receivers` players in turn.
    pub(crate) fn tens(receivers: u8) -> Self {
        let ten = |steps| {
            every_clue()
                .take(10)
                .map(move |clue| (steps, Signal::Exactly(clue)))
        };
        Self::new(10 * receivers, (1..=receivers).flat_map(ten).collect())
    }

    /// Any rank to each of the first `receivers` players, then any colour to each.
    pub(crate) fn rank_or_colour(receivers: u8) -> Self {
        let each = |signal| (1..=receivers).map(move |steps| (steps, signal));
        let signals = each(Signal::AnyRank).chain(each(Signal::AnyColour));
        Self::new(2 * receivers, signals.collect())
    }

    #[inline]
    pub(crate) fn modulus(&self) -> u8 {
        self.modulus
    }

    /// The receiver's distance and the signal for a sum below the modulus.
    #[inline]
    pub(crate) fn signal(&self, sum: u8) -> Option<(usize, Signal)> {
        let &(steps, signal) = self.signals.get(usize::from(sum))?;
        Some((steps.into(), signal))
    }

    /// The sum that a clue to the player `steps` after the giver stands for.
    #[inline]
    pub(crate) fn sum(&self, steps: usize, clue: Clue) -> Option<u8> {
        *self.sums[steps % 8].get(place(clue))?
    }

    /// A total of values, reduced.
    #[inline]
    pub(crate) fn reduce(&self, total: u32) -> u8 {
        debug_assert!(total < 1 << 24, "the quotient is exact below this");
        let quotient = (u64::from(total) * self.reciprocal) >> 32;
        (total - quotient as u32 * u32::from(self.modulus)) as u8
    }

    /// What is left of a sum once the values that a receiver sees are taken away.
    #[inline]
    pub(crate) fn remainder(&self, sum: u8, seen: u32) -> u8 {
        // Adding (modulus - 1) times as much is subtracting, with no negative number.
        self.reduce(u32::from(sum) + seen * u32::from(self.modulus - 1))
    }
}
