//! An invite carries a fingerprint, which proves the server, and often a pass, which admits its
//! holder.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_DNSSEC;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::error::AddressError;

/// A fingerprint tells one server's certificate from every other. Forging one takes 2⁹⁶ tries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint([u8; 12]);

impl Fingerprint {
    pub(super) const CHARS: usize = 20;

    pub fn of_certificate(der: &[u8]) -> Self {
        Self(start_of_hash(der))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_DNSSEC.encode(&self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Ok(Self(decode(text)?))
    }
}

/// A pass is a password in the form that is proved to a server, and that fits in an invite.
///
/// It can be short, as the only way to test a guess is to ask the server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pass(pub [u8; Self::BYTES]);

impl Pass {
    pub const BYTES: usize = 5;
    pub(super) const CHARS: usize = 8;

    /// Spaces round the password do not count.
    pub fn of_password(password: &str) -> Self {
        let password: String = password.trim().nfc().collect();
        let labelled = format!("hordehall password\0{password}");
        Self(start_of_hash(labelled.as_bytes()))
    }

    /// Returns the pass that goes with a host's secret key, and that says nothing about it.
    pub fn of_secret(secret: &[u8; 32]) -> Self {
        let labelled = [b"hordehall invite\0", secret.as_slice()].concat();
        Self(start_of_hash(&labelled))
    }

    /// This is not `Display`, so that a pass cannot slip into a log or an error.
    pub fn expose(self) -> String {
        BASE32_DNSSEC.encode(&self.0)
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pass")
    }
}

impl FromStr for Pass {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Ok(Self(decode(text)?))
    }
}

pub(super) fn start_of_hash<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let hash = Sha256::digest(bytes);
    std::array::from_fn(|index| hash[index])
}

fn decode<const N: usize>(text: &str) -> Result<[u8; N], AddressError> {
    let decoded = BASE32_DNSSEC.decode(text.as_bytes());
    let bytes = decoded.map_err(|_| AddressError::CutShort)?;
    bytes.try_into().map_err(|_| AddressError::CutShort)
}
