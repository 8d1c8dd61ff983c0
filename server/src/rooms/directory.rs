//! Which rooms exist, under which codes, and what the lobby shows of each.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Reason, Refusal, RoomSummary};
use tokio::sync::watch;

use super::{GameId, RoomHandle};
use crate::hall::{Hall, lock};

#[derive(Default)]
pub(crate) struct Directory {
    rooms: Mutex<BTreeMap<RoomCode, Entry>>,
    changed: watch::Sender<()>,
}

struct Entry {
    handle: RoomHandle,
    /// `None` until its first member is in.
    summary: Option<RoomSummary>,
    /// The game with secrets that it is playing.
    playing: Option<GameId>,
}

impl Directory {
    pub(crate) fn find(&self, code: RoomCode) -> Result<RoomHandle, Refusal> {
        let handle = lock(&self.rooms).get(&code).map(|entry| entry.handle.clone());
        handle.ok_or_else(|| Reason::NO_SUCH_ROOM.because(format!("There is no room {code} on this server.")))
    }

    pub(crate) fn list(&self) -> Vec<RoomSummary> {
        lock(&self.rooms).values().filter_map(|entry| entry.summary.clone()).collect()
    }

    /// Signals whenever [`Self::list`] has changed.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }
}

/// A room's place in the directory, which it loses on being dropped, by a panic too.
pub(super) struct Listing {
    hall: Arc<Hall>,
    code: RoomCode,
}

impl Listing {
    pub(super) fn new(hall: Arc<Hall>, handle: RoomHandle, playing: Option<GameId>) -> Result<Self, Refusal> {
        let mut rooms = lock(&hall.rooms.rooms);
        if let Some((code, _)) = rooms.iter().find(|(_, entry)| playing.is_some() && entry.playing == playing)
        {
            let text = format!(
                "That game is still being played, in room {code}; the slot can be loaded once it is over."
            );
            return Err(Reason::STILL_BEING_PLAYED.because(text));
        }
        if rooms.len() >= hall.policy.max_rooms {
            return Err(Reason::SERVER_FULL
                .because("This server has all the rooms that it can hold; join one of them."));
        }
        let mut code = RoomCode::random(&mut rand::rng());
        while rooms.contains_key(&code) {
            code = RoomCode::random(&mut rand::rng());
        }
        rooms.insert(code, Entry { handle, summary: None, playing });
        drop(rooms);
        tracing::info!(room = %code, "opened");
        Ok(Self { hall, code })
    }

    pub(super) fn code(&self) -> RoomCode {
        self.code
    }

    pub(super) fn show(&self, summary: RoomSummary, playing: Option<GameId>) {
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            entry.playing = playing;
            if entry.summary.replace(summary) != entry.summary {
                self.hall.rooms.changed.send_replace(());
            }
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        lock(&self.hall.rooms.rooms).remove(&self.code);
        self.hall.rooms.changed.send_replace(());
        tracing::info!(room = %self.code, "closed");
    }
}
