//! The small changes that `improve` tries on a file. Each keeps the modulus, the clues, the rules of
//! play and every comment.

// Each part imports only from those above it.
//
//   draft  A file as a document to change, and one change of it.
//   rules  Changes to the turn and the free rules.
//   code   Changes to the cases, the rule for duplicates and the way of decoding.
mod code;
mod draft;
mod rules;

pub(crate) use draft::{Draft, Edit, Part};

use super::file::CodeFile;

impl Draft {
    /// Every change to try, in a fixed order. `file` is this draft as it reads.
    pub(crate) fn edits(&self, file: &CodeFile) -> Vec<Edit> {
        let mut edits = Vec::new();
        code::add(self, file, &mut edits);
        rules::add(self, file, &mut edits);
        edits
    }

    /// The change that gives a file a turn of its own to edit, unless it has one.
    pub(crate) fn first_edit(&self, file: &CodeFile) -> Option<Edit> {
        rules::state_turn(self, file)
    }
}
