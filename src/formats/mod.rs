//! Deal text, hanab.live, analysis files and stored runs.

pub(crate) mod analysis_file;
pub(crate) mod cards;
pub mod code_file;
pub(crate) mod deal_file;
pub(crate) mod entries;
mod fields;
pub(crate) mod folder;
pub(crate) mod input;
pub mod live;
pub(crate) mod log;
pub(crate) mod marks;
mod notation;
mod placing;
pub(crate) mod position;
pub(crate) mod stored_run;
#[cfg(test)]
mod tests;
pub(crate) mod text;
