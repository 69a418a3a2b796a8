//! Games of hanab.live: JSON exports of every generation, replay links and seeds.
//!
//! ```
//! use hanahat::formats::live::{Game, Style};
//!
//! let game: Game = r#"{"seed": "p3v0s1", "actions": [{"type": 2, "target": 1, "value": 2}]}"#.parse()?;
//! assert!(game.start().deal().to_string().starts_with("g3 g3 b1 y3 r5"));
//!
//! let link = game.link(Style::Named)?;
//! assert_eq!(link.parse::<Game>()?.moves(), game.moves());
//! # Ok::<(), hanahat::formats::live::Error>(())
//! ```

mod deck;
mod game;
mod id_blocks;
mod ids;
mod json_reader;
mod json_writer;
mod link;
mod reader;
mod record;
mod seed;
mod writer;

pub(crate) use game::usual_names;
pub use game::{Ending, Game};
pub(crate) use ids::VariantList;
pub(crate) use reader::{Reader, refuse_number, resembles};
pub use seed::shuffled_deck;

/// Which generation of the site's formats to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Actions by number and links of three parts, as used until November 2026 and by most tools.
    Numbered,
    /// Actions by name and links with options, which the site has required since.
    Named,
}

/// Why a game cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    cause: String,
    /// How far below the first line of the text the fault lies.
    lines_down: u64,
    /// How many actions were accepted before the fault.
    progress: usize,
}

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self {
            cause: cause.to_string(),
            lines_down: 0,
            progress: 0,
        }
    }

    pub(crate) fn lines_down(&self) -> u64 {
        self.lines_down
    }
}

type Result<T> = std::result::Result<T, Error>;

/// Returns an [`Error`] with this cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::formats::live::Error::new(format_args!($($cause)*)))
    };
}
use refuse;
