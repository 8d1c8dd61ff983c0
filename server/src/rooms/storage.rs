//! This module is how rooms use the store: off their own threads, and in a hall under a lease.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use hordehall_shared::names::{PlayerName, RoomCode};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::ids::GameId;
use crate::metrics::{METRICS, SaveKind};
use crate::shares::Worker;
use crate::store::{
    Capture, Damage, Lease, Packed, PackedSave, PlayerAutosave, Save, Store, StoreError,
};

pub(crate) const DATABASE_AWAY: &str =
    "The hall's database is away, so nothing can be saved just now.";

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// This is all that rooms know of the hall that their server is a node of.
#[derive(Clone)]
pub(crate) struct NodeStatus {
    /// Leases are taken under this id.
    pub id: String,
    pub database_away: watch::Receiver<bool>,
}

impl NodeStatus {
    pub(crate) fn is_database_away(&self) -> bool {
        *self.database_away.borrow()
    }
}

#[derive(Clone)]
pub(crate) struct RoomStorage {
    pub store: Arc<Store>,
    /// This is `None` for a server on its own.
    pub node: Option<NodeStatus>,
    pub stopping: CancellationToken,
    /// Writes run here, as they must outlast the room that began them.
    pub runtime: Handle,
    /// The server waits for these before it stops.
    pub tasks: TaskTracker,
}

/// Each of these players gets the game as an automatic slot.
pub(super) struct UnfinishedGame {
    pub players: Vec<PlayerName>,
    /// These of them have done nothing in it.
    pub bystanders: Vec<PlayerName>,
    pub code: RoomCode,
    pub sitting: GameId,
    pub capture: Capture,
}

impl UnfinishedGame {
    async fn pack(self, packer: Worker) -> Result<PlayerAutosave, StoreError> {
        Ok(PlayerAutosave {
            code: self.code,
            sitting: self.sitting,
            bystanders: self.bystanders,
            save: pack(self.capture, &packer).await?.into(),
        })
    }
}

impl RoomStorage {
    pub(super) fn is_in_hall(&self) -> bool {
        self.node.is_some()
    }

    /// The receiver signals whenever a hall's database goes away or comes back.
    pub(super) fn database_changes(&self) -> Option<watch::Receiver<bool>> {
        let mut changes = self.node.as_ref()?.database_away.clone();
        changes.mark_unchanged();
        Some(changes)
    }

    /// Takes the lease of a new room. A server on its own needs none.
    pub(super) async fn take_lease(&self, code: RoomCode) -> Result<Option<Lease>, StoreError> {
        let Some(node) = &self.node else {
            return Ok(None);
        };
        let lease = self.store.lease(code, &node.id).await?;
        Ok(Some(lease))
    }

    /// Leaves a room to the nodes of later releases.
    pub(super) async fn pass_on(&self, lease: Lease) -> Result<(), StoreError> {
        retry_in_hall(&self.store, &self.stopping, || self.store.pass_on(lease)).await
    }

    pub(super) async fn autosaved_rooms(&self) -> Result<Vec<RoomCode>, StoreError> {
        self.store.room_codes().await
    }

    pub(super) async fn read_autosave(&self, code: RoomCode) -> Result<Packed, StoreError> {
        retry_in_hall(&self.store, &self.stopping, || self.store.read_room(code)).await
    }

    pub(super) async fn read_set_aside(&self, code: RoomCode) -> Result<Vec<Packed>, StoreError> {
        retry_in_hall(&self.store, &self.stopping, || {
            self.store.read_set_aside(code)
        })
        .await
    }

    /// This is slow, so it belongs on a thread that may block.
    pub(super) fn unpack(&self, packed: &Packed) -> Result<Save, Damage> {
        self.store.unpack(packed)
    }

    pub(super) fn spawn_autosave(
        &self,
        code: RoomCode,
        capture: Capture,
        set_aside: Option<Vec<Arc<PackedSave>>>,
        packer: Worker,
    ) -> JoinHandle<Result<(), StoreError>> {
        let store = self.store.clone();
        let write = async move {
            let save = pack(capture, &packer).await?;
            store.save_room(code, save, set_aside).await
        };
        self.runtime.spawn(async move {
            let outcome = write.await;
            METRICS.count_save(SaveKind::Autosave, outcome.is_ok());
            outcome
        })
    }

    /// Returns a task for each player, which tries until their autosave is written.
    pub(super) fn spawn_player_autosaves(
        &self,
        game: UnfinishedGame,
        packer: &Worker,
    ) -> Vec<(PlayerName, JoinHandle<()>)> {
        let players = game.players.clone();
        let packing = game.pack(packer.clone());
        let packed = packing.map(|packed| packed.map_err(Arc::new)).shared();

        let mut writes = Vec::new();
        for player in players {
            let storage = self.clone();
            let packed = packed.clone();
            let name = player.clone();
            let write = async move {
                let written = match packed.await {
                    Ok(autosave) => storage
                        .give_autosave(&name, autosave)
                        .await
                        .map_err(Arc::new),
                    Err(error) => Err(error),
                };
                METRICS.count_save(SaveKind::Autosave, written.is_ok());
                if let Err(error) = written {
                    tracing::error!(name = name.as_str(), %error, "a player's autosave failed");
                }
            };
            writes.push((player, self.tasks.spawn_on(write, &self.runtime)));
        }
        writes
    }

    async fn give_autosave(
        &self,
        player: &PlayerName,
        autosave: PlayerAutosave,
    ) -> Result<(), StoreError> {
        let give = || self.store.give_autosave(player.clone(), autosave.clone());
        retry(&self.stopping, give).await
    }

    /// Gives up the lease of a room that has no autosave.
    pub(super) async fn forget_room(&self, lease: Lease) -> Result<(), StoreError> {
        let close = || self.store.close_room(lease.code, Some(lease), None);
        retry_in_hall(&self.store, &self.stopping, close).await
    }

    /// Removes a room's autosave and lease, and writes its players' slots in the same commit.
    pub(super) async fn close_room(
        &self,
        code: RoomCode,
        lease: Option<Lease>,
        unfinished: Option<UnfinishedGame>,
        packer: Worker,
    ) -> Result<(), StoreError> {
        let store = self.store.clone();
        let stopping = self.stopping.clone();
        let closing = self.runtime.spawn(async move {
            let slots = match unfinished {
                Some(game) => Some((game.players.clone(), game.pack(packer).await?)),
                None => None,
            };
            let close = || store.close_room(code, lease, slots.clone());
            retry_in_hall(&store, &stopping, close).await
        });
        closing.await?
    }
}

async fn pack(capture: Capture, packer: &Worker) -> Result<PackedSave, StoreError> {
    packer.run(|| PackedSave::new(capture)).await?
}

/// In a hall, tries until the database is back or the server stops. A lone server tries once.
async fn retry_in_hall<T, F>(
    store: &Store,
    stopping: &CancellationToken,
    attempt: impl Fn() -> F,
) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    if store.database.is_shared() {
        retry(stopping, attempt).await
    } else {
        attempt().await
    }
}

/// Tries until the store takes the write, or the server stops.
async fn retry<T, F>(stopping: &CancellationToken, attempt: impl Fn() -> F) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    loop {
        let outcome = attempt().await;
        if !matches!(outcome, Err(StoreError::Failed(_))) || stopping.is_cancelled() {
            return outcome;
        }
        tokio::time::sleep(RETRY_INTERVAL).await;
    }
}
