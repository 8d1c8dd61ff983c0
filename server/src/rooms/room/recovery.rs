//! A game that has come back from its autosave stays paused until a player resumes it. Nor does
//! anyone's clock run until they have had the time to come back.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Reason, Refusal};
use tokio::time::Instant;

use super::Room;
use crate::rooms::set_aside::SetAsideGame;

/// These players have not been back since the restart, and are waited for.
pub(super) struct Grace {
    players: Vec<PlayerName>,
    until: Instant,
}

impl Room {
    /// Lists a room that is back from its autosave, and has it wait for its players.
    pub(in crate::rooms) fn begin_recovery(&mut self, set_aside: Vec<SetAsideGame>) {
        self.set_aside = set_aside;
        self.open_until = Instant::now() + self.settings.recovered_timeout;
        if self.phase.is_running() {
            self.is_recovered = true;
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
}
