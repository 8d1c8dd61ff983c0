//! This module finds which node has a room, or should get a new one. For a lone server the answer
//! is always itself.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use tokio::time::{Instant, timeout_at};

use super::node::{Location, Node};
use crate::ids::GameId;
use crate::rooms::Directory;
use crate::store::{HeldLease, Store, StoreError};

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
        let location = wait_for_holder(node, || self.store.holder_of_room(code)).await?;
        Ok(location.unwrap_or(Location::Here))
    }

    /// Chooses the node for a new room. A client that `was_redirected` is not sent on again for the
    /// sake of load.
    pub(crate) async fn place(
        &self,
        secret_game: Option<GameId>,
        was_redirected: bool,
    ) -> Result<Location, StoreError> {
        let Some(node) = &self.node else {
            return Ok(Location::Here);
        };
        // A slot of a game that is being played goes to that game's node, which knows whether the
        // game may be ended.
        if let Some(game) = secret_game
            && let Some(location) =
                wait_for_holder(node, || self.store.holder_of_game(game)).await?
        {
            return Ok(location);
        }
        if was_redirected || *node.database_away.borrow() {
            return Ok(Location::Here);
        }
        Ok(node.place_room(self.directory.local_load()))
    }
}

/// Looks a lease up, and again for a little while if its room is moving. Returns `None` if there is
/// no such lease.
async fn wait_for_holder<F>(
    node: &Node,
    look_up: impl Fn() -> F,
) -> Result<Option<Location>, StoreError>
where
    F: Future<Output = Result<Option<HeldLease>, StoreError>>,
{
    let deadline = Instant::now() + MOVE_TIMEOUT;
    loop {
        // This is made before the look-up, so that no update is missed.
        let updated = node.updated.notified();
        let Some(held) = look_up().await? else {
            return Ok(None);
        };
        let location = node.locate(&held);
        if location != Location::Moving || timeout_at(deadline, updated).await.is_err() {
            return Ok(Some(location));
        }
    }
}
