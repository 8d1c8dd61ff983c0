//! Someone who comes to a table's game takes over a bot's seat, or waits to be dealt in.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Reason, Refusal};

use super::phase::RoomPhase;
use super::{Room, Urgency};
use crate::game::Seating;
use crate::members::Member;

impl Room {
    /// Returns whether a table's game is on, which is not full of people. A newcomer waits there,
    /// rather than being turned away.
    pub(super) fn has_seat_to_wait_for(&self) -> bool {
        let most_seats = *self.setup.definition.seat_range().end();
        let is_table = self
            .phase
            .seating()
            .is_some_and(|seating| !seating.takes_latecomers());
        is_table && self.roster.holders().count() < most_seats
    }

    pub(super) fn take_seat(&mut self, member: &Member) -> Result<(), Refusal> {
        match self.roster.take_seat(member.clone(), self.max_seats()) {
            Err(_) if self.has_seat_to_wait_for() => self.roster.wait_for_seat(member.id),
            outcome => outcome,
        }
    }

    pub(super) fn seats_to_take_over(&self) -> Vec<Seat> {
        if !self
            .phase
            .seating()
            .is_some_and(Seating::lets_bots_be_replaced)
        {
            return Vec::new();
        }
        let bots = self
            .roster
            .seats()
            .iter()
            .filter(|(_, state)| state.bot_kind().is_some());
        bots.map(|(seat, _)| seat).collect()
    }

    pub(super) fn take_over(&mut self, member: &Member, seat: Seat) -> Result<(), Refusal> {
        if self.roster.holds_a_seat(&member.name) {
            return Err(
                Reason::NOT_NOW.because("You have a seat already, and may not see two hands.")
            );
        }
        if !self.seats_to_take_over().contains(&seat) {
            return Err(Reason::NOT_NOW.because("That seat cannot be taken over in this game."));
        }
        if let Some(game) = self.phase.game_mut()
            && let Some(bot) = self.roster.seats().bot_at(seat)
        {
            game.take_over(seat, bot);
        }
        self.roster.replace_bot(seat, member.clone());
        Ok(())
    }

    /// Adds seats for those who wait, as soon as the game has a moment for that.
    pub(super) fn deal_in_latecomers(&mut self) {
        while self.roster.waiting().next().is_some()
            && self.is_playing()
            && let RoomPhase::Running { game, .. } = &mut self.phase
            && game.add_seat()
        {
            self.publish_change(Urgency::Urgent);
        }
    }
}
