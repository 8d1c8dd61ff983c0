//! A player keeps a state as it was at some moment of a reel, and moves that moment.
//!
//! It has a clock of its own. A screen that is given the state and [`Player::now`] animates, blends
//! and stands still with the replay, and needs no other way to play one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::chunk::ChunkReader;
use super::error::ReplayError;
use super::reel::Reel;
use super::sight::Sight;
use crate::match_feed::MatchFeed;
use crate::state::{State, Status};

/// A seek reads this many of a table's updates, which fills its log. One snapshot is enough.
const TABLE_RUN_UP: usize = 128;
/// No two snapshots or updates are closer together than this.
pub(super) const LEAST_GAP: Duration = Duration::from_millis(1);

pub struct Player {
    reel: Arc<Reel>,
    state: State,
    /// The replay's clock shows this at its start.
    origin: Instant,
    position: Duration,
    /// This is the time of the latest snapshot or update that has been shown.
    last_change: Duration,
    chunk: ChunkReader,
    next_chunk: usize,
    /// This has been read, but its time has not come.
    upcoming: Option<(Duration, Sight)>,
}

impl Player {
    pub fn new(reel: Arc<Reel>, position: Duration) -> Result<Self, ReplayError> {
        let mut state = State::new(reel.opening().recorder.clone(), Vec::new());
        state.status = Status::Replaying;
        state.survivor = reel.setup().cloned().map(MatchFeed::new);
        let run_up = if state.has_match() { 1 } else { TABLE_RUN_UP };

        let mut player = Self {
            state,
            origin: Instant::now(),
            position: Duration::ZERO,
            last_change: Duration::ZERO,
            chunk: ChunkReader::default(),
            next_chunk: reel.chunk_before(position, run_up),
            upcoming: None,
            reel,
        };
        player.play_to(position)?;
        Ok(player)
    }

    pub fn seek(&mut self, position: Duration) -> Result<(), ReplayError> {
        *self = Self::new(Arc::clone(&self.reel), position)?;
        Ok(())
    }

    /// Shows every sight up to `position`, or to the end. It never goes back.
    pub fn play_to(&mut self, position: Duration) -> Result<(), ReplayError> {
        self.position = position.min(self.reel.length()).max(self.position);
        while self.next_change()?.is_some_and(|at| at <= self.position)
            && let Some((at, sight)) = self.upcoming.take()
        {
            if !matches!(sight, Sight::Room(_)) {
                self.last_change = at;
            }
            sight.show_in(&mut self.state, self.origin + at);
        }
        Ok(())
    }

    /// Returns the time of the next sight, or `None` if there is none yet.
    pub fn next_change(&mut self) -> Result<Option<Duration>, ReplayError> {
        while self.upcoming.is_none() {
            self.upcoming = self.chunk.next_sight()?;
            if self.upcoming.is_none() {
                let Some(chunk) = self.reel.chunk(self.next_chunk)? else {
                    break;
                };
                self.chunk = chunk;
                self.next_chunk += 1;
            }
        }
        Ok(self.upcoming.as_ref().map(|&(at, _)| at))
    }

    /// Seeks to the snapshot or update before the one that is showing.
    pub fn step_back(&mut self) -> Result<(), ReplayError> {
        self.seek(self.last_change.saturating_sub(LEAST_GAP))?;
        self.seek(self.last_change)
    }

    pub fn reel(&self) -> &Arc<Reel> {
        &self.reel
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn position(&self) -> Duration {
        self.position
    }

    pub fn now(&self) -> Instant {
        self.origin + self.position
    }

    pub fn is_at_end(&self) -> bool {
        self.position >= self.reel.length()
    }
}
