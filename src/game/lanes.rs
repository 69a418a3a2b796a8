//! The two steps on four words at once that the compiler does not find by itself.
//!
//! SSE2 is part of every x86-64 processor, so nothing is detected at run time.

#[cfg(target_arch = "x86_64")]
pub(crate) use sse2::{one_hot, zeros};

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use plain::{one_hot, zeros};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod plain {
    /// A mask with bit `i` set where word `i` is zero.
    #[inline(always)]
    pub(crate) fn zeros(words: [u32; 4]) -> u8 {
        (0..4).fold(0, |mask, i| mask | u8::from(words[i] == 0) << i)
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
        }
    }
}
