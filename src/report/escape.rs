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

/// Text that starts no Markdown construct, wherever in a line it stands.
pub(super) fn markdown(text: &str) -> String {
    let text = printable(text.trim());
    // A list starts with digits and a stop, or with a sign, and then a space; a rule is all signs.
    let first = text.split(' ').next().unwrap_or_default();
    let marker = matches!(
        first.trim_start_matches(|c: char| c.is_ascii_digit()),
        "." | ")"
    ) || first.chars().all(|c| "-+=".contains(c));
    let mut escaped = String::new();
    for (place, c) in text.char_indices() {
        if r"\`*_[]<>|#~&$".contains(c) || marker && place + 1 == first.len() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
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
    fn markup_is_escaped_and_figures_are_not() {
        assert_eq!(markdown("[a](b)|<i>*"), r"\[a\](b)\|\<i\>\*");
        assert_eq!(markdown("    1. one"), r"1\. one");
        assert_eq!(markdown("- - -"), r"\- - -");
        assert_eq!(markdown("-0.25 to 1.5"), "-0.25 to 1.5");
    }

    #[test]
    fn formulas_are_quoted() {
        assert_eq!(spreadsheet("=1+1"), "'=1+1");
        assert_eq!(spreadsheet(" @SUM(A1)"), "' @SUM(A1)");
        assert_eq!(spreadsheet("Bob-1"), "Bob-1");
    }
}
