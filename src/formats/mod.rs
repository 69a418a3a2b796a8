//! Deal text, hanab.live, analysis files and stored runs.

pub(crate) mod analysis_file;
pub(crate) mod code_file;
pub(crate) mod stored_run;
