//! Exact analysis of the card game Hanabi. [`task`] has a function for each question that the
//! command answers, and [`report`] renders the results.
//!
//! # What is the most this deal can score?
//!
//! ```
//! use hanahat::task::{self, SolveRequest};
//!
//! // A hanab.live seed. An export, a replay link or a typed position would do as well.
//! let answer = task::solve(SolveRequest::new("p3v0s1"))?;
//! assert_eq!((answer.best, answer.proven), (25, true));
//! # Ok::<(), task::Error>(())
//! ```
//!
//! # Can this convention be decoded?
//!
//! ```
//! use hanahat::task::{self, VerifyRequest};
//! use hanahat::verify::{Property, Status};
//!
//! let mut request = VerifyRequest::new("mod20".parse()?);
//! request.rules.players = Some(3);
//! request.opening = true;
//! let verified = task::verify(request)?;
//! assert_eq!(verified.verification.status(Property::Truth), Some(Status::Proved));
//! # Ok::<(), task::Error>(())
//! ```
//!
//! # Where does it lose points?
//!
//! ```
//! use hanahat::task::{self, StudyRequest};
//!
//! let findings = task::losses(StudyRequest::new(["mod20".parse()?], 100))?;
//! let (reason, points) = findings.tally().reasons()[0];
//! println!("{reason}: {:.3} points a game", points.value);
//! // A result's serde form is the command's JSON.
//! assert_eq!(serde_json::to_value(&findings)?["games"], 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli`, the default | The `hanahat` command, and `threads` |
//! | `threads` | Work on rayon's pool. No result depends on it |
//!
//! With neither, the library uses no thread, file, process or clock, and builds for
//! `wasm32-unknown-unknown`. Only [`formats::code_file::read`] opens a file, and only if you call it.

// Stored runs, rows and analysis files have no caller but the command. Its build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "cli")]
mod bot;
// Public only so that the page's module can call it; it is no part of the library's promise.
#[cfg(feature = "browser")]
#[doc(hidden)]
pub mod browser;
// Public only so that the binary can call it; it is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod conventions;
pub mod formats;
#[cfg(fuzzing)]
pub mod fuzz;
pub mod game;
pub mod hat;
mod knowledge;
pub mod loss;
pub mod odds;
pub mod report;
pub mod solver;
pub mod task;
pub mod verify;
mod work;

pub use work::{Hook, Progress};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
