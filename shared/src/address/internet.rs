//! An address on the internet names a host by its key, so it stays good wherever the host goes.
//!
//! It is written `hh+CODE`, or `hh+RELAY+CODE`. The code is the key, a pass and a check byte, in
//! base 58: chat programs take no letter or digit for markup.

use std::fmt;

use super::key::{Pass, start_of_hash};
use super::relay::RelayAddress;

/// No host's name has a `+`, so this begins nothing else.
pub(super) const PREFIX: &str = "hh+";
pub(super) const AFTER_RELAY: char = '+';
/// Every code is this long, so that its end is found even in the midst of other words.
pub(super) const CODE_CHARS: usize = 52;
const CODE_BYTES: usize = size_of::<HostKey>() + Pass::BYTES + 1;
/// This is the digit 0 of base 58.
const PADDING: char = '1';
/// So much of a code tells one host from another, and gives away nothing of the pass.
const SHOWN_CHARS: usize = 6;

/// This is an Ed25519 public key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HostKey(pub [u8; 32]);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InternetAddress {
    pub host: HostKey,
    /// A relay sees the host's key, so that alone admits nobody.
    pub pass: Pass,
    /// Without this, the host is at one of the public relays.
    pub relay: Option<RelayAddress>,
}

impl InternetAddress {
    /// This is not `Display`, so that the pass cannot slip into a log or an error.
    pub(super) fn expose(&self) -> String {
        let code = self.code();
        match &self.relay {
            Some(relay) => format!("{PREFIX}{}{AFTER_RELAY}{code}", relay.shortened()),
            None => format!("{PREFIX}{code}"),
        }
    }

    /// Returns `None` unless this is a whole code, that was made for this relay.
    pub(super) fn from_code(code: &str, relay: Option<RelayAddress>) -> Option<Self> {
        let digits = code.trim_start_matches(PADDING);
        let number = bs58::decode(digits).into_vec().ok()?;
        let mut bytes = vec![0; CODE_BYTES.checked_sub(number.len())?];
        bytes.extend(number);

        let (host, rest) = bytes.split_first_chunk()?;
        let (pass, _) = rest.split_first_chunk()?;
        let address = Self {
            host: HostKey(*host),
            pass: Pass(*pass),
            relay,
        };
        (address.code() == code).then_some(address)
    }

    fn code(&self) -> String {
        let mut bytes = [self.host.0.as_slice(), &self.pass.0].concat();
        let relay = self.relay.as_ref().map(RelayAddress::to_string);
        let checked = [&bytes, relay.unwrap_or_default().as_bytes()].concat();
        bytes.extend(start_of_hash::<1>(&checked));

        let encoded = bs58::encode(bytes).into_string();
        let digits = encoded.trim_start_matches(PADDING);
        format!("{digits:1>CODE_CHARS$}")
    }
}

impl fmt::Display for InternetAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}...", &self.code()[..SHOWN_CHARS])
    }
}
