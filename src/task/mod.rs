//! One function for each thing that a user asks: a request in, a result out.
//!
//! | Function | Request | Result |
//! |---|---|---|
//! | [`solve()`] | [`SolveRequest`] | [`Answer`] |
//! | [`review()`] | [`ReviewRequest`] | [`Review`], which [`Habits`] sums |
//! | [`endings()`], [`seat_endings`], [`story`] | [`EndingsRequest`] | [`WeighedTurn`], [`SeatTurn`], [`EndingStory`] |
//! | [`decode()`] | [`DecodeRequest`] | [`Decoded`] |
//! | [`verify()`] | [`VerifyRequest`] | [`Verified`] |
//! | [`analyze`], [`bound`], [`simulate`], [`losses`], [`compare`] | [`StudyRequest`] | [`Findings`] |
//! | [`cross_play`] | [`StudyRequest`] | [`CrossPlay`] |
//! | [`improve()`] | [`ImproveRequest`] | [`Improved`] |
//! | [`sheet()`] | [`SheetRequest`] | [`Sheet`] |
//! | [`exhaustive()`] | [`ExhaustiveRequest`] | [`DealCount`] |
//!
//! A request owns its data, and takes text rather than paths. Make one with `new` or `default`,
//! and set its fields.
//! A result's serde form is the JSON of the command of the same name, and
//! [`report`](crate::report) renders it in the other formats.
//!
//! A request's [`Work`] holds the budget, a cap on memory, and a [`Hook`](crate::Hook). A task that
//! is cancelled returns what it has, and never calls proven what is not. A study gives the games
//! that it finished.
//!
//! ```
//! use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
//! use hanahat::{Hook, task};
//!
//! static PLAYED: AtomicU64 = AtomicU64::new(0);
//! let mut request = task::StudyRequest::new(["mod20".parse()?], 1_000_000);
//! request.work.memory = Some(64 << 20);
//! request.work.hook = Hook::default()
//!     .on_progress(|progress| PLAYED.store(progress.done, Relaxed))
//!     .cancel_when(|| PLAYED.load(Relaxed) >= 1_000);
//! let findings = task::simulate(request)?;
//! assert!((1_000..1_000_000).contains(&findings.tally().deals()));
//! # Ok::<(), task::Error>(())
//! ```

mod clue_position;
mod decode;
pub(crate) mod endings;
mod exhaustive;
pub(crate) mod export;
mod finding;
#[cfg(feature = "cli")]
pub(crate) mod games;
pub(crate) mod habits;
mod improve;
mod input;
pub(crate) mod losing_move;
mod request;
mod review;
pub(crate) mod sheet;
mod side;
mod solve;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod verify;
pub(crate) mod words;

pub use decode::{DecodeRequest, Decoded, DecodedSeat, decode};
pub use endings::{
    EndingStory, EndingsRequest, PlanBranch, SeatChoice, SeatTurn, StoryTurn, WeighedMove,
    WeighedTurn, endings, seat_endings, story,
};
pub use exhaustive::{DealCount, ExhaustiveRequest, exhaustive};
pub use finding::ReviewFinding;
pub use habits::Habits;
pub use improve::{ImproveRequest, Improved, Improvement, improve};
pub use input::Input;
pub(crate) use input::Worker;
pub use losing_move::{BetterLine, LosingMove, LuckSplit};
pub(crate) use request::parse_count;
pub use request::{Error, RuleChoices};
pub use review::{Review, ReviewRequest, review};
pub use sheet::{Sheet, SheetRequest, sheet};
pub use side::Side;
pub use solve::{Answer, SolveRequest, solve};
pub use study::{
    CrossPlay, Findings, StudyRequest, analyze, bound, compare, cross_play, losses, simulate,
};
pub use verify::{Verified, VerifyRequest, verify};

pub use crate::analysis::work::Work;
