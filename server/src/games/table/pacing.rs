//! A table's pacing says how long people get for a turn, and how long bots take over theirs.

use std::time::Duration;

use hordehall_shared::protocol::{Choices, RoomOption};
use serde::{Deserialize, Serialize};

const TIMER_OPTION: &str = "timer";
const BOT_SPEED_OPTION: &str = "pace";
const INSTANT: &str = "instant";

const BOT_DELAY: Duration = Duration::from_millis(700);
/// This is not zero, or a table of bots would fill its spectators' outboxes in one go.
const INSTANT_BOT_DELAY: Duration = Duration::from_millis(2);

/// This is a stored format, so its fields keep their names.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pacing {
    timer_seconds: Option<u16>,
    /// This is false for programs, which need no time to follow the game.
    pauses: bool,
}

impl Pacing {
    pub(super) fn timer_option() -> RoomOption {
        let choices = [
            ("off", "Off"),
            ("10", "10 seconds"),
            ("20", "20 seconds"),
            ("60", "1 minute"),
        ];
        RoomOption::new((TIMER_OPTION, "Turn timer"), &choices)
    }

    pub(super) fn bot_speed_option() -> RoomOption {
        let choices = [("easy", "Normal"), (INSTANT, "Instant")];
        RoomOption::new((BOT_SPEED_OPTION, "Bot speed"), &choices)
    }

    pub(super) fn from_choices(chosen: Choices<'_>) -> Self {
        Self {
            timer_seconds: chosen.number(TIMER_OPTION),
            pauses: chosen.get(BOT_SPEED_OPTION) != Some(INSTANT),
        }
    }

    pub(super) fn turn_timer(self) -> Option<Duration> {
        let seconds = self.timer_seconds?;
        Some(Duration::from_secs(seconds.into()))
    }

    /// Returns how long a bot waits before it moves.
    pub(super) fn bot_delay(self) -> Duration {
        if self.pauses {
            BOT_DELAY
        } else {
            INSTANT_BOT_DELAY
        }
    }

    /// Returns how long the table waits for events that people need the `wanted` time to see.
    pub(super) fn showing_time(self, wanted: Duration) -> Duration {
        if self.pauses { wanted } else { Duration::ZERO }
    }
}
