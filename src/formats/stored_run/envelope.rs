//! What surrounds a run in every format.

use serde::de::DeserializeOwned;

use super::{format1, format2};
use crate::analysis::Run;

const MAGIC: &[u8] = b"hanahat run\n";
const FORMAT: u32 = 2;
/// It serves only to explain a refusal.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A real run is some tens of kilobytes, and the largest bitmap 128 KiB.
pub(crate) const LIMIT: usize = 16 << 20;
pub(super) const CHECKSUM: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

/// Why bytes are not taken for a run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("not a stored run of hanahat")]
    Foreign,
    #[error("the stored run is damaged: {0}")]
    Damaged(String),
    #[error(
        "the stored run has the newer format {0}, and this hanahat reads up to format {FORMAT}"
    )]
    Newer(u32),
    #[error("hanahat {0:.40} stored something in the run that this {RELEASE} does not know: {1}")]
    Unknown(String, String),
}

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<LIMIT>()
}

pub(crate) fn encode(run: &Run) -> Vec<u8> {
    let body = bincode::serde::encode_to_vec((RELEASE, format2::Run::from(run)), config());
    let body = body.expect("a run holds only lists of known length");
    let mut bytes = [MAGIC, &FORMAT.to_le_bytes(), &body].concat();
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Run, DecodeError> {
    let damaged = |cause: &str| DecodeError::Damaged(cause.into());
    let cut_off = || damaged("it is cut off");
    let rest = bytes.strip_prefix(MAGIC).ok_or(DecodeError::Foreign)?;
    let (&format, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let format = u32::from_le_bytes(format);
    if format > FORMAT {
        return Err(DecodeError::Newer(format));
    }
    let (mut body, &sum) = rest.split_last_chunk().ok_or_else(cut_off)?;
    if u64::from_le_bytes(sum) != CHECKSUM.checksum(&bytes[..bytes.len() - sum.len()]) {
        return Err(damaged("its checksum does not match"));
    }
    let release: String = take(&mut body).map_err(DecodeError::Damaged)?;
    let stored = match format {
        1 => take(&mut body).map(format1::Run::migrate),
        _ => take(&mut body),
    };
    let run = stored.and_then(format2::Run::restore);
    // The checksum holds, so another release meant what it wrote: a later cause, option or variant.
    let run = run.map_err(|cause| match &*release {
        RELEASE => DecodeError::Damaged(cause),
        _ => DecodeError::Unknown(release, cause),
    })?;
    if !body.is_empty() || !run.is_consistent() {
        return Err(damaged("its tallies do not fit its settings"));
    }
    Ok(run)
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    bincode::serde::decode_from_std_read(bytes, config()).map_err(|error| error.to_string())
}
