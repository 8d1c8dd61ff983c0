//! A table's clock counts how long it has been played, and stops for a pause. All the table's
//! deadlines are readings of this clock.

use std::time::Duration;

use tokio::time::Instant;

use crate::game::GameTime;

/// A table looks at its clock at least this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);
/// A longer gap than this means that the host was suspended, which must not use up anyone's time.
const LONGEST_GAP: Duration = LONGEST_SLEEP.saturating_mul(2);

pub(super) struct TableClock {
    played: Duration,
    /// `played` was right at this instant. It is `None` during a pause.
    read_at: Option<Instant>,
}

impl TableClock {
    pub(super) fn stopped_at(played: Duration) -> Self {
        Self {
            played,
            read_at: None,
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.played
    }

    /// Returns `None` during a pause.
    pub(super) fn read_at(&self) -> Option<Instant> {
        self.read_at
    }

    pub(super) fn is_running(&self) -> bool {
        self.read_at.is_some()
    }

    /// Returns how much time has passed at the table.
    pub(super) fn catch_up(&mut self, game_time: GameTime) -> Duration {
        let passed = match self.read_at {
            Some(then) => game_time
                .now
                .saturating_duration_since(then)
                .min(LONGEST_GAP),
            None => Duration::ZERO,
        };
        self.played += passed;
        self.read_at = game_time.playing.then_some(game_time.now);
        passed
    }

    /// Returns when to look at the clock again, so as not to miss `deadline`. A stopped clock needs
    /// no looking at.
    pub(super) fn wake_at(&self, deadline: Option<Duration>) -> Option<Instant> {
        let sleep = match deadline {
            Some(deadline) => deadline.saturating_sub(self.played).min(LONGEST_SLEEP),
            None => LONGEST_SLEEP,
        };
        Some(self.read_at? + sleep)
    }
}
