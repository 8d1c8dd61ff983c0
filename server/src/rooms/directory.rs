//! Which rooms exist, under which codes, and what the lobby shows of each.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{Reason, Refusal, RoomSummary};
use tokio::sync::{mpsc, watch};

use super::{Command, GameId, RoomHandle};
use crate::gate::Address;
use crate::hall::{Hall, lock};

#[derive(Default)]
pub(crate) struct Directory {
    rooms: Mutex<BTreeMap<RoomCode, Entry>>,
    changed: watch::Sender<()>,
}

struct Entry {
    handle: RoomHandle,
    opened_by: Address,
    /// `None` until its first member is in.
    summary: Option<RoomSummary>,
    /// Whom it keeps a seat for.
    awaited: Vec<PlayerName>,
    /// The game with secrets that it is playing.
    playing: Option<GameId>,
}

impl Entry {
    fn as_listed_for(&self, viewer: Option<&PlayerName>) -> Option<RoomSummary> {
        let kept_for_you = viewer.is_some_and(|viewer| self.awaited.contains(viewer));
        let summary = self.summary.as_ref().filter(|summary| kept_for_you || !summary.access.private)?;
        Some(RoomSummary { kept_for_you, ..summary.clone() })
    }
}

impl Directory {
    pub(crate) fn find(&self, code: RoomCode) -> Result<RoomHandle, Refusal> {
        let handle = lock(&self.rooms).get(&code).map(|entry| entry.handle.clone());
        handle.ok_or_else(|| Reason::NO_SUCH_ROOM.because(format!("There is no room {code} on this server.")))
    }

    pub(crate) fn find_listed(&self, code: RoomCode, viewer: &PlayerName) -> Option<RoomHandle> {
        let rooms = lock(&self.rooms);
        rooms
            .get(&code)
            .filter(|entry| entry.as_listed_for(Some(viewer)).is_some())
            .map(|entry| entry.handle.clone())
    }

    /// One at most, but for two that a crash has brought back from different moments.
    pub(crate) fn playing(&self, game: GameId) -> Vec<RoomHandle> {
        lock(&self.rooms)
            .values()
            .filter(|entry| entry.playing == Some(game))
            .map(|entry| entry.handle.clone())
            .collect()
    }

    /// The public rooms, and any that keeps a seat for `viewer`.
    pub(crate) fn list(&self, viewer: Option<&PlayerName>) -> Vec<RoomSummary> {
        lock(&self.rooms).values().filter_map(|entry| entry.as_listed_for(viewer)).collect()
    }

    /// For the host.
    pub(crate) fn all(&self) -> Vec<RoomSummary> {
        lock(&self.rooms).values().filter_map(|entry| entry.summary.clone()).collect()
    }

    pub(crate) fn len(&self) -> usize {
        lock(&self.rooms).len()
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
    handle: RoomHandle,
}

impl Listing {
    pub(super) fn new(
        hall: Arc<Hall>,
        by: Address,
        playing: Option<GameId>,
    ) -> Result<(Self, mpsc::Receiver<Command>), Refusal> {
        let (mut rooms, limits) = (lock(&hall.rooms.rooms), hall.policy.limits);
        if let Some((code, entry)) =
            rooms.iter().find(|(_, entry)| playing.is_some() && entry.playing == playing)
        {
            let place =
                entry.as_listed_for(None).map_or_else(|| "a private room".into(), |_| format!("room {code}"));
            let text = format!(
                "That game is still being played, in {place}; the slot can be loaded once it is over."
            );
            return Err(Reason::STILL_BEING_PLAYED.because(text));
        }
        // Far below the number of codes, so that a free one is found at once.
        if rooms.len() >= limits.rooms.0.min(50_000) {
            return Err(Reason::SERVER_FULL
                .because("This server has all the rooms that it can hold; join one of them."));
        }
        let most = limits.rooms_per_address.0;
        if !by.is_this_computer() && rooms.values().filter(|entry| entry.opened_by == by).count() >= most {
            return Err(Reason::OVER_LIMIT
                .because(format!("This server keeps at most {most} rooms open for your address.")));
        }
        let mut code = RoomCode::random(&mut rand::rng());
        while rooms.contains_key(&code) {
            code = RoomCode::random(&mut rand::rng());
        }
        Ok(Self::enter(&hall, &mut rooms, code, by, playing))
    }

    /// Under its old code, whatever the limits.
    pub(super) fn recovered(
        hall: Arc<Hall>,
        code: RoomCode,
        playing: Option<GameId>,
    ) -> (Self, mpsc::Receiver<Command>) {
        Self::enter(&hall, &mut lock(&hall.rooms.rooms), code, Address::THIS_COMPUTER, playing)
    }

    fn enter(
        hall: &Arc<Hall>,
        rooms: &mut BTreeMap<RoomCode, Entry>,
        code: RoomCode,
        opened_by: Address,
        playing: Option<GameId>,
    ) -> (Self, mpsc::Receiver<Command>) {
        let (handle, queue) = RoomHandle::new(code);
        rooms.insert(
            code,
            Entry { handle: handle.clone(), opened_by, summary: None, awaited: Vec::new(), playing },
        );
        (Self { hall: hall.clone(), code, handle }, queue)
    }

    pub(super) fn code(&self) -> RoomCode {
        self.code
    }

    pub(super) fn handle(&self) -> RoomHandle {
        self.handle.clone()
    }

    /// Its code stays taken until the listing is dropped.
    pub(super) fn hide(&self) {
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            (entry.summary, entry.playing) = (None, None);
        }
    }

    pub(super) fn show(&self, summary: RoomSummary, awaited: Vec<PlayerName>, playing: Option<GameId>) {
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            let has_changed = entry.summary.as_ref() != Some(&summary) || entry.awaited != awaited;
            (entry.summary, entry.awaited, entry.playing) = (Some(summary), awaited, playing);
            if has_changed {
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
