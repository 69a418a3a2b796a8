//! What surrounds a run in every format.

use anyhow::{Context, Result, anyhow, ensure};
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

pub(crate) fn decode(bytes: &[u8]) -> Result<Run> {
    let damaged = |cause: &str| anyhow!("the stored run is damaged: {cause}");
    let cut_off = || damaged("it is cut off");
    let rest = (bytes.strip_prefix(MAGIC)).context("not a stored run of hanahat")?;
    let (&format, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let format = u32::from_le_bytes(format);
    ensure!(
        format <= FORMAT,
        "the stored run has the newer format {format}, and this hanahat reads up to format {FORMAT}"
    );
    let (mut body, &sum) = rest.split_last_chunk().ok_or_else(cut_off)?;
    if u64::from_le_bytes(sum) != CHECKSUM.checksum(&bytes[..bytes.len() - sum.len()]) {
        return Err(damaged("its checksum does not match"));
    }
    let release: String = take(&mut body).map_err(|cause| damaged(&cause))?;
    let stored = match format {
        1 => take(&mut body).map(format1::Run::migrate),
        _ => take(&mut body),
    };
    let run = stored.and_then(format2::Run::restore);
    // The checksum holds, so another release meant what it wrote: a later cause, option or variant.
    let run = run.map_err(|cause| match &*release {
        RELEASE => damaged(&cause),
        _ => anyhow!("hanahat {release:.40} stored something in the run that this {RELEASE} does not know: {cause}"),
    })?;
    if !body.is_empty() || !run.is_consistent() {
        return Err(damaged("its tallies do not fit its settings"));
    }
    Ok(run)
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    bincode::serde::decode_from_std_read(bytes, config()).map_err(|error| error.to_string())
}
