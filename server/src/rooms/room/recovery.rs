//! A game that has come back from its autosave stays paused until a player resumes it, and then
//! counts down, so that nobody is caught unready. Nor does anyone's clock run until they have had
//! the time to come back.

use std::time::Duration;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Reason, Refusal};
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

/// These players have not been back since the restart, and are waited for.
pub(super) struct Grace {
    players: Vec<PlayerName>,
    until: Instant,
}

impl Room {
    /// Lists a room that is back from its autosave, and has it wait for its players.
    pub(in crate::rooms) fn begin_recovery(&mut self) {
        self.open_until = Instant::now() + self.settings.recovered_timeout;
        if self.phase.is_running() {
            self.recovery = Some(Recovery::Waiting);
            self.grace = Some(Grace {
                players: self.roster.absent_holders(),
                until: Instant::now() + self.settings.abandoned_timeout,
            });
        }
        self.announce();
    }

    /// Stops waiting for those who are back, and returns when the wait for the rest is over.
    pub(super) fn advance_grace(&mut self, now: Instant) -> Option<Instant> {
        let grace = self.grace.as_mut()?;
        let absent = self.roster.absent_holders();
        grace.players.retain(|player| absent.contains(player));
        if grace.players.is_empty() || grace.until <= now {
            self.grace = None;
        }
        self.grace.as_ref().map(|grace| grace.until)
    }

    /// Returns the player for whom the game stands still, as it would use up their time.
    pub(super) fn held_for(&self) -> Option<&PlayerName> {
        let grace = self.grace.as_ref()?;
        let seat = self.phase.running_game()?.seat_on_the_clock()?;
        let player = self.roster.holder_of(seat)?;
        grace.players.contains(player).then_some(player)
    }

    pub(super) fn check_not_held(&self) -> Result<(), Refusal> {
        if self.phase.is_playing()
            && let Some(player) = self.held_for()
            && let Some(grace) = &self.grace
        {
            let seconds = grace.until.duration_since(Instant::now()).as_secs() + 1;
            return Err(Reason::NOT_NOW.because(format!(
                "The game goes on when {player} is back from the restart, or in {seconds} seconds."
            )));
        }
        Ok(())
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
        if let RoomPhase::Running { game, paused } = &mut self.phase {
            *paused = !game.can_go_on();
            // From here on the room closes like any other.
            self.open_until = Instant::now();
        }
    }
}
