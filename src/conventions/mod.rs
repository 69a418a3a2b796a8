//! Players: a view in, a move and the name of the rule that chose it out.
//!
//! A [`Recipe`] builds one of the built-in conventions. To add your own, implement [`Convention`]
//! and [`Player`], and list the turn's rules with [`rules!`](crate::rules).

mod aww;
mod cheat;
mod coded;
mod cox_info;
mod cox_recommend;
mod entry;
mod error;
mod heard;
mod milliner;
mod mixed;
mod mod20;
mod mod30;
mod modbot;
mod player;
mod recipe;
mod referee;
mod registry;
mod rule;
mod stock;
mod team;
mod written;

pub use entry::{Entry, Setting};
pub use error::RecipeError;
pub(crate) use heard::Told;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use milliner::fit as fit_milliner;
pub(crate) use mixed::{
    ByTheRules, Finished, Foul, Fouls, Guest, Host, Lineup, Member, Patience, Sitting,
};
pub use player::{Convention, Decision, Instruction, Player};
pub use recipe::Recipe;
pub use rule::{Rule, Without};
pub(crate) use team::BuiltIn;
pub use team::{PlayError, Team};
#[doc(hidden)]
pub use {
    mixed::{Agent, Turns},
    player::Takes,
    referee::Referee,
};
