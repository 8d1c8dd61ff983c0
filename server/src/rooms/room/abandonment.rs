//! A ranked game that nobody is going to finish is ended by its room, so that it has a result.

use tokio::time::Instant;

use super::Room;
use crate::game::Seating;

/// Those who are left at a table may keep it standing still for this many times as long as a
/// player who was cut off is waited for.
const STANDSTILL_IN_WAITS: u32 = 5;

/// A ranked game that has lost a player has been at this move since then.
#[derive(Clone, Copy)]
pub(super) struct Standstill {
    move_number: u64,
    since: Instant,
}

impl Room {
    /// Ends the game if its time has come.
    pub(super) fn abandon_if_due(&mut self, now: Instant) {
        if self.abandoned_at().is_some_and(|at| at <= now) {
            self.abandon();
        }
    }

    pub(super) fn watch_for_standstill(&mut self, now: Instant) {
        let ranked = self
            .phase
            .running_game()
            .filter(|game| game.seating().is_ranked());
        let Some(game) = ranked.filter(|game| game.has_lost_a_player()) else {
            self.standstill = None;
            return;
        };
        let move_number = game.progress().tick;
        if self
            .standstill
            .is_none_or(|standstill| standstill.move_number != move_number)
        {
            self.standstill = Some(Standstill {
                move_number,
                since: now,
            });
        }
    }

    /// Returns when a ranked game ends because all its people have left, or because some have and
    /// the rest do not play on. Spectators make no difference to that.
    pub(super) fn abandoned_at(&self) -> Option<Instant> {
        if self.is_abandoned || !self.phase.seating().is_some_and(Seating::is_ranked) {
            return None;
        }
        if !self.roster.has_owner() && !self.is_recovered {
            return Some(self.open_until);
        }
        let allowed = self.settings.abandoned_timeout * STANDSTILL_IN_WAITS;
        Some(self.standstill?.since + allowed)
    }

    /// Gives the game its result. Its players keep it as it was, to go on with unranked.
    fn abandon(&mut self) {
        self.autosave_for_all();
        self.is_abandoned = true;
        if let Some(game) = self.phase.game_mut() {
            game.abandon();
        }
    }
}
