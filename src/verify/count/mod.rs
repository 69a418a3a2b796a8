//! The odds: how many deals of the hands fail at one position.

mod by_class;
mod by_table;
mod ways;

pub(super) use by_class::{Counts, count_by_class, deals};
pub(super) use by_table::{count_by_table, each_deal, sequences};
