//! Conventions written as TOML. `docs/code-files.md` describes the format.
//!
//! ```
//! use hanahat::formats::code_file::CodeFile;
//!
//! let file: CodeFile = r#"
//!     modulus = 5
//!     clues = ["LH1: 1 2 3 4 5"]
//!     case = [{ when = "any", value = "rank" }]
//!     meaning = [{ values = "0-4", card = "oldest", step = "rank" }]
//! "#.parse()?;
//! assert_eq!(file.code.modulus(), 5);
//! # Ok::<(), hanahat::formats::code_file::Error>(())
//! ```

mod cases;
pub(crate) mod edit;
mod field;
mod file;
mod meanings;
mod rules;
pub(crate) mod shipped;
mod words;

pub(crate) use cases::Wording;
pub use file::{CodeFile, Error, read};
pub(crate) use file::{MAX_BYTES, parse, parse_file, split_name};
