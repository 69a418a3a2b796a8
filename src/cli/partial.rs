//! The mark on a result whose work was interrupted.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::stop;
use crate::report::{Document, Report};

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
        self.result.document().marked(self.is_partial)
    }

    fn page(&self) -> Document {
        self.result.page().marked(self.is_partial)
    }

    fn rows(&self) -> Vec<Value> {
        match self.is_partial {
            true => self.result.rows().into_iter().map(incomplete).collect(),
            false => self.result.rows(),
        }
    }
}
