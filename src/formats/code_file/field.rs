//! A field of a code file, and the mistake that names its place.

use std::ops::Range;

use toml::Spanned;

use super::words::{Words, one_of};
use crate::hat::in_turn::InTurn;

/// With this bound a base, what a case adds and an offset together fit a byte.
pub(super) const MAX_NUMBER: u8 = 100;

pub(super) const MAX_CASES: usize = InTurn::MAX_CHOICES;

pub(super) fn check_cases(count: usize) -> Result<(), String> {
    let cause = format!(
        "a code has at most {MAX_CASES} cases, with one for each free rule and each group that a list of preferences makes"
    );
    require(count <= MAX_CASES, cause)
}

/// The place and the cause.
pub(super) struct Mistake(pub(super) Range<usize>, pub(super) String);

pub(super) type Field = Spanned<Words>;

/// Reads a field, and blames its place for any error.
pub(super) fn at<T, U>(
    field: &Spanned<T>,
    read: impl FnOnce(&T) -> Result<U, String>,
) -> Result<U, Mistake> {
    read(field.get_ref()).map_err(|cause| Mistake(field.span(), cause))
}

pub(super) fn optional<T, U>(
    field: &Option<Spanned<T>>,
    read: impl FnOnce(&T) -> Result<U, String>,
) -> Result<Option<U>, Mistake> {
    field.as_ref().map(|field| at(field, read)).transpose()
}

pub(super) fn chosen<T: Copy>(
    field: &Option<Field>,
    choices: &[(&str, T)],
) -> Result<Option<T>, Mistake> {
    optional(field, |it| one_of(it.text(), choices))
}

pub(super) fn require(holds: bool, cause: impl Into<String>) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| cause.into())
}

pub(super) fn text(field: &Option<Field>) -> &str {
    field.as_ref().map_or("", |it| it.get_ref().text())
}

/// The kind of file, which settles the keys and words that it may use.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) is_version_2: bool,
    pub(super) in_turn: bool,
    pub(super) from_newest: bool,
}

/// What a key or a word needs of its file.
#[derive(Clone, Copy)]
pub(super) enum Needs {
    Version2,
    InTurn,
    AtOnce,
}

impl Dialect {
    pub(super) fn allows(self, what: &str, needs: Needs) -> Result<(), String> {
        let cause = match needs {
            Needs::Version2 if !self.is_version_2 => "needs version = 2 at the top of the file",
            Needs::InTurn if !self.is_version_2 => {
                "needs version = 2 and decode = \"in turn\" at the top of the file"
            }
            Needs::InTurn if !self.in_turn => "needs decode = \"in turn\" at the top of the file",
            Needs::AtOnce if self.in_turn => "is only for a code that is decoded at once",
            _ => return Ok(()),
        };
        Err(format!("{what} {cause}"))
    }

    /// Refuses a key that the file has and may not.
    pub(super) fn key<T>(
        self,
        key: &str,
        field: Option<&Spanned<T>>,
        needs: Needs,
    ) -> Result<(), Mistake> {
        field.map_or(Ok(()), |it| {
            at(it, |_| self.allows(&format!("`{key}`"), needs))
        })
    }
}
