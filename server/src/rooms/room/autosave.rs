//! A room outlives the server by being saved as it goes.
//!
//! One save is under way at a time, off the room's thread, so they reach the store in order.

use std::time::Duration;

use futures_util::FutureExt;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::Room;
use super::phase::RoomPhase;
use crate::game::{Game, SaveSchedule};
use crate::store::{Capture, Progress, SavedParty, SavedRoom, StoreError};

/// A game that is saved by the clock is saved this often. A failed save is retried as often.
const INTERVAL: Duration = Duration::from_secs(10);
/// Other changes, such as who is in the room, are saved no more often than this.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

type SaveOutcome = Result<(), StoreError>;

#[derive(Default)]
pub(super) struct Autosave {
    writing: Option<JoinHandle<SaveOutcome>>,
    /// A save's outcome waits here until the room handles it.
    outcome: Option<SaveOutcome>,
    latest: Option<LatestSave>,
    is_outdated: bool,
    is_failing: bool,
    /// The games that are set aside are written only when they have changed.
    has_set_aside_changed: bool,
}

#[derive(Clone, Copy)]
struct LatestSave {
    taken_at: Instant,
    /// Only a game that is saved after every move has a revision.
    revision: Option<u64>,
}

impl Autosave {
    pub(super) fn mark_outdated(&mut self) {
        self.is_outdated = true;
    }

    pub(super) fn mark_set_aside_changed(&mut self) {
        self.has_set_aside_changed = true;
    }

    pub(super) fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Returns whether a running game has a move that it is still to be told is stored.
    pub(super) fn is_behind(&self, phase: &RoomPhase) -> bool {
        let revision = phase.revision();
        let is_begun = self
            .latest
            .is_some_and(|latest| latest.revision == revision);
        revision.is_some() && (!is_begun || self.writing.is_some() || self.is_outdated)
    }

    /// Waits for the save that is under way, or for ever if none is. It is safe to cancel.
    pub(super) async fn written(&mut self) {
        let Some(writing) = &mut self.writing else {
            return std::future::pending().await;
        };
        let outcome = writing.await.unwrap_or_else(|error| Err(error.into()));
        self.has_set_aside_changed |= outcome.is_err();
        self.outcome = Some(outcome);
        self.writing = None;
    }

    /// Waits for any save that is under way, and returns the outcome that is not yet handled.
    pub(super) async fn finish(&mut self) -> Option<SaveOutcome> {
        if self.writing.is_some() {
            self.written().await;
        }
        self.outcome.take()
    }

    /// Does as [`Self::finish`] does, without waiting.
    fn try_finish(&mut self) -> Option<SaveOutcome> {
        self.written().now_or_never();
        self.outcome.take()
    }

    fn due_at(&self, phase: &RoomPhase, now: Instant) -> Option<Instant> {
        let Some(latest) = self.latest else {
            return Some(now);
        };
        let revision = phase.revision();
        let has_unsaved_move = revision.is_some() && revision != latest.revision;
        let is_saved_by_clock = revision.is_none() && phase.is_playing();

        if has_unsaved_move {
            Some(now)
        } else if self.is_outdated {
            Some(latest.taken_at + SHORTEST_INTERVAL)
        } else if is_saved_by_clock || self.is_failing {
            Some(latest.taken_at + INTERVAL)
        } else {
            None
        }
    }
}

impl Room {
    /// In a hall, a game that is saved after every move stands still while its moves cannot be
    /// stored, as another node may go on from the store.
    pub(super) fn is_stalled(&self) -> bool {
        let Some(node) = &self.storage.node else {
            return false;
        };
        self.phase.revision().is_some() && (self.autosave.is_failing || node.is_database_away())
    }

    pub(super) fn database_came_or_went(&mut self) {
        if self.is_announced() {
            self.autosave.mark_outdated();
            self.announce();
        }
    }

    /// Lets the game show the move that was being saved. A lone server does so even if the save
    /// failed, but a node tries again.
    pub(super) fn handle_finished_autosave(&mut self) {
        let Some(outcome) = self.autosave.try_finish() else {
            return;
        };
        if matches!(outcome, Err(StoreError::Moved)) {
            self.listing.stop.cancel();
            return;
        }

        let has_failed = outcome.is_err();
        if has_failed && self.storage.is_in_hall() {
            self.autosave.mark_outdated();
        } else if let Some(game) = self.phase.game_mut()
            && let Some(latest) = self.autosave.latest
            && let Some(revision) = latest.revision
        {
            game.revision_stored(revision);
        }

        if self.autosave.is_failing != has_failed {
            self.autosave.is_failing = has_failed;
            match outcome {
                Ok(()) => tracing::info!(room = %self.code(), "autosaves work again"),
                Err(error) => tracing::error!(room = %self.code(), %error, "autosaves are failing"),
            }
            self.announce();
        }
    }

    /// Returns when the next autosave is due, unless one is under way.
    pub(super) fn autosave_if_due(&mut self, now: Instant) -> Option<Instant> {
        if !self.is_announced() || self.autosave.writing.is_some() {
            return None;
        }
        let due = self.autosave.due_at(&self.phase, now)?;
        if due > now {
            return Some(due);
        }

        self.autosave.latest = Some(LatestSave {
            taken_at: now,
            revision: self.phase.revision(),
        });
        self.autosave.is_outdated = false;
        self.begin_autosave();
        None
    }

    pub(super) fn begin_autosave(&mut self) {
        let capture = self.capture_room();
        let packer = self.share.saves.clone();
        let has_changed = std::mem::take(&mut self.autosave.has_set_aside_changed);
        let set_aside = self.set_aside.iter().map(|game| game.save.clone());
        let set_aside = has_changed.then(|| set_aside.collect());
        let writing = self
            .storage
            .spawn_autosave(self.code(), capture, set_aside, packer);
        self.autosave.writing = Some(writing);
    }

    /// Whoever loads a slot owns its room, and finds it paused.
    pub(super) fn capture_slot(&self) -> Capture {
        let mut capture = self.capture_room();
        capture.room.from_slot = true;
        capture.room.owner = None;
        capture.room.opener = None;
        capture.room.was_playing = false;
        capture.room.party = SavedParty::default();
        capture
    }

    fn capture_room(&self) -> Capture {
        let game = self.game_to_save();
        let mut capture = match game {
            Some(game) => game.capture(),
            None => {
                let kind = self.setup.definition.kind();
                Capture::new(kind, Progress::default(), (), Vec::new())
            }
        };
        capture.room = SavedRoom {
            seats: self.roster.saved_seats(),
            choices: self.setup.choices(),
            round: self.setup.round,
            between_games: game.is_none(),
            from_slot: self.from_slot,
            owner: self.roster.owner_name().map(ToString::to_string),
            access: self.access,
            barred: self.barred.clone(),
            was_playing: self.phase.is_playing() || self.resumes_itself || self.countdown.is_some(),
            opener: Some(self.listing.opened_by),
            party: SavedParty {
                tally: self.party.tally.clone(),
                setups: self.party.setups.clone(),
                benched_bots: self.roster.benched_bots().into(),
            },
        };
        capture.lease = self.listing.lease();
        capture
    }

    /// In a hall, a game that is saved after every move is saved when it is over too. It finishes
    /// again on the next node, and so keeps its result, but is rated only once.
    fn game_to_save(&self) -> Option<&dyn Game> {
        match &self.phase {
            RoomPhase::Finished { game, .. }
                if self.storage.is_in_hall()
                    && game.save_schedule() != SaveSchedule::Periodic
                    && game.seat_count() == self.roster.seats().count() =>
            {
                Some(game.as_ref())
            }
            phase => phase.running_game(),
        }
    }
}
