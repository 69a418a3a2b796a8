//! Whether a hat code decodes.

mod json;
mod request;
mod verified;

pub(crate) use json::{audit_json, interval};
pub use request::{VerifyRequest, verify};
pub(crate) use verified::Rates;
pub use verified::Verified;
