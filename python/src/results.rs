//! What goes back to Python: a result's forms, and errors.

use std::fmt::Display;
use std::path::PathBuf;

use hanahat::cli::embedded;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    hanahat,
    Error,
    PyValueError,
    "Bad input, or a game that failed. `partial` has what was finished, if anything was."
);

/// The command's message, with its causes.
pub fn error(cause: impl Display) -> PyErr {
    Error::new_err(format!("{cause:#}"))
}

/// What was finished, and the exception that cut it short.
pub type Partly<T> = (T, Option<PyErr>);

/// A result in each of its forms.
#[pyclass(frozen, module = "hanahat._native")]
pub struct Shown(pub Box<dyn embedded::Shown>);

#[pymethods]
impl Shown {
    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn html(&self, py: Python) -> String {
        py.detach(|| self.0.html())
    }

    fn view(&self, py: Python) -> String {
        py.detach(|| self.0.view())
    }

    fn rows(&self, kind: Option<&str>) -> Option<String> {
        self.0.rows(kind)
    }

    fn range(&self) -> Option<(u8, u8)> {
        self.0.range()
    }

    fn stored(&self) -> Option<Vec<u8>> {
        self.0.stored()
    }
}

#[pyfunction]
pub fn write_page(path: PathBuf, html: &str) -> PyResult<()> {
    embedded::write_page(&path, html).map_err(error)
}

#[pyfunction]
pub fn write_run(path: PathBuf, stored: &[u8]) -> PyResult<()> {
    embedded::write_run(&path, stored).map_err(error)
}
