//! The best chance of a score while the order of the deck is hidden.
//!
//! ```
//! use hanahat::game::{Deal, Options, Position, Rules, Variant};
//! use hanahat::odds::Odds;
//!
//! let mut options = Options::default();
//! options.hand_size = Some(2);
//! let rules = Rules::new(Variant::custom(2, &[2, 2, 1])?, 2, options)?;
//! let start = Position::new(&rules, &Deal::random(rules.variant(), 1, 0));
//! let mut odds = Odds::new(&rules);
//! let chance = odds.chance(&start, 6);
//! assert!(chance.is_exact() && chance.cases() == 720);
//! assert!(odds.moves(&start, 6).iter().any(|(_, after)| *after == chance));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod ceiling;
mod chance;
mod crew;
mod cuts;
mod draws;
mod keys;
mod legal;
mod memo;
mod packed;
mod plan;
mod points;
mod search;
mod seat;
mod seated;
mod story;
mod table;

pub use chance::Chance;
#[doc(hidden)]
pub use cuts::Cut;
pub(crate) use plan::Branch;
pub(crate) use seat::{SeatMove, check_seat_view};
pub use story::{Story, Turn};
pub use table::Odds;
pub(crate) use table::are_alike;
