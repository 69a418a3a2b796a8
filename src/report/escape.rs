//! Keeps users' text as text. The HTML templates do their own escaping.

use std::borrow::Cow;

/// The text with control characters, and those that reorder a line, written as escapes.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if acts(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// A CSV cell that a spreadsheet will not run as a formula.
pub(super) fn spreadsheet(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if formula { "'" } else { "" }, printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_shown_and_accents_kept() {
        assert_eq!(printable("Zoë\x1b[2J\n\u{202e}"), r"Zoë\u{1b}[2J\n\u{202e}");
    }

    #[test]
    fn formulas_are_quoted() {
        assert_eq!(spreadsheet("=1+1"), "'=1+1");
        assert_eq!(spreadsheet(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(spreadsheet("Bob-1"), "Bob-1");
    }
}
