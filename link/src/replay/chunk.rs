//! A chunk is a few seconds of sights, which can be read with no other chunk.
//!
//! Its body is one CBOR value after another, so a player reads each only when its time has come.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::protocol::RoomView;
use hordehall_shared::survivor::snapshot::{Build, GemView, Snapshot};
use serde::{Deserialize, Serialize};

use super::blocks::{from_cbor, to_cbor};
use super::error::ReplayError;
use super::format::{MAX_SIGHTS_PER_CHUNK, from_ms, to_ms};
use super::horde::{Courses, HordeColumns};
use super::sight::Sight;
use super::tables::StoredUpdate;

const FULL_BODY_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Entry {
    at_ms: u32,
    sight: StoredSight,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSight {
    Room(Box<RoomView>),
    Snapshot(Box<StoredSnapshot>),
    Table(Box<StoredUpdate>),
}

#[derive(Serialize, Deserialize)]
struct StoredSnapshot {
    /// This has no enemies, builds or gems of its own.
    rest: Snapshot,
    horde: HordeColumns,
    /// These two are `None` where they are as in the snapshot before.
    builds: Option<Vec<Build>>,
    gems: Option<Vec<GemView>>,
}

/// Within a chunk, a snapshot builds on the one before.
#[derive(Default)]
struct Memory {
    courses: Courses,
    builds: Vec<Build>,
    gems: Vec<GemView>,
}

impl Memory {
    fn pack(&mut self, snapshot: &Snapshot) -> StoredSnapshot {
        let mut rest = snapshot.clone();
        StoredSnapshot {
            horde: self.courses.pack(&std::mem::take(&mut rest.enemies)),
            builds: if_changed(&mut self.builds, std::mem::take(&mut rest.builds)),
            gems: if_changed(&mut self.gems, std::mem::take(&mut rest.gems)),
            rest,
        }
    }

    fn unpack(&mut self, stored: StoredSnapshot) -> Result<Snapshot, ReplayError> {
        if let Some(builds) = stored.builds {
            self.builds = builds;
        }
        if let Some(gems) = stored.gems {
            self.gems = gems;
        }
        let snapshot = Snapshot {
            enemies: self.courses.unpack(&stored.horde)?,
            builds: self.builds.clone(),
            gems: self.gems.clone(),
            ..stored.rest
        };
        if !snapshot.is_within_limits() {
            return Err(ReplayError::TooLarge(
                "it shows more at once than a match can",
            ));
        }
        Ok(snapshot)
    }
}

fn if_changed<T: Clone + PartialEq>(remembered: &mut T, new: T) -> Option<T> {
    if *remembered == new {
        return None;
    }
    remembered.clone_from(&new);
    Some(new)
}

#[derive(Default)]
pub struct ChunkDraft {
    body: Vec<u8>,
    sights: usize,
    memory: Memory,
}

impl ChunkDraft {
    /// Returns whether it has been added. A table of an unknown game is not.
    pub fn add(&mut self, at: Duration, sight: &Sight) -> bool {
        let sight = match sight {
            Sight::Room(room) => StoredSight::Room(RoomView::clone(room).into()),
            Sight::Snapshot(snapshot) => StoredSight::Snapshot(self.memory.pack(snapshot).into()),
            Sight::Table(update) => match StoredUpdate::of(update) {
                Some(update) => StoredSight::Table(update.into()),
                None => return false,
            },
        };
        let at_ms = to_ms(at);
        self.body.extend(to_cbor(&Entry { at_ms, sight }));
        self.sights += 1;
        true
    }

    /// Returns whether it is well within what a reader takes.
    pub(super) fn has_room(&self) -> bool {
        self.sights < MAX_SIGHTS_PER_CHUNK && self.body.len() < FULL_BODY_BYTES
    }

    pub fn body(&self) -> &[u8] {
        &self.body
    }
}

/// This gives each sight of an unpacked body, with its time.
#[derive(Default)]
pub struct ChunkReader {
    body: Vec<u8>,
    bytes_read: usize,
    sights_read: usize,
    memory: Memory,
}

impl ChunkReader {
    pub fn new(body: Vec<u8>) -> Self {
        Self {
            body,
            ..Self::default()
        }
    }

    /// Returns `None` at the end of the chunk.
    pub fn next_sight(&mut self) -> Result<Option<(Duration, Sight)>, ReplayError> {
        let mut rest = &self.body[self.bytes_read..];
        if rest.is_empty() {
            return Ok(None);
        }
        if self.sights_read == MAX_SIGHTS_PER_CHUNK {
            return Err(ReplayError::TooLarge("too much happens in it at once"));
        }
        let entry: Entry = from_cbor(&mut rest)?;
        self.bytes_read = self.body.len() - rest.len();
        self.sights_read += 1;

        let sight = match entry.sight {
            StoredSight::Room(room) => Sight::Room(room.into()),
            StoredSight::Snapshot(stored) => {
                Sight::Snapshot(Arc::new(self.memory.unpack(*stored)?))
            }
            StoredSight::Table(stored) => Sight::Table(Arc::new(stored.into_update())),
        };
        Ok(Some((from_ms(entry.at_ms), sight)))
    }
}
