//! Milliner's two tables of weights, as one.

use std::fmt;

use hanahat::conventions::Without;
use hanahat::conventions::fit_milliner::{CodeWeights, Milliner, Weights};
use hanahat::game::Rules;

/// The default is all zeros.
#[derive(Clone, Copy, Default)]
pub struct Tables {
    pub code: CodeWeights,
    pub turn: Weights,
}

impl Tables {
    pub fn milliner(&self, rules: &Rules) -> Milliner {
        Milliner::new(rules, Without::NONE, (self.code, self.turn)).expect("the rules were checked")
    }
}

/// The source of both tables.
impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let turn = (format!("{:#?}", self.turn).replace("[\n        ", "["))
            .replace(",\n        ", ", ")
            .replace(",\n    ]", "]");
        writeln!(
            f,
            "// For src/conventions/milliner/tables.rs\n({:#?}, {turn})",
            self.code
        )
    }
}

/// Three significant digits, which is more than any fit can tell.
pub fn rounded(value: f64) -> f32 {
    format!("{value:.2e}").parse().expect("a number")
}
