//! Many deals in parallel, as tallies that merge in any order.
//!
//! ```
//! use hanahat::analysis::Study;
//! use hanahat::conventions::Recipe;
//!
//! let recipe: Recipe = "cheat".parse()?;
//! let rules = recipe.entry().designed_rules(3)?;
//! let team = recipe.team(&rules)?;
//! let tally = Study::new(&rules).team(&*team).with_losses().run(1, 200)?;
//!
//! // The ledger balances: the score, the deal's share and the moves' make the maximum.
//! let moves: f64 = tally.reasons().iter().map(|(_, points)| points.value).sum();
//! assert!((tally.mean(0).value + tally.unavoidable().value + moves - 25.0).abs() < 1e-9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ahead;
mod bound;
mod causes;
mod charges;
mod endings;
mod estimate;
mod examples;
mod exhaustive;
mod histogram;
mod losses;
mod plan;
mod revisions;
mod sample;
mod study;
mod tally;
pub(crate) mod work;

pub(crate) use ahead::{Ended, Given};
pub(crate) use bound::Bound;
pub(crate) use causes::{Causes, Ranked, Worth};
pub(crate) use charges::{Charge, Charges, Origin};
pub use endings::{Endings, Outlook, Prospect};
pub use estimate::Estimate;
pub(crate) use estimate::Moments;
pub(crate) use examples::{Example, Examples};
pub(crate) use exhaustive::Counted;
pub use exhaustive::{Exhaustive, TooManyDeals};
pub(crate) use histogram::Histogram;
pub(crate) use losses::Losses;
pub(crate) use plan::{BOT, Codes, Deals, Extras, Job, Plan, Run, SEATS};
pub(crate) use revisions::Revisions;
pub(crate) use sample::{Part, Sample, Shard};
pub use study::{GameError, Study};
pub(crate) use study::{Played, Stop, Watch};
pub(crate) use tally::Scores;
pub use tally::Tally;
pub(crate) use work::Work;
