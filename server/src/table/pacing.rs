//! Time at a table: how long people get, how long bots take, and a clock that stops for a pause.

use std::time::Duration;

use hordehall_shared::protocol::{Choices, RoomOption};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::rooms::Moment;

/// A table looks at its clock this often, so a longer gap means that the host was suspended. Such
/// a gap must not use up anyone's time.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

/// A stored format.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pacing {
    timer_seconds: Option<u16>,
    /// False for programs, which need no time to follow.
    pauses: bool,
}

impl Pacing {
    /// A turn timer needs a bot that `may_stand_in` when it runs out.
    pub(super) fn options(may_stand_in: bool) -> Vec<RoomOption> {
        let timers = [
            ("off", "Off"),
            ("10", "10 seconds"),
            ("20", "20 seconds"),
            ("60", "1 minute"),
        ];
        let timer = may_stand_in.then(|| RoomOption::new(("timer", "Turn timer"), &timers));
        let pace = RoomOption::new(
            ("pace", "Bots"),
            &[("easy", "Take a moment"), ("instant", "Never pause")],
        );
        timer.into_iter().chain([pace]).collect()
    }

    pub(super) fn chosen(chosen: Choices<'_>) -> Self {
        Self {
            timer_seconds: chosen.get("timer").parse().ok(),
            pauses: chosen.get("pace") != "instant",
        }
    }

    pub(super) fn timer(self) -> Option<Duration> {
        self.timer_seconds
            .map(|seconds| Duration::from_secs(seconds.into()))
    }

    /// Never nothing, or a table of bots would fill its spectators' outboxes in one go.
    pub(super) fn thinking_time(self) -> Duration {
        Duration::from_millis(if self.pauses { 700 } else { 2 })
    }

    pub(super) fn showing_time(self, wanted: Duration) -> Duration {
        if self.pauses { wanted } else { Duration::ZERO }
    }
}

/// How long the table has been played. All its deadlines are readings of this.
pub(super) struct TableClock {
    played: Duration,
    /// When `played` was right; `None` during a pause.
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

    pub(super) fn is_running(&self) -> bool {
        self.read_at.is_some()
    }

    /// Returns how much time has passed at the table.
    pub(super) fn catch_up(&mut self, moment: Moment) -> Duration {
        let passed = self
            .read_at
            .map_or(Duration::ZERO, |then| {
                moment.now.saturating_duration_since(then)
            })
            .min(2 * LONGEST_SLEEP);
        self.played += passed;
        self.read_at = moment.playing.then_some(moment.now);
        passed
    }

    /// When to look again, if it runs and we are waiting for it to read `time`.
    pub(super) fn instant_of(&self, time: Duration) -> Option<Instant> {
        Some(self.read_at? + time.saturating_sub(self.played).min(LONGEST_SLEEP))
    }
}
