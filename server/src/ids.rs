//! These ids tell connections apart, and games.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// This tells a player's new connection from their old one. Later connections have higher ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(u64);

impl ConnectionId {
    pub(crate) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// This tells one game from every other, through all its saves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId(#[serde(with = "serde_bytes")] [u8; 16]);

impl GameId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }

    /// Returns the same id for the same bytes.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        let hash = Sha256::digest(bytes);
        Self(std::array::from_fn(|index| hash[index]))
    }

    pub(crate) fn hex(self) -> String {
        hex::encode(self.0)
    }
}
