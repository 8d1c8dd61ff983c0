//! An envelope puts four letters, a format's number and a checksum in front of a stored body.

use sha2::{Digest, Sha256};

/// This is round a save, as the store holds it.
pub const SAVE: Envelope = Envelope {
    magic: b"HHSV",
    format: 1,
};
/// This is round an exported slot.
pub const SLOT_FILE: Envelope = Envelope {
    magic: b"HHSL",
    format: 1,
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unopened {
    #[error("its header is missing")]
    NoHeader,
    #[error("its checksum is wrong")]
    WrongChecksum,
    #[error("it is from a newer Hordehall")]
    TooNew,
}

pub struct Envelope {
    pub magic: &'static [u8; 4],
    pub format: u16,
}

/// These are the parts that follow the four letters.
struct Parts<'a> {
    format: u16,
    checksum: [u8; 32],
    body: &'a [u8],
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let format = self.format.to_le_bytes();
        let checksum = checksum(self.format, body);
        [self.magic, &format[..], &checksum, body].concat()
    }

    /// Returns the body, if it is whole and its format is no later than this one.
    pub fn open<'a>(&self, sealed: &'a [u8]) -> Result<&'a [u8], Unopened> {
        let Some(parts) = self.split(sealed) else {
            return Err(Unopened::NoHeader);
        };
        if checksum(parts.format, parts.body) != parts.checksum {
            return Err(Unopened::WrongChecksum);
        }
        if parts.format > self.format {
            return Err(Unopened::TooNew);
        }
        Ok(parts.body)
    }

    fn split<'a>(&self, sealed: &'a [u8]) -> Option<Parts<'a>> {
        let rest = sealed.strip_prefix(self.magic)?;
        let (&format, rest) = rest.split_first_chunk()?;
        let (&checksum, body) = rest.split_first_chunk()?;
        Some(Parts {
            format: u16::from_le_bytes(format),
            checksum,
            body,
        })
    }
}

/// Covers the format's number too, so that damage there is not taken for a newer format.
fn checksum(format: u16, body: &[u8]) -> [u8; 32] {
    Sha256::new()
        .chain_update(format.to_le_bytes())
        .chain_update(body)
        .finalize()
        .into()
}
