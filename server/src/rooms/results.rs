//! This module puts finished games on the leaderboards, and into the ratings and the journals. The
//! room that played them does not wait for that.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::ServerMessage;
use tokio::runtime::Handle;
use tokio::sync::{Mutex, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::game::{GameCatalog, GameResult};
use crate::ids::GameId;
use crate::members::OnlineMembers;
use crate::ratings::{Participant, RatedGame};
use crate::store::{Store, StoreError};

/// At most this many results wait for a store that cannot be written.
const MAX_WAITING: usize = 10_000;
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Results wait here while the disk is full or the database is away.
pub(crate) struct ResultBacklog {
    places: Semaphore,
    /// The results take turns, so that however many wait, the store is tried once a second.
    turn: Mutex<()>,
}

impl Default for ResultBacklog {
    fn default() -> Self {
        Self {
            places: Semaphore::new(MAX_WAITING),
            turn: Mutex::default(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct ResultRecorder {
    pub store: Arc<Store>,
    pub games: Arc<GameCatalog>,
    pub online: Arc<OnlineMembers>,
    pub backlog: Arc<ResultBacklog>,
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
            GameResult::Score { score, feats } => {
                let record = || self.store.record(game, score.clone());
                if let Err(error) = self.keep_trying(record).await {
                    tracing::error!(%error, "a result is not on the leaderboard");
                }
                for (name, feats) in feats {
                    if let Err(error) = self.credit(&name, game, score.run, feats).await {
                        tracing::error!(name = name.as_str(), %error, "a run is not credited");
                    }
                }
            }
            GameResult::Rated(rated) => {
                if let Err(error) = self.rate(rated).await {
                    tracing::error!(%error, "a game is not rated");
                }
            }
        }
    }

    /// Tries until the store takes the write, with one last try as the server stops.
    async fn keep_trying<F>(&self, write: impl Fn() -> F) -> Result<(), StoreError>
    where
        F: Future<Output = Result<(), StoreError>>,
    {
        let error = match write().await {
            Err(error @ StoreError::Failed(_)) => error,
            outcome => return outcome,
        };
        let Ok(_place) = self.backlog.places.try_acquire() else {
            return Err(error);
        };
        tracing::warn!(%error, "a result waits to be written");

        loop {
            let _turn = self.backlog.turn.lock().await;
            let is_last_try = self.stopping.is_cancelled();
            let outcome = write().await;
            if is_last_try || !matches!(outcome, Err(StoreError::Failed(_))) {
                return outcome;
            }
            // The time-out is the pause, which stopping cuts short.
            let _ = timeout(RETRY_INTERVAL, self.stopping.cancelled()).await;
        }
    }

    /// Adds to a player's progress, and tells them what they have gained if they are online.
    async fn credit(
        &self,
        name: &PlayerName,
        game: GameKind,
        run: GameId,
        feats: BTreeMap<String, u64>,
    ) -> Result<(), StoreError> {
        let credit = || self.store.credit(name.clone(), game, run, feats.clone());
        self.keep_trying(credit).await?;

        let Some(member) = self.online.find(name) else {
            return Ok(());
        };
        let counts = self.store.counts(name).await?;
        let journal = || {
            self.games
                .find(game.id())?
                .journal(&member.progress.in_game(game))
        };
        let before = journal();
        let journals = self.games.journals(&counts);
        member.progress.replace(counts);

        member.outbox.send(ServerMessage::Journals(journals));
        if let Some((after, before)) = journal().zip(before) {
            member
                .outbox
                .send(ServerMessage::Gains(after.gains_since(&before)));
        }
        Ok(())
    }

    /// Moves the players' ratings, and tells those of them who are online.
    async fn rate(&self, game: RatedGame) -> Result<(), StoreError> {
        let rate = || self.store.rate(game.clone());
        self.keep_trying(rate).await?;

        for entrant in &game.entrants {
            if let Participant::Person(name) = &entrant.who {
                let records = self.store.records(name).await?;
                self.online.send_to(name, ServerMessage::Records(records));
            }
        }
        Ok(())
    }
}
