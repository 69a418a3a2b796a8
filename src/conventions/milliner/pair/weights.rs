//! Every fitted number of two players. `examples/fit_milliner` fits them afresh.

use std::sync::LazyLock;

use super::choice::{CHOOSE_MOVE, CHOOSE_TURN, Chooser};
use super::lanes::Lanes;
use super::net::weights;
use super::reading::{READ_MOVE, READ_TURN, Reader};
use super::terms::{CARD, CardLayer};

/// A weight is stored as a little-endian 16-bit count of these.
const UNIT: f32 = 1.0 / 2048.0;

/// The table that `milliner` plays by.
pub static PAIR_WEIGHTS: LazyLock<PairWeights> =
    LazyLock::new(|| PairWeights::from_bytes(include_bytes!("weights.bin")));

/// How two players read a move and choose one. The default is all zeros.
#[derive(Clone)]
pub struct PairWeights {
    /// Reads a move.
    pub reader: Reader,
    /// From the terms of a card in sight to its units.
    pub card: CardLayer,
    /// Weighs a move.
    pub chooser: Chooser,
}

impl Default for PairWeights {
    fn default() -> Self {
        Self {
            reader: Reader::new(READ_TURN, READ_MOVE),
            card: vec![Lanes::ZERO; CARD],
            chooser: Chooser::new(CHOOSE_TURN, CHOOSE_MOVE),
        }
    }
}

impl PairWeights {
    /// The [`weights`] of each layer, in the order in which they are stored.
    pub fn layers(&mut self) -> Vec<(&mut [f32], usize)> {
        let layers = self
            .reader
            .layers()
            .into_iter()
            .chain([weights(&mut self.card)]);
        layers.chain(self.chooser.layers()).collect()
    }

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
