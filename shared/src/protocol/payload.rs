//! A payload is tagged, length-prefixed bytes, so a reader can pass over a tag that it does not
//! know.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::wire::{self, WireError};

/// A type with a tag can travel in a [`Payload`]. A released tag is never used for anything else.
pub trait Tagged: Serialize + DeserializeOwned {
    const TAG: u16;
}

/// Gives each of some types its tag.
macro_rules! tags {
    ($($name:ty = $tag:literal),+ $(,)?) => {
        $(impl $crate::protocol::Tagged for $name { const TAG: u16 = $tag; })+
    };
}
pub(crate) use tags;

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    pub tag: u16,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Payload {
    pub fn of<T: Tagged>(value: &T) -> Self {
        Self {
            tag: T::TAG,
            bytes: wire::encode(value),
        }
    }

    /// Does the same as [`Self::of`], in this payload's memory.
    pub fn write<T: Tagged>(&mut self, value: &T) {
        self.tag = T::TAG;
        self.bytes.clear();
        wire::encode_into(value, &mut self.bytes);
    }

    pub fn read<T: Tagged>(&self) -> Result<T, WireError> {
        if self.tag != T::TAG {
            let cause = format!("tag {} came where {} belongs", self.tag, T::TAG);
            return Err(WireError(cause));
        }
        wire::decode(&self.bytes)
    }
}
