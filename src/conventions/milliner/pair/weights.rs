//! The stored numbers of two players. `examples/fit_milliner` fits them afresh.

use std::sync::LazyLock;

use super::choice::PairWeights;

/// A weight is stored as a little-endian 16-bit count of these.
const UNIT: f32 = 1.0 / 2048.0;

/// The table that `milliner` plays by.
pub static PAIR_WEIGHTS: LazyLock<PairWeights> =
    LazyLock::new(|| PairWeights::from_bytes(include_bytes!("weights.bin")));

impl PairWeights {
    /// Reads a stored table, which must be whole.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (mut table, mut counts) = (Self::default(), bytes.as_chunks().0.iter());
        for weight in table.layers().into_iter().flat_map(|it| it.0) {
            *weight = UNIT * f32::from(i16::from_le_bytes(*counts.next().expect("a whole table")));
        }
        table
    }

    /// The table as it is stored, with each weight held to ±16.
    #[cfg(feature = "fit")]
    pub fn into_bytes(mut self) -> Vec<u8> {
        let weights = self.layers().into_iter().flat_map(|it| it.0);
        weights
            .flat_map(|it| ((*it / UNIT).round() as i16).to_le_bytes())
            .collect()
    }
}
