//! This module finds which node has a room, or should get a new one. For a lone server the answer
//! is always itself.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use tokio::time::{Instant, timeout_at};

use super::node::{Location, Node};
use crate::rooms::Directory;
use crate::store::{Store, StoreError};

/// A room that is moving is waited for this long, which is well short of when a client gives a
/// silent server up.
const MOVE_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct RoomLocator {
    /// This is `None` for a server on its own.
    pub node: Option<Arc<Node>>,
    pub directory: Arc<Directory>,
    pub store: Arc<Store>,
}

impl RoomLocator {
    /// A room that is nowhere counts as `Here`, so that this node says that there is none.
    pub(crate) async fn locate(&self, code: RoomCode) -> Result<Location, StoreError> {
        let Some(node) = &self.node else {
            return Ok(Location::Here);
        };
        // What this node has is found without the database.
        if self.directory.find(code).is_some() {
            return Ok(Location::Here);
        }
        let location = wait_for_holder(node, &self.store, code).await?;
        Ok(location.unwrap_or(Location::Here))
    }

    /// Chooses the node for a new room. A client that `was_redirected` is not sent on again for the
    /// sake of load.
    pub(crate) fn place(&self, was_redirected: bool) -> Location {
        match &self.node {
            Some(node) if !was_redirected && !*node.database_away.borrow() => {
                node.place_room(self.directory.local_load())
            }
            _ => Location::Here,
        }
    }
}

/// Looks a lease up, and again for a little while if its room is moving. Returns `None` if there is
/// no such lease.
async fn wait_for_holder(
    node: &Node,
    store: &Store,
    code: RoomCode,
) -> Result<Option<Location>, StoreError> {
    let deadline = Instant::now() + MOVE_TIMEOUT;
    loop {
        // This is made before the look-up, so that no update is missed.
        let updated = node.updated.notified();
        let Some(held) = store.holder_of_room(code).await? else {
            return Ok(None);
        };
        let location = node.locate(&held);
        if location != Location::Moving || timeout_at(deadline, updated).await.is_err() {
            return Ok(Some(location));
        }
    }
}
