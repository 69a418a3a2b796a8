//! The steps on several words at once that the compiler does not find by itself.
//!
//! SSE2 is part of every x86-64 processor, so nothing is detected at run time.

#[cfg(target_arch = "x86_64")]
pub(crate) use sse2::{lone_bits, one_hot, zeros, zeros_of_eight};

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use plain::{lone_bits, one_hot, zeros, zeros_of_eight};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod plain {
    /// A mask with bit `i` set where word `i` is zero.
    #[inline(always)]
    pub(crate) fn zeros<const N: usize>(words: [u32; N]) -> u8 {
        (0..N).fold(0, |mask, i| mask | u8::from(words[i] == 0) << i)
    }

    #[inline(always)]
    pub(crate) fn zeros_of_eight(words: [u32; 8]) -> u8 {
        zeros(words)
    }

    /// The bits of those words that have only one.
    #[inline(always)]
    pub(crate) fn lone_bits(words: [u32; 8]) -> u32 {
        (words.into_iter().filter(|word| word.is_power_of_two())).fold(0, |all, word| all | word)
    }

    /// For each byte, which must be below 32, the word with that bit alone.
    #[inline(always)]
    pub(crate) fn one_hot(bytes: u32) -> [u32; 4] {
        bytes.to_le_bytes().map(|bit| 1 << bit)
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[inline(always)]
    pub(crate) fn zeros(words: [u32; 4]) -> u8 {
        // SAFETY: SSE2 is present, and any 128 bits are valid in both types.
        unsafe {
            let words = transmute::<[u32; 4], __m128i>(words);
            _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(
                words,
                _mm_setzero_si128(),
            ))) as u8
        }
    }

    #[inline(always)]
    pub(crate) fn zeros_of_eight(words: [u32; 8]) -> u8 {
        // SAFETY: as above.
        unsafe {
            let ([low, high], zero) = (
                transmute::<[u32; 8], [__m128i; 2]>(words),
                _mm_setzero_si128(),
            );
            // Packing saturates, so a word that is not zero stays so.
            let halves = _mm_cmpeq_epi16(_mm_packs_epi32(low, high), zero);
            _mm_movemask_epi8(_mm_packs_epi16(halves, halves)) as u8
        }
    }

    #[inline(always)]
    pub(crate) fn lone_bits(words: [u32; 8]) -> u32 {
        // SAFETY: as above.
        unsafe {
            let [low, high] = transmute::<[u32; 8], [__m128i; 2]>(words).map(|words| {
                let rest = _mm_and_si128(words, _mm_add_epi32(words, _mm_set1_epi32(-1)));
                _mm_and_si128(words, _mm_cmpeq_epi32(rest, _mm_setzero_si128()))
            });
            let four = _mm_or_si128(low, high);
            let two = _mm_or_si128(four, _mm_shuffle_epi32(four, 0b1110));
            _mm_cvtsi128_si32(_mm_or_si128(two, _mm_shuffle_epi32(two, 1))) as u32
        }
    }

    #[inline(always)]
    pub(crate) fn one_hot(bytes: u32) -> [u32; 4] {
        // SAFETY: as above.
        unsafe {
            let zero = _mm_setzero_si128();
            let words = _mm_unpacklo_epi16(
                _mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes as i32), zero),
                zero,
            );
            // SSE2 cannot shift each word by its own count, but a float with that exponent converts
            // to the same number. 2^31 overflows to 0x8000_0000, which is right too.
            let powers = _mm_add_epi32(
                _mm_slli_epi32(words, 23),
                _mm_castps_si128(_mm_set1_ps(1.0)),
            );
            transmute::<__m128i, [u32; 4]>(_mm_cvttps_epi32(_mm_castsi128_ps(powers)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_steps_equal_the_plain_ones() {
        for bits in 0..1u32 << 20 {
            let bytes = u32::from_le_bytes([0, 5, 10, 15].map(|by| (bits >> by & 31) as u8));
            assert_eq!(one_hot(bytes), plain::one_hot(bytes));
            let words = one_hot(bytes).map(|word| word & 0xaaaa_5555);
            assert_eq!(zeros(words), plain::zeros(words));
            let eight = std::array::from_fn(|i| words[i % 4] | words[i / 2] >> (i / 4));
            assert_eq!(zeros_of_eight(eight), plain::zeros_of_eight(eight));
            assert_eq!(lone_bits(eight), plain::lone_bits(eight));
        }
    }
}
