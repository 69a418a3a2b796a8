//! The proof. A domain's hands fall into shapes, shapes into classes, and its tables into tuples of
//! classes, which are few enough to judge.

mod class;
mod constraints;
mod domain;
mod judge_all;
mod shape;
mod tuples;

pub(super) use class::Class;
pub(super) use constraints::Constraints;
pub(super) use domain::Domain;
pub(super) use judge_all::judge_all;
pub(super) use shape::Shape;
pub(super) use tuples::{Classification, TupleSet};
