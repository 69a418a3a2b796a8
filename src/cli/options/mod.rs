//! Arguments that several commands share.

mod output;
mod progress;
mod rules;
mod work;

pub use output::{Destination, Format, FormatArgs, OutputArgs, note, report_error};
pub use progress::with_bar;
pub use rules::RuleArgs;
pub use work::{BudgetArgs, SeedArgs, ThreadArgs, parse_count};
