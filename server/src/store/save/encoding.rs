//! This module applies CBOR, zstd and SHA-256 to the parts of a save.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::damage::Damage;
use crate::store::error::StoreError;

const BYTES_PER_MEGABYTE: u64 = 1 << 20;

pub(crate) fn cbor(value: &impl Serialize) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes)
        .map_err(|error| StoreError::Failed(error.to_string()))?;
    Ok(bytes)
}

pub(crate) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => Damage::because(cause),
        _ => Damage::because("its contents are cut short or garbled"),
    })
}

/// Returns the name under which an attachment is kept.
pub(super) fn hash(text: &str) -> String {
    hex::encode(Sha256::digest(text.as_bytes()))
}

pub(super) fn compress(bytes: &[u8]) -> Result<Vec<u8>, StoreError> {
    zstd::bulk::compress(bytes, zstd::DEFAULT_COMPRESSION_LEVEL)
        .map_err(|error| StoreError::Failed(error.to_string()))
}

/// This decompresses the parts of one save, with one limit on all of them together.
pub(super) struct LimitedDecompressor {
    limit_megabytes: usize,
    bytes_left: u64,
}

impl LimitedDecompressor {
    pub(super) fn new(limit_megabytes: usize) -> Self {
        Self {
            limit_megabytes,
            bytes_left: limit_megabytes as u64 * BYTES_PER_MEGABYTE,
        }
    }

    pub(super) fn decompress(&mut self, compressed: &[u8]) -> Result<Vec<u8>, Damage> {
        let decoder = zstd::Decoder::new(compressed).map_err(Damage::because)?;
        let mut bytes = Vec::new();
        // One byte too many is enough to show that the limit is passed.
        decoder
            .take(self.bytes_left + 1)
            .read_to_end(&mut bytes)
            .map_err(Damage::because)?;

        let length = bytes.len() as u64;
        if length > self.bytes_left {
            return Err(Damage::TooLarge(self.limit_megabytes));
        }
        self.bytes_left -= length;
        Ok(bytes)
    }
}
