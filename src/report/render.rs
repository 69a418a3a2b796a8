//! What a result gives the renderers.

use serde::Serialize;
use serde_json::Value;

use super::Document;

/// A result that can be shown in every format. Its serde form is its JSON.
pub(crate) trait Report: Serialize {
    /// The result for people, in plain strings. Each renderer escapes them for its own format, so
    /// nothing else needs to.
    fn document(&self) -> Document;

    /// The same with whatever only a page can show.
    fn page(&self) -> Document {
        self.document()
    }

    /// The result as CSV: objects with the same keys, one a row.
    fn rows(&self) -> Vec<Value>;

    /// Its other rows of this kind, if it has any such.
    fn rows_of(&self, _kind: &str) -> Option<Vec<Value>> {
        None
    }
}
