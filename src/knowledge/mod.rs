//! What a card can be, to everyone or to one seat.
//!
//! A card's *candidates* are the faces that it may have. With one left, it is *identified*.
//!
//! | Type | The candidates of |
//! |---|---|
//! | [`Known`] | One hand. The others are built from it |
//! | [`Clued`] | Every hand, by the literal clues alone |
//! | [`Public`] | Every hand, as all seats know them |
//! | [`Private`] | One hand, once its holder has counted the cards in sight; and the hands that fit |
//! | [`Notes`] | One's own hand, by what a convention's clues have said |
//!
//! Literal clues and counting never rule out a card's real face. A misread clue can, and may leave a
//! card with no candidate at all. Play goes on, so nothing here panics on such a card.

mod clued;
mod hands;
mod known;
mod notes;
mod observation;
mod private;
mod public;
#[cfg(test)]
mod tests;

pub(crate) use clued::Clued;
pub(crate) use hands::{count_hands, each_hand};
pub(crate) use known::{Known, settled_rank, suit_is_settled};
pub(crate) use notes::Notes;
pub(crate) use observation::{Encoding, Remembered};
pub(crate) use private::{PossibleHand, Private, unseen};
pub(crate) use public::Public;
