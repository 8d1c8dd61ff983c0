//! A room ends in one of two ways: it is stopped and will come back, or it closes for good.

use hordehall_shared::protocol::Reason;

use super::Room;
use crate::rooms::handle::CommandQueue;
use crate::store::StoreError;

impl Room {
    /// Saves the room and sees its members off, as the server is stopping or another node has the
    /// room now.
    pub(super) async fn stop(mut self, mut queue: CommandQueue) {
        // Whoever has asked for a slot gets it.
        while let Ok(command) = queue.try_recv() {
            self.handle(command);
        }
        if self.close_order.is_some() {
            self.eject_everyone();
            return self.close(queue).await;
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

    /// Closes a room that nobody is left in. If a game was going on, each who has played it gets that
    /// as a slot.
    pub(super) async fn close(mut self, queue: CommandQueue) {
        drop(queue);
        let closed = self.store_closing().await;
        if let Some(reply) = self.close_order.take() {
            // The host may have stopped waiting.
            let _ = reply.send(closed);
        }
    }

    /// Returns how many players have been given the game.
    async fn store_closing(&mut self) -> Result<usize, StoreError> {
        self.listing.hide();
        self.settle_set_aside(|_| true);
        self.autosave.finish().await;
        self.partings.finish().await;

        let code = self.code();
        let lease = self.listing.lease();
        let unfinished = self.unfinished_game(self.roster.holders().cloned().collect());
        let packer = self.share.saves.clone();
        let players = unfinished.as_ref().map_or(0, |game| game.players.len());
        if let Err(error) = self
            .storage
            .close_room(code, lease, unfinished, packer)
            .await
        {
            tracing::error!(
                room = %code,
                %error,
                "a closed room's autosave stays, and comes back at the next start"
            );
            return Err(error);
        }
        Ok(players)
    }
}
