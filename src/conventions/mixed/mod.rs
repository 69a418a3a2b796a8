//! Tables at which each seat may be another convention, an outside bot or an agent.

mod guest;
mod lineup;
mod sitting;

pub use guest::{Agent, Turns};
pub(crate) use guest::{Foul, Fouls, Guest, Host, Member, Patience};
pub(crate) use lineup::Lineup;
pub(crate) use sitting::{ByTheRules, Finished, Sitting};
