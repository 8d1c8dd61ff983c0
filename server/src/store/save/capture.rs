//! This module takes a save in two stages: a quick copy of the game, and the slow packing of that.

use std::sync::Arc;

use hordehall_shared::games::GameKind;
use serde::Serialize;

use super::encoding::cbor;
use super::packed::{Packed, Save};
use super::room::SavedRoom;
use crate::store::error::StoreError;
use crate::store::leases::Lease;

/// This says how far a game has come, for the lists of rooms and slots.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub(crate) struct Progress {
    pub level: String,
    pub tick: u64,
    pub seconds_played: u64,
}

type EncodeState = Box<dyn FnOnce() -> Result<Vec<u8>, StoreError> + Send>;

/// A capture is a copy of a game as it stood at one moment. The slow packing happens elsewhere.
pub(crate) struct Capture {
    pub game: GameKind,
    pub progress: Progress,
    pub room: SavedRoom,
    /// In a hall, the room is held under this lease.
    pub lease: Option<Lease>,
    attachments: Vec<Arc<str>>,
    encode_state: EncodeState,
}

impl Capture {
    /// Leaves `room` and `lease` for the room to fill in.
    pub(crate) fn new(
        game: GameKind,
        progress: Progress,
        state: impl Serialize + Send + 'static,
        attachments: Vec<Arc<str>>,
    ) -> Self {
        Self {
            game,
            progress,
            room: SavedRoom::default(),
            lease: None,
            attachments,
            encode_state: Box::new(move || cbor(&state)),
        }
    }
}

/// This is a save that is ready to be written, with what the list of slots shows of it.
#[derive(Clone)]
pub(crate) struct PackedSave {
    pub(in crate::store) game: GameKind,
    pub(in crate::store) progress: Progress,
    pub(in crate::store) players: Vec<String>,
    pub(in crate::store) packed: Packed,
    pub(in crate::store) lease: Option<Lease>,
}

impl PackedSave {
    /// Packs a capture. This is slow, so it belongs on a thread that may block.
    pub(crate) fn new(capture: Capture) -> Result<Self, StoreError> {
        let players = capture.room.player_names();
        let save = Save {
            game: capture.game,
            room: capture.room,
            attachments: capture.attachments,
            state: (capture.encode_state)()?,
        };
        Ok(Self {
            game: capture.game,
            progress: capture.progress,
            players,
            packed: save.pack()?,
            lease: capture.lease,
        })
    }

    pub(crate) fn packed(&self) -> &Packed {
        &self.packed
    }

    pub(crate) fn of_packed(
        packed: Packed,
        game: GameKind,
        progress: Progress,
        room: &SavedRoom,
    ) -> Self {
        Self {
            game,
            progress,
            players: room.player_names(),
            packed,
            lease: None,
        }
    }
}
