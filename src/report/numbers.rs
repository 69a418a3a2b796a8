//! Figures as people read them.

/// A whole number with its thousands apart: `1,000,000`.
pub(crate) fn count(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun: `1 game`, `2,000 games`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", count(number))
}

/// A share as a percentage, with the digits needed to tell it from none and from all.
pub(crate) fn percent(share: f64) -> String {
    let margin = 100.0 * share.min(1.0 - share);
    let digits = if margin > 0.0 {
        (1.0 - margin.log10().floor()).clamp(2.0, 12.0)
    } else {
        0.0
    };
    format!("{:.*}%", digits as usize, 100.0 * share)
}
