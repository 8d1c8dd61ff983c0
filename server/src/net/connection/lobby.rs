//! The lobby answers what a member can ask about the server as a whole. It changes nothing.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{Refusal, RoomPages, ServerMessage};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::game::GameCatalog;
use crate::members::{Member, OnlineMembers};
use crate::net::vitals;
use crate::rooms::{Directory, RoomCard};
use crate::store::Store;
use crate::sync::changed;

/// However busy the lobby is, a client gets the list of rooms no more often than this.
const ROOM_LIST_INTERVAL: Duration = Duration::from_millis(200);
const ROOMS_PER_PAGE: usize = 100;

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
            from: RoomCode::FIRST,
            sent_cards: None,
            sent_pages: None,
        }
    }

    /// Sends a member what has changed of their page since they were last sent it.
    pub(super) fn send_rooms(&self, member: &Member, watch: &mut RoomListWatch) {
        let viewer = Some(&member.name);
        let page = self.directory.page(watch.from, ROOMS_PER_PAGE, viewer);
        if watch.sent_pages != page.others {
            watch.sent_pages.clone_from(&page.others);
            let others = page.others.clone();
            member.outbox.send(ServerMessage::RoomPages(others));
        }
        if watch.sent_cards.as_ref() != Some(&page.cards) {
            let rooms = page.summaries(viewer);
            member.outbox.send(ServerMessage::Rooms(rooms));
            watch.sent_cards = Some(page.cards);
        }
        watch.not_before = Instant::now() + ROOM_LIST_INTERVAL;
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

/// This says which page of rooms one client looks at, and when it should be sent again.
pub(super) struct RoomListWatch {
    changes: watch::Receiver<()>,
    not_before: Instant,
    from: RoomCode,
    sent_cards: Option<Vec<Arc<RoomCard>>>,
    sent_pages: Option<RoomPages>,
}

impl RoomListWatch {
    /// Waits until a list is due. It is safe to cancel.
    pub(super) async fn due(&mut self) {
        sleep_until(self.not_before).await;
        changed(Some(&mut self.changes)).await;
    }

    /// Has the whole page that begins at a code sent, as soon as it may be.
    pub(super) fn turn_to(&mut self, from: RoomCode) {
        self.from = from;
        self.sent_cards = None;
        self.changes.mark_changed();
    }
}
