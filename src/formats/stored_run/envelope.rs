//! What surrounds a run or a count in every format.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// It serves only to explain a refusal.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A real run is some tens of kilobytes, and the largest bitmap 128 KiB.
pub(crate) const LIMIT: usize = 16 << 20;
pub(super) const CHECKSUM: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

/// One kind of stored file.
pub(crate) struct Envelope {
    noun: &'static str,
    pub(crate) magic: &'static str,
    /// The format that is written, and the newest that is read.
    format: u32,
}

pub(crate) const RUN: Envelope = Envelope {
    noun: "run",
    magic: "hanahat run\n",
    format: 5,
};

pub(crate) const COUNT: Envelope = Envelope {
    noun: "count",
    magic: "hanahat count\n",
    format: 1,
};

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<LIMIT>()
}

impl Envelope {
    pub(super) fn seal(&self, body: impl Serialize) -> Vec<u8> {
        let body = bincode::serde::encode_to_vec((RELEASE, body), config());
        let body = body.expect("what is stored holds only lists of known length");
        let mut bytes = [self.magic.as_bytes(), &self.format.to_le_bytes(), &body].concat();
        bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
        bytes
    }

    /// What `read` makes of the format's number and the body, all of which it must [`take`].
    pub(super) fn open<T>(
        &self,
        bytes: &[u8],
        read: impl FnOnce(u32, &mut &[u8]) -> Result<T, String>,
    ) -> Result<T> {
        let (noun, newest) = (self.noun, self.format);
        let cut_off = || self.damaged("it is cut off");
        let rest = bytes.strip_prefix(self.magic.as_bytes());
        let rest = rest.with_context(|| format!("not a stored {noun} of hanahat"))?;
        let (&format, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let format = u32::from_le_bytes(format);
        ensure!(
            format <= newest,
            "the stored {noun} has the newer format {format}, and this hanahat reads up to format {newest}"
        );
        let (mut body, &sum) = rest.split_last_chunk().ok_or_else(cut_off)?;
        if u64::from_le_bytes(sum) != CHECKSUM.checksum(&bytes[..bytes.len() - sum.len()]) {
            return Err(self.damaged("its checksum does not match"));
        }
        let release: String = take(&mut body).map_err(|cause| self.damaged(&cause))?;
        // The checksum holds, so another release meant what it wrote: a later cause, option or variant.
        let stored = read(format, &mut body).map_err(|cause| match &*release {
            RELEASE => self.damaged(&cause),
            _ => anyhow!("hanahat {release:.40} stored something in the {noun} that this {RELEASE} does not know: {cause}"),
        })?;
        self.check_fit(body.is_empty()).map(|()| stored)
    }

    pub(super) fn check_fit(&self, fits: bool) -> Result<()> {
        ensure!(fits, self.damaged("its tallies do not fit its settings"));
        Ok(())
    }

    fn damaged(&self, cause: &str) -> anyhow::Error {
        anyhow!("the stored {} is damaged: {cause}", self.noun)
    }
}

pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    bincode::serde::decode_from_std_read(bytes, config()).map_err(|error| error.to_string())
}
