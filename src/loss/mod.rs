//! The moves of a game that cost points, each with a reason.
//!
//! Let V(t) be the best score still reachable, with every card known, before turn t. It never
//! rises, so `max - score` is exactly the deal's share, `max - V(1)`, plus each turn's fall.
//!
//! ```
//! use hanahat::game::{Deal, Move, Options, Position, Rules, Slot, Variant};
//! use hanahat::loss::{Cause, Ledger};
//! use hanahat::solver::Solver;
//!
//! let rules = Rules::new(Variant::custom(1, &[1, 1, 1])?, 2, {
//!     let mut options = Options::default();
//!     options.hand_size = Some(1);
//!     options
//! })?;
//! let cards = ["r2".parse()?, "r1".parse()?, "r3".parse()?];
//! let start = Position::new(&rules, &Deal::new(rules.variant(), &cards)?);
//! let ledger = Ledger::new(&mut Solver::new(), &start, &[Move::Play(Slot::new(0))])?;
//! let first = ledger.losses[0];
//! assert_eq!((first.turn, first.reason, first.before, first.after), (1, Cause::Misplay, 3, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cause;
mod efficiency;
mod game;
mod history;
mod ledger;
mod luck;
pub(crate) mod mishap;
pub(crate) mod orders;
pub(crate) mod verdict;

pub use cause::Cause;
pub(crate) use efficiency::efficiency;
pub(crate) use ledger::FORFEIT;
pub use ledger::{Ledger, Loss};
pub use luck::Luck;
pub use verdict::{FindingKind, MoveVerdict};
