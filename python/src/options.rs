//! Keyword arguments as the fields of a request.

use std::cell::RefCell;
use std::path::PathBuf;

use hanahat::cli::embedded::{self, Source};
use hanahat::task::{RuleChoices, Work};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;

use crate::results::error;

/// The keywords of one call that have not been read yet. `None` leaves each to its default.
pub struct Options<'py>(RefCell<Vec<(PyBackedStr, Bound<'py, PyAny>)>>);

impl<'py> FromPyObject<'_, 'py> for Options<'py> {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let keywords = keywords.cast::<PyDict>()?;
        let pairs = keywords
            .iter()
            .map(|(key, value)| Ok((key.extract()?, value)));
        pairs.collect::<PyResult<_>>().map(RefCell::new).map(Self)
    }
}

impl<'py> Options<'py> {
    pub fn none() -> Self {
        Self(RefCell::default())
    }

    fn pop(&self, key: &str) -> Option<Bound<'py, PyAny>> {
        let mut unread = self.0.borrow_mut();
        let place = unread.iter().position(|it| *it.0 == *key)?;
        Some(unread.remove(place).1).filter(|it| !it.is_none())
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, key: &str) -> PyResult<Option<T>> {
        let read = |value: Bound<'py, PyAny>| {
            value.extract().map_err(|cause: T::Error| {
                let cause = Into::<PyErr>::into(cause).value(value.py()).to_string();
                error(format_args!(
                    "{key} cannot be {:.60}: {cause}",
                    format!("{value:?}")
                ))
            })
        };
        self.pop(key).map(read).transpose()
    }

    /// Replaces a field, if its keyword was given.
    pub fn set<T: FromPyObjectOwned<'py>>(&self, key: &str, field: &mut T) -> PyResult<()> {
        self.take(key)
            .map(|value| value.into_iter().for_each(|it| *field = it))
    }

    /// A count as the command takes it, so that `1e6` and `"100k"` serve.
    pub fn count(&self, key: &str) -> PyResult<Option<u64>> {
        let read = |value: Bound<PyAny>| {
            let text = value.to_string();
            (embedded::parse_count(&text))
                .map_err(|cause| error(format_args!("{key} cannot be {text:.60}: {cause}")))
        };
        self.pop(key).map(read).transpose()
    }

    /// Any value as the command would be given it.
    pub fn text(&self, key: &str) -> Option<String> {
        self.pop(key).map(|value| value.to_string())
    }

    /// A number, or the text of one, as results give it.
    pub fn seed(&self) -> PyResult<u64> {
        let text = self.text("seed").unwrap_or_else(|| "0".into());
        text.parse().map_err(|_| {
            error(format_args!(
                "seed cannot be {text:.60}: expected a whole number from 0"
            ))
        })
    }

    pub fn rules(&self, rules: &mut RuleChoices) -> PyResult<()> {
        rules.players = self.take("players")?;
        rules.variant = self.take("variant")?;
        rules.suits = self.take("suits")?;
        rules.copies = self.take("copies")?;
        rules.hand_size = self.take("hand_size")?;
        rules.empty_clues = self.take("empty_clues")?;
        rules.discard_at_max = self.take("discard_at_max")?;
        rules.strikes = self.take("strikes")?;
        rules.strikeout_zeroes = self.take("strikeout_zeroes")?;
        match rules.variant.is_some() && (rules.suits.is_some() || rules.copies.is_some()) {
            true => Err(error("variant cannot be set together with suits or copies")),
            false => Ok(()),
        }
    }

    pub fn limits(&self, work: &mut Work) -> PyResult<()> {
        work.budget = self.count("budget")?;
        work.memory = self.count("memory")?.map(|bytes| bytes as usize);
        Ok(())
    }

    /// Refuses a keyword that nothing has read.
    pub fn finish(self, function: &str) -> PyResult<()> {
        match self.0.borrow().first() {
            None => Ok(()),
            Some((key, _)) => Err(PyTypeError::new_err(format!(
                "{function}() got an unexpected keyword argument '{key}'"
            ))),
        }
    }
}

#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    Path(PathBuf),
}

pub fn sources(given: Vec<Given>) -> Vec<Source> {
    let source = |given| match given {
        Given::Text(text) => Source::Text(text),
        Given::Path(path) => Source::Path(path),
    };
    given.into_iter().map(source).collect()
}
