//! How a room outlives the server: it is saved as it goes, and comes back paused under its code.
//!
//! One save is under way at a time, off the room's thread, so they reach the store in order.

use std::time::Duration;

use futures_util::FutureExt;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Reason;
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::Instant;

use super::{Command, Recovery, Room, Stage};
use crate::metrics::METRICS;
use crate::store::{Capture, PackedSave, Progress, SavedRoom, StoreError};

/// Between saves of a match, and between tries after a failure.
const INTERVAL: Duration = Duration::from_secs(10);
/// Between saves for other changes, such as who is in the room.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
const COUNTDOWN: u8 = 3;

#[derive(Default)]
pub(super) struct Autosave {
    writing: Option<JoinHandle<Result<(), StoreError>>>,
    outcome: Option<Result<(), StoreError>>,
    /// When the latest was taken, and the game's revision in it.
    latest: Option<(Instant, Option<u64>)>,
    is_outdated: bool,
    pub has_failed: bool,
}

impl Autosave {
    pub(super) fn soon(&mut self) {
        self.is_outdated = true;
    }

    /// Waits for the save that is under way, or for ever if none is. Safe to cancel.
    pub(super) async fn written(&mut self) {
        let Some(writing) = &mut self.writing else {
            return std::future::pending().await;
        };
        self.outcome = Some(writing.await.unwrap_or_else(|error| Err(error.into())));
        self.writing = None;
    }

    async fn finish(&mut self) {
        if self.writing.is_some() {
            self.written().await;
        }
    }
}

impl Room {
    pub(in crate::rooms) fn recovered(mut self) -> Self {
        self.open_until = Instant::now() + self.hall.policy.limits.recovered_seconds.seconds();
        if self.stage.running().is_some() {
            self.recovery = Recovery::Waiting;
        }
        self.announce();
        self
    }

    pub(super) fn begin_countdown(&mut self) {
        if self.recovery == Recovery::Waiting {
            self.recovery = Recovery::CountingDown {
                left: COUNTDOWN,
                next: Instant::now() + Duration::from_secs(1),
            };
        }
    }

    /// Returns when to call again.
    pub(super) fn count_down(&mut self) -> Option<Instant> {
        let Recovery::CountingDown { left, next } = &mut self.recovery else {
            return None;
        };
        if *next > Instant::now() {
            return Some(*next);
        }
        *left -= 1;
        *next += Duration::from_secs(1);
        let again = (*left > 0).then_some(*next);
        if let (None, Stage::Running { paused, .. }) = (again, &mut self.stage) {
            // From here on it closes like any other room.
            *paused = false;
            self.open_until = Instant::now();
        }
        self.recovery = again.map_or(Recovery::None, |_| self.recovery);
        self.changed(true);
        again
    }

    /// In a hall a table stands still while its moves cannot be stored, as another node may go on from the store.
    pub(super) fn is_stalled(&self) -> bool {
        self.stage
            .running()
            .is_some_and(|game| game.revision().is_some())
            && self
                .hall
                .node
                .as_ref()
                .is_some_and(|node| self.autosave.has_failed || *node.is_away.borrow())
    }

    pub(super) fn database_came_or_went(&mut self) {
        if !self.status.is_empty() {
            self.autosave.soon();
            self.announce();
        }
    }

    /// Lets a table show the move that was being saved. A lone server does so even if that failed.
    pub(super) fn note_autosave(&mut self) {
        self.autosave.written().now_or_never();
        let Some(outcome) = self.autosave.outcome.take() else {
            return;
        };
        if matches!(outcome, Err(StoreError::Moved)) {
            return self.listing.stop.cancel();
        }
        if outcome.is_err() && self.hall.node.is_some() {
            self.autosave.soon();
        } else if let (Some(game), Some((_, Some(revision)))) =
            (self.stage.game(), self.autosave.latest)
        {
            game.stored(revision);
        }
        if std::mem::replace(&mut self.autosave.has_failed, outcome.is_err()) != outcome.is_err() {
            match outcome {
                Ok(()) => tracing::info!(room = %self.code(), "autosaves work again"),
                Err(error) => tracing::error!(room = %self.code(), %error, "autosaves are failing"),
            }
            self.announce();
        }
    }

    /// Returns when the next one is due.
    pub(super) fn autosave_if_due(&mut self, now: Instant) -> Option<Instant> {
        if self.status.is_empty() || self.autosave.writing.is_some() {
            return None;
        }
        let revision = self.stage.running().and_then(|game| game.revision());
        let is_under_way = revision.is_none() && self.stage.is_playing();
        let due = match self.autosave.latest {
            None => now,
            Some((_, saved)) if revision.is_some() && revision != saved => now,
            Some((at, _)) if self.autosave.is_outdated => at + SHORTEST_INTERVAL,
            Some((at, _)) if is_under_way || self.autosave.has_failed => at + INTERVAL,
            Some(_) => return None,
        };
        if due > now {
            return Some(due);
        }
        self.autosave.latest = Some((now, revision));
        self.autosave.is_outdated = false;
        self.begin_autosave();
        None
    }

    fn begin_autosave(&mut self) {
        let hall = self.hall.clone();
        let code = self.code();
        let capture = self.capture_room();
        let playing = self.stage.running().and_then(|game| game.secret_id());
        self.autosave.writing = Some(self.hall.runtime.spawn(async move {
            let outcome = async {
                hall.store
                    .save_room(
                        code,
                        spawn_blocking(|| PackedSave::new(capture)).await??,
                        playing,
                    )
                    .await
            }
            .await;
            METRICS.saved("autosave", outcome.is_ok());
            outcome
        }));
    }

    pub(super) fn capture_slot(&self) -> Capture {
        let mut capture = self.capture_room();
        capture.room.from_slot = true;
        capture.room.owner = None;
        capture.room.was_playing = false;
        capture
    }

    fn capture_room(&self) -> Capture {
        let game = match &self.stage {
            // On the next node a finished table finishes again, and so keeps its result. It is rated only once.
            Stage::Finished { game, .. }
                if self.hall.node.is_some() && game.revision().is_some() =>
            {
                Some(game.as_ref()).filter(|game| game.seats() == self.roster.occupants().count())
            }
            stage => stage.running(),
        };
        let mut capture = game.map_or_else(
            || Capture::new(self.plan.kind, Progress::default(), (), Vec::new()),
            |game| game.capture(),
        );
        capture.room = SavedRoom {
            seats: self.roster.saved(),
            choices: self.plan.choices(),
            round: self.plan.round,
            between_games: game.is_none(),
            from_slot: self.from_slot,
            owner: self.roster.owner_name().map(ToString::to_string),
            access: self.access,
            barred: self.barred.clone(),
            was_playing: self.stage.is_playing()
                || self.resumes_itself
                || matches!(self.recovery, Recovery::CountingDown { .. }),
        };
        capture.lease = self.listing.lease();
        capture
    }

    /// The server is stopping, or another node has the room now.
    pub(super) async fn stop(mut self, mut queue: mpsc::Receiver<Command>) {
        // Whoever has asked for a slot gets it.
        while let Ok(command) = queue.try_recv() {
            self.handle(command);
        }
        self.autosave.finish().await;
        self.begin_autosave();
        self.autosave.finish().await;
        let text = match self.autosave.outcome.take() {
            Some(Err(StoreError::Moved)) => {
                tracing::warn!(room = %self.code(), "another node has taken this room over");
                "The room has moved to another server."
            }
            Some(Ok(())) if self.hall.node.is_some() => {
                "The room is saved, and is moving to another server."
            }
            Some(Err(error)) => {
                tracing::error!(room = %self.code(), %error, "a room was not saved");
                "The server has stopped, and could not save this room. It goes back to its last autosave."
            }
            _ => "The server has stopped. This room is saved, and comes back with it.",
        };
        for member in self.roster.members() {
            member.outbox.close(Reason::SERVER_STOPPING.because(text));
        }
    }

    /// Nobody is left. If a game was going on, each of its players gets it as a slot.
    pub(super) async fn close(mut self, queue: mpsc::Receiver<Command>) {
        drop(queue);
        self.listing.hide();
        self.autosave.finish().await;
        let kicked = self.kicked_players();
        let heirs: Vec<PlayerName> = self
            .roster
            .holders()
            .filter(|name| !kicked.contains(name))
            .cloned()
            .collect();
        let hall = self.hall.clone();
        let code = self.code();
        let capture = self.stage.running().map(|_| self.capture_slot());
        let lease = self.listing.lease();
        let closing = self.hall.runtime.spawn(async move {
            let save = spawn_blocking(|| capture.map(PackedSave::new).transpose()).await??;
            let legacy = save.map(|save| (heirs, save));
            hall.insist(|| hall.store.close_room(code, lease, legacy.clone()))
                .await
        });
        if let Err(error) = closing.await.unwrap_or_else(|error| Err(error.into())) {
            tracing::error!(room = %code, %error, "a closed room's autosave stays, and comes back at the next start");
        }
    }
}
