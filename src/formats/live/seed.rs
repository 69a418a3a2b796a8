//! From a seed such as `p3v0s1` to its deck.
//!
//! The site hashes the seed and shuffles with the first generator of Go's `math/rand`, an additive
//! lagged Fibonacci generator. Its 607 constants are derived here rather than stored.

use std::sync::LazyLock;

use super::{Error, Result};
use crate::game::Variant;

const WORDS: usize = 607;
const LAG: usize = 334;
const MODULUS: u64 = (1 << 31) - 1;

/// Whether the site can deal from this text.
pub(super) fn is_valid(seed: &str) -> bool {
    !seed.is_empty() && (seed.bytes()).all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The number of players and the variant's id, if the seed names them.
pub(super) fn parse(seed: &str) -> Option<(usize, usize)> {
    let (players, rest) = hashed_part(seed).strip_prefix('p')?.split_once('v')?;
    let (variant, suffix) = rest.split_once('s')?;
    is_valid(suffix).then_some((players.parse().ok()?, variant.parse().ok()?))
}

/// Whether the site once dealt it from the name without its prefix, as it no longer does.
pub(super) fn is_legacy(seed: &str) -> bool {
    hashed_part(seed) != seed
}

fn hashed_part(seed: &str) -> &str {
    let renamed = seed
        .get("legacy-1-".len()..)
        .filter(|_| seed.starts_with("legacy-"));
    renamed.unwrap_or(seed)
}

/// The deck that hanab.live deals for a seed, top first, as its suit indices and printed ranks.
///
/// This works for every variant of the site, even one that cannot be scored.
///
/// ```
/// let deck = hanahat::formats::live::shuffled_deck("p3v0s1", "No Variant")?;
/// assert_eq!(deck[..3], [(2, 3), (2, 3), (3, 1)]);
/// # Ok::<(), hanahat::formats::live::Error>(())
/// ```
pub fn shuffled_deck(seed: &str, variant: &str) -> Result<Vec<(u8, u8)>> {
    const HASH: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
    let mut deck = Variant::site_deck(variant).map_err(Error::new)?;
    let mut generator = Generator::new(HASH.checksum(hashed_part(seed).as_bytes()) as i64);
    for i in 0..deck.len() {
        deck.swap(i, generator.below(i as u64 + 1) as usize);
    }
    Ok(deck)
}

struct Generator {
    words: [u64; WORDS],
    tap: usize,
}

impl Generator {
    fn new(seed: i64) -> Self {
        static CONSTANTS: LazyLock<[u64; WORDS]> = LazyLock::new(constants);
        let start = match seed.rem_euclid(MODULUS as i64) {
            0 => 89_482_311,
            start => start as u64,
        };
        let mut words = fill(start, 20);
        words
            .iter_mut()
            .zip(*CONSTANTS)
            .for_each(|(word, constant)| *word ^= constant);
        Self { words, tap: 0 }
    }

    fn step(&mut self) -> u64 {
        self.tap = (self.tap + WORDS - 1) % WORDS;
        let feed = (self.tap + LAG) % WORDS;
        self.words[feed] = self.words[feed].wrapping_add(self.words[self.tap]);
        self.words[feed]
    }

    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let bits = self.step() >> 32 & MODULUS;
            if bits < (1 << 31) - (1 << 31) % bound {
                return bits % bound;
            }
        }
    }
}

/// Each word from three steps of the Lehmer generator, `shift` bits apart.
fn fill(start: u64, shift: u32) -> [u64; WORDS] {
    const fn advance(state: u64) -> u64 {
        state * 48_271 % MODULUS
    }
    // What takes the start to each word's first step, so that no word waits for the one before.
    static JUMPS: [u64; WORDS] = {
        let (mut jumps, mut power, mut steps) = ([0; WORDS], 1, 0);
        while steps < 20 + 3 * WORDS {
            power = advance(power);
            if steps >= 20 && (steps - 20) % 3 == 0 {
                jumps[(steps - 20) / 3] = power;
            }
            steps += 1;
        }
        jumps
    };
    std::array::from_fn(|word| {
        let first = start * JUMPS[word] % MODULUS;
        first << (2 * shift) ^ advance(first) << shift ^ advance(advance(first))
    })
}

/// The generator's words after 7.8 trillion steps from a fixed start. The outputs obey
/// y[k + 607] = y[k] + y[k + 334], so jumping N steps is computing z^N modulo z^607 - z^334 - 1.
fn constants() -> [u64; WORDS] {
    const STEPS: u64 = 7_800_000_000_000;
    let place = |k: u64| (LAG - 1 + WORDS - (k % WORDS as u64) as usize) % WORDS;
    let start = fill(1, 10);
    let mut outputs: Vec<u64> = (0..WORDS as u64).map(|k| start[place(k)]).collect();
    for k in 0..WORDS - 1 {
        outputs.push(outputs[k].wrapping_add(outputs[k + LAG]));
    }

    let mut power = vec![1u64];
    for bit in (0..=STEPS.ilog2()).rev() {
        let times_z = (STEPS >> bit & 1) as usize;
        let mut next = vec![0u64; 2 * power.len()];
        for (i, &a) in power.iter().enumerate() {
            for (sum, &b) in next[i + times_z..].iter_mut().zip(&power) {
                *sum = sum.wrapping_add(a.wrapping_mul(b));
            }
        }
        for degree in (WORDS..next.len()).rev() {
            for lower in [degree - WORDS, degree - WORDS + LAG] {
                next[lower] = next[lower].wrapping_add(next[degree]);
            }
        }
        next.truncate(WORDS);
        power = next;
    }

    let mut words = [0; WORDS];
    for j in 0..WORDS {
        let terms = power
            .iter()
            .zip(&outputs[j..])
            .map(|(&p, &y)| p.wrapping_mul(y));
        words[place(STEPS + j as u64)] = terms.fold(0, u64::wrapping_add);
    }
    words
}
