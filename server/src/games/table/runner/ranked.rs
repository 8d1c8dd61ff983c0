//! This module sees that a ranked game has a result, whoever walks away from it.

use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use super::TableRunner;
use crate::games::table::controllers::Autoplay;

/// A game that stand-ins have not ended in this many moves stays unfinished. A match to 500 among
/// ten takes a few thousand.
const MAX_MOVES_PLAYED_OUT: usize = 100_000;

impl<T: Table> TableRunner<T> {
    /// Ends at once a game that nobody is going to finish. Stand-ins play it out or, where there are
    /// none, whoever walked away first resigns.
    pub(super) fn play_out(&mut self) {
        if let Some(resignation) = T::RESIGNATION {
            if let Some(seat) = self.first_to_walk_away() {
                // This fails only if the game is over already.
                let _ = self.act(seat, resignation);
            }
        } else {
            for seat in Seat::all().take(self.game.seats()) {
                self.controllers
                    .set_autoplay(seat, Autoplay::UntilTakenBack);
            }
            for _ in 0..MAX_MOVES_PLAYED_OUT {
                if self.game.finish().is_some() {
                    break;
                }
                self.move_a_bot(None);
                self.skip_to_deadline();
            }
        }
        self.audience.keep_only_latest_events();
        self.events_seen_at = self.clock.now();
    }

    fn skip_to_deadline(&mut self) {
        if let Some(time) = self.game.deadline() {
            self.elapse(time);
        }
    }

    /// Someone who has kept the table waiting for too long has walked away as much as one who has
    /// left.
    fn first_to_walk_away(&self) -> Option<Seat> {
        let (first_to_leave, left_at) = self.records.departed().next()?;
        let was_kept_waiting = self
            .claim_deadline()
            .is_some_and(|deadline| deadline <= left_at);
        match self.game.waiting_for() {
            Some(in_turn) if was_kept_waiting => Some(in_turn),
            _ => Some(first_to_leave),
        }
    }
}
