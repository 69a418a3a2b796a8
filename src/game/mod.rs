//! Cards, rules, deals, the packed position and one seat's view of it.
//!
//! One engine serves simulation, review and the replay of the solver's lines.
//!
//! ```
//! use hanahat::game::{Deal, Move, Options, Position, Rules, Slot, Variant};
//!
//! let rules = Rules::new(Variant::standard(), 3, Options::default())?;
//! let mut position = Position::new(&rules, &Deal::random(rules.variant(), 1, 0));
//! let refused = position.apply(Move::Discard(Slot::new(0))).unwrap_err();
//! assert_eq!(refused.to_string(), "turn 1: cannot discard at 8 clue tokens");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod copies;
mod deal;
mod dealing;
mod favours;
mod follower;
mod hand;
pub(crate) mod lanes;
mod mask;
mod moves;
mod numbers;
mod position;
mod rules;
mod seat;
mod setup;
mod standings;
mod table;
mod tokens;
mod variant;
mod view;

pub use card::{Card, CardSet, ParseCardError, Rank, Suit};
pub use copies::Copies;
pub use deal::{Deal, Order};
pub(crate) use deal::{MAX_DECK, Shuffler};
pub use dealing::DealError;
pub(crate) use follower::Follower;
pub(crate) use hand::MAX_HAND;
pub use hand::{Hand, Slot, Slots};
pub(crate) use mask::mask_set;
pub use moves::{Clue, ClueKind, Event, Fault, IllegalMove, Move, Outcome};
pub(crate) use numbers::Numbers;
pub use position::Position;
pub use rules::{Options, Rules, RulesError};
pub(crate) use seat::MAX_PLAYERS;
pub use seat::Seat;
pub use setup::{Setup, SetupError};
pub(crate) use standings::Standings;
pub use table::Table;
pub(crate) use tokens::Tokens;
pub(crate) use variant::ClueTells;
pub use variant::{Variant, VariantError};
pub use view::View;
