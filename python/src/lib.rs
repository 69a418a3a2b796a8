//! `hanahat._native`: Python's values in, a request to `task`, and the result's forms out.

mod games;
mod options;
mod results;
mod studies;
mod tasks;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::games::Games;
    #[pymodule_export]
    use super::results::{Error, Shown, write_page, write_run};
    #[pymodule_export]
    use super::studies::{merge, study};
    #[pymodule_export]
    use super::tasks::{endings, review, solve, solve_all, verify};
    use super::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and gives its exit code.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| hanahat::cli::run(arguments));
        // Only a program whose `main` is Rust's does this by itself.
        _ = std::io::stdout().flush();
        (0..u8::MAX)
            .find(|&it| ExitCode::from(it) == code)
            .unwrap_or(u8::MAX)
    }
}
