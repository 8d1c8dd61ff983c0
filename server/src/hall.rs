//! What all connections and rooms share. No game state lives here.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hordehall_shared::protocol::Reason;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Pace;
use crate::connection::Member;
use crate::listen::Doors;
use crate::maps::MapLibrary;
use crate::rooms::Directory;
use crate::store::Store;

pub(crate) struct Hall {
    pub store: Store,
    pub maps: MapLibrary,
    pub rooms: Directory,
    pub doors: Doors,
    pub pace: Pace,
    pub stopping: CancellationToken,
    /// Work that stopping should wait for.
    pub tasks: TaskTracker,
    seed: Option<u64>,
    /// By folded name.
    online: Mutex<HashMap<String, Member>>,
}

impl Hall {
    pub(crate) fn new(store: Store, maps: MapLibrary, pace: Pace, seed: Option<u64>) -> Self {
        Self {
            store,
            maps,
            rooms: Directory::default(),
            doors: Doors::default(),
            pace,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            seed,
            online: Mutex::default(),
        }
    }

    pub(crate) fn new_seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }

    /// A player has one connection. The newer wins, as the older may be dead without our knowing.
    pub(crate) fn arrive(&self, member: &Member) {
        if let Some(older) = lock(&self.online).insert(member.name.folded().into(), member.clone()) {
            let text = format!("{} has connected from somewhere else.", member.name);
            older.outbox.close(Reason::REPLACED.because(text));
        }
    }

    pub(crate) fn depart(&self, member: &Member) {
        let mut online = lock(&self.online);
        if online.get(member.name.folded()).is_some_and(|latest| latest.id == member.id) {
            online.remove(member.name.folded());
        }
    }

    pub(crate) fn online(&self) -> usize {
        lock(&self.online).len()
    }

    pub(crate) async fn close(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }
}

/// These locks guard plain lookups, which a panic elsewhere cannot leave half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
