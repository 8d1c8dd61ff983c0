//! The launcher starts each room as a task of its own: a new one for a member, or an old one from
//! its autosave.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Reason, Refusal};
use tokio::task::spawn_blocking;
use tokio_util::task::TaskTracker;

use super::directory::{Directory, Listing};
use super::handle::{CommandQueue, RoomHandle};
use super::origin::RoomOrigin;
use super::results::ResultRecorder;
use super::room::{Room, RoomSettings};
use super::set_aside::SetAsideGame;
use super::storage::RoomStorage;
use crate::address::ClientAddress;
use crate::game::GameCatalog;
use crate::members::Member;
use crate::shares::Shares;
use crate::store::{Damage, Lease, StoreError};

/// A new room tries this many codes, as a room on another node may have the first.
const MAX_CODE_ATTEMPTS: usize = 20;
/// A recovered room looks this often whether its code has come free.
const CODE_POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct RoomLauncher {
    pub directory: Arc<Directory>,
    pub games: Arc<GameCatalog>,
    pub storage: RoomStorage,
    pub results: ResultRecorder,
    pub settings: RoomSettings,
    pub shares: Shares,
    /// The server waits for these to save themselves before it stops.
    pub open_rooms: TaskTracker,
}

impl RoomLauncher {
    /// Starts a room, which closes again unless someone joins.
    pub(crate) async fn open(
        &self,
        origin: RoomOrigin,
        opener: &Member,
    ) -> Result<RoomHandle, Refusal> {
        for _ in 0..MAX_CODE_ATTEMPTS {
            let (mut listing, queue) = self.directory.add(opener.address)?;
            match self.storage.take_lease(listing.code()).await {
                Ok(Some(lease)) => listing.set_lease(lease),
                Ok(None) => {}
                Err(StoreError::Taken) => continue,
                Err(error) => return Err(error.into()),
            }
            let handle = listing.handle();
            self.spawn(self.new_room(listing, origin), queue);
            return Ok(handle);
        }

        let text = "This hall has all the rooms that it can hold; join one of them.";
        Err(Reason::SERVER_FULL.because(text))
    }

    /// Brings back the rooms that were open when a lone server last stopped. One that cannot be
    /// brought back hinders no other.
    pub(crate) async fn recover_all(&self) -> Result<(), StoreError> {
        for code in self.storage.autosaved_rooms().await? {
            if let Err(error) = self.recover(code, None).await {
                report_unusable_autosave(code, &error);
                self.directory.reserve(code);
            }
        }
        Ok(())
    }

    /// Brings back, in the background, a room that this node has taken over from another. Calls
    /// `done` when it has done what it can.
    pub(crate) fn spawn_takeover(
        self: &Arc<Self>,
        lease: Lease,
        done: impl FnOnce() + Send + 'static,
    ) {
        let launcher = self.clone();
        self.open_rooms.spawn(async move {
            launcher.take_over(lease).await;
            done();
        });
    }

    async fn take_over(&self, lease: Lease) {
        let code = lease.code;
        let Err(error) = self.recover(code, Some(lease)).await else {
            tracing::info!(room = %code, "taken over");
            return;
        };

        let given_up = if let Some(Damage::TooNew) = error.downcast_ref() {
            self.storage.pass_on(lease).await
        } else if let Some(StoreError::NoSuchRoom) = error.downcast_ref() {
            // The room's node went before the first autosave.
            self.storage.forget_room(lease).await
        } else {
            report_unusable_autosave(code, &error);
            return;
        };
        if let Err(error) = given_up {
            tracing::warn!(room = %code, %error, "a lease was not given up");
        }
    }

    async fn recover(&self, code: RoomCode, lease: Option<Lease>) -> anyhow::Result<()> {
        let packed = self.storage.read_autosave(code).await?;
        let storage = self.storage.clone();
        let games = self.games.clone();
        let load = move || RoomOrigin::from_save(storage.unpack(&packed)?, &games);
        let origin = spawn_blocking(load).await??;
        let set_aside = self.recover_set_aside(code).await?;

        let opener = origin.room.opener.unwrap_or(ClientAddress::THIS_COMPUTER);
        let (mut listing, queue) = loop {
            if let Some(added) = self.directory.add_recovered(code, opener) {
                break added;
            }
            // The same room has the code under an earlier lease, and is on its way out.
            tokio::time::sleep(CODE_POLL_INTERVAL).await;
        };
        if let Some(lease) = lease {
            listing.set_lease(lease);
        }

        let mut room = self.new_room(listing, origin);
        room.begin_recovery(set_aside);
        self.spawn(room, queue);
        Ok(())
    }

    /// One that is damaged does not keep its room from coming back, as its players have autosaves.
    async fn recover_set_aside(&self, code: RoomCode) -> anyhow::Result<Vec<SetAsideGame>> {
        let mut recovered = Vec::new();
        for packed in self.storage.read_set_aside(code).await? {
            let storage = self.storage.clone();
            let games = self.games.clone();
            match spawn_blocking(move || SetAsideGame::recovered(packed, &storage, &games)).await? {
                Ok(game) => recovered.push(game),
                Err(damage) => tracing::error!("A game that room {code} had set aside {damage}."),
            }
        }
        Ok(recovered)
    }

    fn new_room(&self, listing: Listing, origin: RoomOrigin) -> Room {
        let storage = self.storage.clone();
        let results = self.results.clone();
        let share = self.shares.for_room(listing.opened_by);
        Room::new(listing, origin, self.settings, storage, results, share)
    }

    fn spawn(&self, room: Room, queue: CommandQueue) {
        let life = Box::new(room).run(queue, self.games.watch_content());
        self.open_rooms.spawn(life);
    }
}

fn report_unusable_autosave(code: RoomCode, error: &anyhow::Error) {
    tracing::error!("The autosave of room {code} {error}. It has been left as it is.");
}
