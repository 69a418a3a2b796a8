//! Many deals in parallel, as tallies that merge in any order.

pub(crate) mod endings;
pub(crate) mod exhaustive;
