//! A game that has come back from its autosave stays paused until a player resumes it, and then
//! counts down, so that nobody is caught unready.

use std::time::Duration;

use tokio::time::Instant;

use super::phase::RoomPhase;
use super::{Room, Urgency};

const COUNTDOWN_SECONDS: u8 = 3;
const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recovery {
    Waiting,
    CountingDown { seconds_left: u8, next_at: Instant },
}

impl Recovery {
    pub(super) fn seconds_left(self) -> Option<u8> {
        match self {
            Self::Waiting => None,
            Self::CountingDown { seconds_left, .. } => Some(seconds_left),
        }
    }
}

impl Room {
    /// Lists a room that is back from its autosave, and has it wait for its players.
    pub(in crate::rooms) fn begin_recovery(&mut self) {
        self.open_until = Instant::now() + self.settings.recovered_timeout;
        if self.phase.is_running() {
            self.recovery = Some(Recovery::Waiting);
        }
        self.announce();
    }

    pub(super) fn begin_countdown(&mut self) {
        if self.recovery == Some(Recovery::Waiting) {
            self.recovery = Some(Recovery::CountingDown {
                seconds_left: COUNTDOWN_SECONDS,
                next_at: Instant::now() + SECOND,
            });
        }
    }

    pub(super) fn is_counting_down(&self) -> bool {
        matches!(self.recovery, Some(Recovery::CountingDown { .. }))
    }

    /// Returns when to call again.
    pub(super) fn advance_countdown(&mut self) -> Option<Instant> {
        let Some(Recovery::CountingDown {
            seconds_left,
            next_at,
        }) = &mut self.recovery
        else {
            return None;
        };
        if *next_at > Instant::now() {
            return Some(*next_at);
        }

        *seconds_left -= 1;
        *next_at += SECOND;
        let due = if *seconds_left > 0 {
            Some(*next_at)
        } else {
            self.end_recovery();
            None
        };
        self.publish_change(Urgency::Urgent);
        due
    }

    fn end_recovery(&mut self) {
        self.recovery = None;
        if let RoomPhase::Running { paused, .. } = &mut self.phase {
            *paused = false;
            // From here on the room closes like any other.
            self.open_until = Instant::now();
        }
    }
}
