//! Arguments that several commands share.

mod messages;
mod output;
mod progress;
mod rules;
mod work;

pub use messages::{note, remark, report_error};
pub use output::{Destination, Format, FormatArgs, OutputArgs};
pub use progress::with_bar;
pub use rules::RuleArgs;
pub use work::{BudgetArgs, SeedArgs, ThreadArgs};

pub(crate) use crate::task::parse_count;
