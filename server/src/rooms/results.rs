//! This module puts finished games on the leaderboards and into the ratings. The room that played
//! them does not wait for that.

use std::sync::Arc;

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{BoardRow, Label, ServerMessage};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::storage::retry_in_hall;
use crate::game::GameResult;
use crate::members::OnlineMembers;
use crate::ratings::{Participant, RatedGame};
use crate::store::{Store, StoreError, new_id};

#[derive(Clone)]
pub(crate) struct ResultRecorder {
    pub store: Arc<Store>,
    pub online: Arc<OnlineMembers>,
    pub stopping: CancellationToken,
    /// The server waits for these before it stops.
    pub tasks: TaskTracker,
    /// Writes run here, as they must outlast the room that began them.
    pub runtime: Handle,
}

impl ResultRecorder {
    pub(super) fn record(&self, game: GameKind, result: GameResult) {
        let recording = self.clone().write(game, result);
        self.tasks.spawn_on(recording, &self.runtime);
    }

    async fn write(self, game: GameKind, result: GameResult) {
        match result {
            GameResult::Score { mode, row } => {
                if let Err(error) = self.add_to_board(game, mode, row).await {
                    tracing::error!(%error, "a result is not on the leaderboard");
                }
            }
            GameResult::Rated(rated) => {
                if let Err(error) = self.rate(rated).await {
                    tracing::error!(%error, "a game is not rated");
                }
            }
        }
    }

    async fn add_to_board(
        &self,
        game: GameKind,
        mode: Label,
        row: BoardRow,
    ) -> Result<(), StoreError> {
        // Every try has the same id, so that the row is added only once.
        let id = new_id();
        let record = || {
            self.store
                .record(id.clone(), game, mode.clone(), row.clone())
        };
        retry_in_hall(&self.store, &self.stopping, record).await
    }

    /// Moves the players' ratings, and tells those of them who are online.
    async fn rate(&self, game: RatedGame) -> Result<(), StoreError> {
        let rate = || self.store.rate(game.clone());
        retry_in_hall(&self.store, &self.stopping, rate).await?;

        for entrant in &game.entrants {
            if let Participant::Person(name) = &entrant.who {
                let records = self.store.records(name).await?;
                self.online.send_to(name, ServerMessage::Records(records));
            }
        }
        Ok(())
    }
}
