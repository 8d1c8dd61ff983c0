//! This module turns values into bytes and back. It is the only one that calls bincode.

use std::io::Write;

use bincode::config;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// No message is larger than this after reassembly. The largest map is 4 MB.
pub(super) const MAX_MESSAGE_BYTES: usize = 32 << 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unreadable message: {0}")]
pub struct WireError(pub(crate) String);

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_into(value, &mut bytes);
    bytes
}

/// Adds to the end of some memory.
pub fn encode_into<T: Serialize>(value: &T, memory: &mut impl Write) {
    bincode::serde::encode_into_std_write(value, memory, config::standard())
        .expect("messages hold only types that bincode can write");
}

/// Decodes by borrowing from `bytes`, so a length prefix cannot reserve more than was really sent.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    let config = config::standard().with_limit::<MAX_MESSAGE_BYTES>();
    match bincode::serde::borrow_decode_from_slice(bytes, config) {
        Ok((value, _length)) => Ok(value),
        Err(error) => Err(WireError(error.to_string())),
    }
}
