//! What all connections and rooms share. No game state lives here.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{BoardRow, Label, Reason, ServerMessage, Vitals};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Policy;
use crate::connection::Member;
use crate::gate::Gate;
use crate::listen::Doors;
use crate::maps::MapLibrary;
use crate::node::Node;
use crate::ratings::{Entrant, RatedGame, Who};
use crate::rooms::Directory;
use crate::store::{Store, StoreError, new_id};

pub(crate) struct Hall {
    pub store: Store,
    /// `None` for a server on its own.
    pub node: Option<Arc<Node>>,
    pub maps: MapLibrary,
    pub rooms: Directory,
    pub doors: Doors,
    pub gate: Gate,
    pub policy: Policy,
    /// First the rooms save themselves and see their members off, and then the rest are `dismissed`.
    pub stopping: CancellationToken,
    pub open_rooms: TaskTracker,
    pub dismissed: CancellationToken,
    /// Work that stopping should wait for.
    pub tasks: TaskTracker,
    /// Where work goes that must outlast the room that began it.
    pub runtime: tokio::runtime::Handle,
    /// By folded name, each with the room that they are in.
    online: Mutex<BTreeMap<String, (Member, Option<RoomCode>)>>,
}

impl Hall {
    pub(crate) fn new(store: Store, maps: MapLibrary, policy: Policy) -> Self {
        Self {
            node: store.database.is_shared().then(|| Node::new().into()),
            store,
            maps,
            rooms: Directory::default(),
            doors: Doors::default(),
            gate: Gate::new(policy.limits),
            policy,
            open_rooms: TaskTracker::new(),
            dismissed: CancellationToken::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            runtime: tokio::runtime::Handle::current(),
            online: Mutex::default(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.policy.name.as_deref().unwrap_or("Hordehall")
    }

    pub(crate) fn new_seed(&self) -> u64 {
        self.policy.seed.unwrap_or_else(rand::random)
    }

    /// In a hall, tries until the database is back or the server stops. A lone server tries once.
    pub(crate) async fn insist<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        attempt: impl Fn() -> F,
    ) -> Result<T, StoreError> {
        loop {
            match attempt().await {
                Err(StoreError::Failed(_))
                    if self.node.is_some() && !self.stopping.is_cancelled() =>
                {
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// Puts a result on its leaderboard, without waiting for the store.
    pub(crate) fn record(self: &Arc<Self>, game: GameKind, mode: Label, row: BoardRow) {
        let hall = self.clone();
        let id = new_id();
        let recording = async move {
            if let Err(error) = hall
                .insist(|| {
                    hall.store
                        .record(id.clone(), game, mode.clone(), row.clone())
                })
                .await
            {
                tracing::error!(%error, "a result is not on the leaderboard");
            }
        };
        self.tasks.spawn_on(recording, &self.runtime);
    }

    /// Moves the players' ratings and tells them, without waiting for the store.
    pub(crate) fn rate(self: &Arc<Self>, game: RatedGame) {
        let person = |entrant: &Entrant| {
            if let Who::Person(name) = &entrant.who {
                Some(name.clone())
            } else {
                None
            }
        };
        let hall = self.clone();
        let people = game.entrants.iter().filter_map(person).collect::<Vec<_>>();
        let rating = async move {
            hall.insist(|| hall.store.rate(game.clone())).await?;
            for name in people {
                let records = ServerMessage::Records(hall.store.records(&name).await?);
                if let Some((member, _)) = lock(&hall.online).get(name.folded()) {
                    member.outbox.send(records.clone());
                }
            }
            Ok(())
        };
        let told = async {
            rating
                .await
                .unwrap_or_else(|error: StoreError| tracing::error!(%error, "a game is not rated"));
        };
        self.tasks.spawn_on(told, &self.runtime);
    }

    /// A player has one connection. The newer wins, as the older may be dead without our knowing.
    pub(crate) fn arrive(&self, member: &Member) {
        if let Some((older, _)) =
            lock(&self.online).insert(member.name.folded().into(), (member.clone(), None))
        {
            let text = format!("{} has connected from somewhere else.", member.name);
            older.outbox.close(Reason::REPLACED.because(text));
        }
    }

    pub(crate) fn depart(&self, member: &Member) {
        let mut online = lock(&self.online);
        if online
            .get(member.name.folded())
            .is_some_and(|(latest, _)| latest.id == member.id)
        {
            online.remove(member.name.folded());
        }
    }

    pub(crate) fn moved(&self, member: &Member, to: Option<RoomCode>) {
        if let Some((_, room)) = lock(&self.online)
            .get_mut(member.name.folded())
            .filter(|(latest, _)| latest.id == member.id)
        {
            *room = to;
        }
    }

    pub(crate) fn members(&self) -> Vec<(Member, Option<RoomCode>)> {
        lock(&self.online).values().cloned().collect()
    }

    pub(crate) fn online(&self) -> usize {
        lock(&self.online).len()
    }

    pub(crate) fn vitals(&self) -> Vitals {
        Vitals {
            cpu_ms: cpu_time::ProcessTime::try_now()
                .map_or(0, |time| time.as_duration().as_millis() as u64),
            resident_bytes: memory_stats::memory_stats()
                .map_or(0, |memory| memory.physical_mem as u64),
            connections: self.online() as u32,
            rooms: self.rooms.len() as u32,
        }
    }

    pub(crate) async fn close(&self) {
        self.stopping.cancel();
        self.open_rooms.close();
        self.open_rooms.wait().await;
        self.dismissed.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }
}

/// These locks guard plain lookups, which a panic elsewhere cannot leave half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
