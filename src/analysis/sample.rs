//! Random deals, cut into blocks that can be shared out, saved and resumed.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::game::{Deal, Rules};

/// Deals 0 to `deals - 1` of a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) seed: u64,
    pub(crate) deals: u64,
}

impl Sample {
    /// The most blocks in a run, which bounds the size of its stored bitmap.
    const MAX_BLOCKS: u64 = 1 << 20;

    /// Enough blocks to keep every thread busy to the end, each large enough to hide its merge.
    /// Stored runs count in these blocks, so their size never changes.
    fn block_size(self) -> u64 {
        (self.deals / 512)
            .clamp(8, 1024)
            .max(self.deals.div_ceil(Self::MAX_BLOCKS))
    }

    pub(crate) fn blocks(self) -> usize {
        self.deals.div_ceil(self.block_size()) as usize
    }

    /// The deals of a block.
    pub(crate) fn block(self, number: usize) -> Range<u64> {
        let first = number as u64 * self.block_size();
        first..self.deals.min(first.saturating_add(self.block_size()))
    }

    /// The number of deals in these blocks.
    pub(crate) fn deals_in(self, blocks: impl Iterator<Item = usize>) -> u64 {
        blocks
            .map(|number| self.block(number))
            .map(|deals| deals.end - deals.start)
            .sum()
    }
}

/// Deals that one thread takes at a time.
pub(crate) enum Part {
    Block(Sample, usize),
    /// Deals with their numbers.
    Listed(Vec<(u64, Deal)>),
}

impl Part {
    pub(super) fn deals(&self, rules: &Rules) -> impl Iterator<Item = (u64, Deal)> {
        let (seed, random, listed) = match self {
            Self::Block(sample, block) => (sample.seed, sample.block(*block), &[][..]),
            Self::Listed(deals) => (0, 0..0, &deals[..]),
        };
        let random = random.map(move |index| (index, Deal::random(rules.variant(), seed, index)));
        random.chain(listed.iter().copied())
    }
}

/// One machine's part of a run: every `of`-th block, from block `number - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) number: usize,
    pub(crate) of: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };
    const MOST: usize = 100_000;

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= Self::MOST
    }

    pub(crate) fn blocks(self, sample: Sample) -> impl Iterator<Item = usize> + Clone {
        (self.number - 1..sample.blocks()).step_by(self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, of): (&str, &str)| {
            Some(Self {
                number: number.trim().parse().ok()?,
                of: of.trim().parse().ok()?,
            })
        };
        let shard = text
            .split_once('/')
            .and_then(read)
            .filter(|shard| shard.is_valid());
        shard.ok_or_else(|| {
            format!(
                "expected I/N, with I from 1 to N and N at most {}",
                Self::MOST
            )
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn shards_hold_every_deal_once(deals in 1..700_000u64, of in 1..40usize) {
            let sample = Sample { seed: 0, deals };
            let blocks = (1..=of).flat_map(|number| Shard { number, of }.blocks(sample));
            let mut ranges: Vec<_> = blocks.map(|number| sample.block(number)).collect();
            ranges.sort_by_key(|range| range.start);
            let end = ranges.iter().try_fold(0, |next, range| (range.start == next).then_some(range.end));
            prop_assert_eq!(end, Some(deals));
        }
    }
}
