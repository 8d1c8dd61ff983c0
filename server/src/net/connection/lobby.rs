//! The lobby answers what a member can ask about the server as a whole. It changes nothing.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Refusal, ServerMessage};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::game::GameCatalog;
use crate::members::{Member, OnlineMembers};
use crate::net::vitals;
use crate::rooms::Directory;
use crate::store::Store;
use crate::sync::changed;

/// However busy the lobby is, a client gets the list of rooms no more often than this.
const ROOM_LIST_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct Lobby {
    pub directory: Arc<Directory>,
    pub online: Arc<OnlineMembers>,
    pub store: Arc<Store>,
    pub games: Arc<GameCatalog>,
}

impl Lobby {
    /// The first list is due at once.
    pub(super) fn watch_rooms(&self) -> RoomListWatch {
        let mut changes = self.directory.changes();
        changes.mark_changed();
        RoomListWatch {
            changes,
            not_before: Instant::now(),
        }
    }

    pub(super) fn rooms(&self, viewer: &PlayerName) -> ServerMessage {
        ServerMessage::Rooms(self.directory.list(Some(viewer)))
    }

    pub(super) fn vitals(&self) -> ServerMessage {
        ServerMessage::Vitals(vitals::measure(&self.online, &self.directory))
    }

    pub(super) async fn boards(&self) -> Result<ServerMessage, Refusal> {
        let boards = self.store.boards().await?;
        Ok(ServerMessage::Boards(self.games.show_boards(boards)))
    }

    /// The store is read again, as a run may have been credited on another node or by an import.
    pub(super) async fn journals(&self, member: &Member) -> Result<ServerMessage, Refusal> {
        let counts = self.store.counts(&member.name).await?;
        let journals = self.games.journals(&counts);
        member.progress.replace(counts);
        Ok(ServerMessage::Journals(journals))
    }

    pub(super) async fn records(&self, player: &PlayerName) -> Result<ServerMessage, Refusal> {
        let records = self.store.records(player).await?;
        Ok(ServerMessage::Records(records))
    }
}

/// This says when one client should be sent the list of rooms again.
pub(super) struct RoomListWatch {
    changes: watch::Receiver<()>,
    not_before: Instant,
}

impl RoomListWatch {
    /// Waits until a list is due. It is safe to cancel.
    pub(super) async fn due(&mut self) {
        sleep_until(self.not_before).await;
        changed(Some(&mut self.changes)).await;
    }

    pub(super) fn mark_sent(&mut self) {
        self.not_before = Instant::now() + ROOM_LIST_INTERVAL;
    }

    pub(super) fn mark_changed(&mut self) {
        self.changes.mark_changed();
    }
}
