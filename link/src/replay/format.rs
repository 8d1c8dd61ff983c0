//! These are the parts of a replay that say what is in it, and its limits.
//!
//! Replays are stored data. So these types, and the views that a chunk holds, keep their fields'
//! names, and a new field needs a default.

use std::time::Duration;

use hordehall_shared::protocol::Label;
use serde::{Deserialize, Serialize};

pub const EXTENSION: &str = "hhreplay";
pub const MAGIC: &str = "HHRP";
pub(super) const FORMAT: u16 = 1;

pub(super) const MAX_FILE_BYTES: u64 = 1_000_000_000;
pub(super) const MAX_CHUNKS: usize = 100_000;
pub(super) const MAX_SIGHTS_PER_CHUNK: usize = 1000;
/// The timeline shows no more than this many.
pub(super) const MAX_MARKS: usize = 2000;

/// A head says what its block's body holds, and is read without unpacking that.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Head {
    /// The body is a match's setup, or null for a table.
    Opening(Opening),
    Chunk(ChunkHead),
    /// The recording has ended in good order.
    End,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub game: Label,
    /// This is the name of whoever saw it.
    pub recorder: String,
    /// This is in seconds since 1970.
    pub began_at: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ChunkHead {
    /// This is the time of its first snapshot or update, if it has any.
    pub first_ms: u32,
    pub last_ms: u32,
    /// This counts its snapshots or updates.
    pub views: usize,
    pub marks: Vec<Mark>,
}

/// A mark is a moment that is worth finding again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub at_ms: u32,
    pub kind: MarkKind,
    pub text: String,
}

impl Mark {
    pub fn at(&self) -> Duration {
        from_ms(self.at_ms)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    LevelUp,
    /// A level or a hand begins.
    Chapter,
    /// A table's game takes a turn, as with a check.
    Highlight,
    Boss,
    Fall,
}

pub(super) fn from_ms(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

pub(super) fn to_ms(time: Duration) -> u32 {
    u32::try_from(time.as_millis()).unwrap_or(u32::MAX)
}
