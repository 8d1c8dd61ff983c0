//! This module sees that nobody stalls a table. A bot stands in when a turn timer runs out or, with
//! no timer, when another player asks for that. Where no bot stands in and no clock runs, the
//! opponent in a ranked game can claim the win instead.

use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::table::messages::{IDLE_AFTER, SeatEvent, Timer};
use hordehall_shared::table::{Bot, Illegal, Table};

use super::TableRunner;
use crate::games::table::controllers::Autoplay;
use crate::games::table::result::Ranking;

/// A win can be claimed after this long without a move, or sooner from someone who has left.
pub(in crate::games::table) const CLAIM_AFTER: Duration = Duration::from_secs(10 * 60);
pub(in crate::games::table) const CLAIM_AFTER_LEAVING: Duration = Duration::from_secs(2 * 60);

impl<T: Table> TableRunner<T> {
    /// Returns the seat of the person whom play is waiting for.
    pub(super) fn awaited_person(&self) -> Option<Seat> {
        let seat = self.game.waiting_for()?;
        self.controllers.bot(seat).is_none().then_some(seat)
    }

    /// Returns when the awaited person's time runs out or, with no timer, when they count as idle.
    pub(super) fn turn_deadline(&self) -> Option<Duration> {
        let seat = self.awaited_person()?;
        if T::Bot::STAND_IN.is_some() {
            let allowed = self.pacing.turn_timer().unwrap_or(IDLE_AFTER);
            return Some(self.turn_began_at + allowed);
        }

        let deadline = self.claim_deadline()?;
        match self.records.left_at(seat) {
            Some(left_at) => Some(deadline.min(left_at + CLAIM_AFTER_LEAVING)),
            None => Some(deadline),
        }
    }

    /// Returns when the person in turn has kept another waiting for too long, in a ranked game that
    /// has no clock to see to that.
    pub(super) fn claim_deadline(&self) -> Option<Duration> {
        let mut seats = Seat::all().take(self.game.seats());
        let has_bot = seats.any(|seat| self.controllers.has_bot_of_its_own(seat));
        let can_be_claimed = self.ranking == Ranking::Ranked
            && T::RESIGNATION.is_some()
            && self.game.deadline().is_none()
            && !has_bot;
        can_be_claimed.then_some(self.turn_began_at + CLAIM_AFTER)
    }

    fn is_turn_overdue(&self) -> bool {
        self.turn_deadline()
            .is_some_and(|deadline| deadline <= self.clock.now())
    }

    /// Has a bot finish the turn of a person whose time has run out.
    pub(super) fn enforce_turn_timer(&mut self) {
        if self.pacing.turn_timer().is_some()
            && self.is_turn_overdue()
            && let Some(seat) = self.awaited_person()
        {
            self.controllers.set_autoplay(seat, Autoplay::ThisTurn);
            self.audience.push_event(&SeatEvent::RanOutOfTime(seat));
            self.bots_due_at = Some(self.clock.now());
        }
    }

    pub(super) fn update_idleness(&mut self) {
        let is_turn_idle = self.pacing.turn_timer().is_none() && self.is_turn_overdue();
        if self.is_turn_idle != is_turn_idle {
            self.is_turn_idle = is_turn_idle;
            self.audience.mark_stale();
        }
    }

    /// Has a bot stand in at a seat. That is the asker's own, or that of a player who is idle.
    pub(super) fn hand_over(&mut self, by: Seat, seat: Seat) -> Result<(), Refusal> {
        if T::Bot::STAND_IN.is_none() {
            return self.claim_win(by, seat);
        }
        if by == seat {
            // Whoever has a bot play for them takes its result.
            self.records.mark_played(seat);
            self.controllers
                .set_autoplay(seat, Autoplay::UntilTakenBack);
            return Ok(());
        }

        if !self.is_turn_idle || self.game.waiting_for() != Some(seat) {
            return Err(Reason::NOT_NOW.because("That player has not kept the table waiting."));
        }
        if !self.controllers.may_hand_over(by, seat) {
            return Err(Reason::NOT_OWNER.because("Only the table's owner can do that."));
        }
        self.controllers
            .set_autoplay(seat, Autoplay::UntilTakenBack);
        // The bot moves at once, so that taking the seat back is no way to go on stalling.
        self.publish();
        self.move_a_bot(None);
        Ok(())
    }

    fn claim_win(&mut self, by: Seat, idle: Seat) -> Result<(), Refusal> {
        let is_due = by != idle && self.is_turn_idle && self.game.waiting_for() == Some(idle);
        match T::RESIGNATION {
            Some(resignation) if is_due => self
                .act(idle, resignation)
                .map_err(|Illegal(why)| Reason::ILLEGAL_ACTION.because(why)),
            _ => {
                let text = format!("In {} no bot plays for anyone.", T::GAME.title());
                Err(Reason::NOT_NOW.because(text))
            }
        }
    }

    /// Changes that come too fast are gathered, so that nobody can flood the table with them.
    pub(super) fn announce_stand_ins(&mut self) {
        let Some(now) = self.clock.read_at() else {
            return;
        };
        if !self.controllers.has_changes() || !self.notices.try_spend(1, now) {
            return;
        }
        for change in self.controllers.take_changes() {
            self.audience.push_event(&change);
            if self.bots_due_at.is_none() {
                let seen_at = self.events_seen_at.max(self.clock.now());
                self.bots_due_at = Some(seen_at + self.pacing.bot_delay());
            }
        }
    }

    pub(super) fn timer(&self) -> Option<Timer> {
        let allowed = self.pacing.turn_timer()?;
        let left = self.turn_deadline()?.saturating_sub(self.clock.now());
        Some(Timer {
            left: left.as_millis() as u32,
            allowed: allowed.as_millis() as u32,
        })
    }
}
