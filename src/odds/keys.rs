//! The parts of a key that come from the engine's position.

use crate::game::Position;

/// All but the cards in the hands and the deck. The cards undrawn are in the lowest byte.
pub(super) fn counters(position: &Position, target: u8, narrowing: u8) -> [u64; 2] {
    let counters = [
        position.deck_left() as u8,
        position.turns_left().unwrap_or(0) as u8,
        position.mover().index() as u8,
        position.half_tokens(),
        position.strikes(),
        position.last_clue().map_or(2, |kind| kind as u8),
        target,
        narrowing,
    ];
    let cards = u64::from(position.played().bits()) << 32 | u64::from(position.needed().bits());
    [u64::from_le_bytes(counters), cards]
}

/// Writes small numbers in sorted order, a byte each.
pub(super) fn pack_sorted(numbers: impl Iterator<Item = u8>, words: &mut [u64]) {
    let mut bytes = [u8::MAX; 32];
    let len = bytes
        .iter_mut()
        .zip(numbers)
        .map(|(byte, number)| *byte = number)
        .count();
    bytes[..len].sort_unstable();
    for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u64::from_le_bytes(*bytes);
    }
}
