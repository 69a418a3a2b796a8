//! An ending with the deck hidden: one turn from the table or from the mover's seat, or a game's story.

#[cfg(feature = "browser")]
pub(crate) mod explore;
mod plan;
mod request;
mod seat;
mod story;
mod table;

pub use plan::PlanBranch;
pub use request::EndingsRequest;
pub use seat::{SeatChoice, SeatTurn, seat_endings};
pub use story::{EndingStory, StoryTurn, story};
pub use table::{WeighedMove, WeighedTurn, endings};
