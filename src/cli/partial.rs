//! The mark on a result whose work was interrupted.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::stop;
use crate::report::{Document, Report};

/// The mark for people.
pub const PARTIAL: &str = "This result is partial: the work was interrupted.";

/// A result, which says in every format if it is partial.
pub struct Marked<'a, R> {
    pub result: &'a R,
    pub is_partial: bool,
}

impl<'a, R> Marked<'a, R> {
    /// A result whose work has just ended.
    pub fn now(result: &'a R) -> Self {
        Self {
            result,
            is_partial: stop::is_asked(),
        }
    }
}

/// The mark for programs.
pub fn incomplete(mut object: Value) -> Value {
    object["complete"] = json!(false);
    object
}

/// The document, with the mark if it is due.
pub fn marked(mut document: Document, is_partial: bool) -> Document {
    if is_partial {
        document.finding(PARTIAL);
    }
    document
}

impl<R: Report> Serialize for Marked<'_, R> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.is_partial {
            true => incomplete(json!(self.result)).serialize(to),
            false => self.result.serialize(to),
        }
    }
}

impl<R: Report> Report for Marked<'_, R> {
    fn document(&self) -> Document {
        marked(self.result.document(), self.is_partial)
    }

    fn page(&self) -> Document {
        marked(self.result.page(), self.is_partial)
    }

    fn rows(&self) -> Vec<Value> {
        match self.is_partial {
            true => self.result.rows().into_iter().map(incomplete).collect(),
            false => self.result.rows(),
        }
    }
}
