//! Tagged, length-prefixed bytes: a reader can pass over a tag that it does not know.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::wire::{self, WireError};

/// A type that travels in a [`Payload`]. A released tag is never used for anything else.
pub trait Tagged: Serialize + DeserializeOwned {
    const TAG: u16;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    pub tag: u16,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Payload {
    pub fn of<T: Tagged>(value: &T) -> Self {
        Self { tag: T::TAG, bytes: wire::encode(value) }
    }

    /// Decodes the bytes, once the caller has matched [`Self::tag`] with `T::TAG`.
    pub fn read<T: Tagged>(&self) -> Result<T, WireError> {
        debug_assert_eq!(self.tag, T::TAG);
        wire::decode(&self.bytes)
    }
}
