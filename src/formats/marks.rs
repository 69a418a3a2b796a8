//! What follows a card's slash in a typed position: the clues that touched it, and after each hyphen
//! one that did not, as in `r4/4-y-g`.

use super::text::excerpt;
use crate::game::{CardSet, Clue, Variant};

/// One thing that a clue has told a card's holder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClueMark {
    pub(crate) clue: Clue,
    pub(crate) touched: bool,
}

impl ClueMark {
    /// The faces that can bear it.
    pub(crate) fn faces(self, variant: &Variant) -> CardSet {
        let reach = variant.touched_by(self.clue).unwrap_or_default();
        match self.touched {
            true => reach,
            false => CardSet::ALL - reach,
        }
    }

    pub(crate) fn write(self, variant: &Variant) -> String {
        let hyphen = if self.touched { "" } else { "-" };
        format!("{hyphen}{}", word(variant, self.clue))
    }
}

/// The faces that can bear all these marks.
pub(crate) fn faces(variant: &Variant, marks: &[ClueMark]) -> CardSet {
    (marks.iter()).fold(CardSet::ALL, |faces, mark| faces & mark.faces(variant))
}

/// The one character that stands for a clue of this name. No two colours share one.
pub(crate) fn sign(name: &str) -> char {
    match name {
        "black" => 'k',
        "brown" => 'n',
        "pink" => 'i',
        name => name.chars().next().unwrap_or('?'),
    }
}

/// Odd and even go by their names, since `o` is orange.
fn word(variant: &Variant, clue: Clue) -> String {
    let name = variant.clue_name(clue);
    match clue {
        Clue::Colour(_) => sign(&name).into(),
        Clue::Rank(_) => name,
    }
}

pub(super) fn parse(text: &str, variant: &Variant) -> Result<Vec<ClueMark>, String> {
    // Names come first, or `red` would be `r` and more.
    let names = variant.clues().map(|it| (variant.clue_name(it), it));
    let words = Vec::from_iter(names.chain(variant.clues().map(|it| (word(variant, it), it))));
    let (lower, mut marks) = (text.to_ascii_lowercase(), Vec::new());
    for (hyphens, part) in lower.split('-').enumerate() {
        let (mut rest, before, touched) = (part, marks.len(), hyphens == 0);
        while !rest.is_empty() {
            let next = (words.iter()).find_map(|it| Some((it.1, rest.strip_prefix(&it.0)?)));
            let clue;
            (clue, rest) = next.ok_or_else(|| no_clue(part, variant))?;
            marks.push(ClueMark { clue, touched });
        }
        // `-y4` could mean a 4 or no 4.
        if !touched && marks.len() != before + 1 {
            return Err("each hyphen takes one colour or rank, as in r4/4-y-g".into());
        }
    }
    match marks.is_empty() {
        true => Err("no clue follows the slash".into()),
        false => Ok(marks),
    }
}

fn no_clue(text: &str, variant: &Variant) -> String {
    let listed = variant.clues().map(|clue| match clue {
        Clue::Colour(_) => format!("{} ({})", word(variant, clue), variant.clue_name(clue)),
        Clue::Rank(_) => word(variant, clue),
    });
    format!(
        "the mark {:?} names no clue of this variant, which has {}",
        excerpt(text),
        Vec::from_iter(listed).join(", ")
    )
}
