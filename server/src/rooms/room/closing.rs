//! A room ends in one of two ways: it is stopped and will come back, or it closes for good.

use hordehall_shared::protocol::Reason;

use super::Room;
use crate::rooms::handle::CommandQueue;
use crate::rooms::storage::UnfinishedGame;
use crate::store::StoreError;

impl Room {
    /// Saves the room and sees its members off, as the server is stopping or another node has the
    /// room now.
    pub(super) async fn stop(mut self, mut queue: CommandQueue) {
        // Whoever has asked for a slot gets it.
        while let Ok(command) = queue.try_recv() {
            self.handle(command);
        }

        self.autosave.finish().await;
        self.begin_autosave();
        let farewell = match self.autosave.finish().await {
            Some(Err(StoreError::Moved)) => {
                tracing::warn!(room = %self.code(), "another node has taken this room over");
                "The room has moved to another server."
            }
            Some(Err(error)) => {
                tracing::error!(room = %self.code(), %error, "a room was not saved");
                "The server has stopped, and could not save this room. It goes back to its last autosave."
            }
            Some(Ok(())) if self.storage.is_in_hall() => {
                "The room is saved, and is moving to another server."
            }
            _ => "The server has stopped. This room is saved, and comes back with it.",
        };

        for member in self.roster.members() {
            member
                .outbox
                .close(Reason::SERVER_STOPPING.because(farewell));
        }
    }

    /// Closes a room that nobody is left in. If a game was going on, each of its players gets that
    /// as a slot, and this returns how many they are.
    pub(super) async fn close(mut self, queue: CommandQueue) -> Result<usize, StoreError> {
        drop(queue);
        self.listing.hide();
        self.autosave.finish().await;

        let code = self.code();
        let lease = self.listing.lease();
        let unfinished = self.unfinished_game();
        let players = unfinished.as_ref().map_or(0, |game| game.players.len());
        if let Err(error) = self.storage.close_room(code, lease, unfinished).await {
            tracing::error!(
                room = %code,
                %error,
                "a closed room's autosave stays, and comes back at the next start"
            );
            return Err(error);
        }
        Ok(players)
    }

    fn unfinished_game(&self) -> Option<UnfinishedGame> {
        if !self.phase.is_running() {
            return None;
        }
        let players = self.roster.holders().filter(|name| !self.was_kicked(name));
        Some(UnfinishedGame {
            players: players.cloned().collect(),
            capture: self.capture_slot(),
        })
    }
}
