//! This module keeps a party together as its game changes. People for whom there is no seat wait for
//! one, and bots sit on the bench.

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Label, Reason, Refusal};

use super::Roster;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::seats::SeatState;
use crate::store::SavedSeat;

const MAX_WAITING: usize = 16;

impl Roster {
    pub(in crate::rooms) fn waiting(&self) -> impl Iterator<Item = &Member> {
        self.waiting.iter().filter_map(|id| self.members.get(id))
    }

    pub(in crate::rooms) fn is_waiting(&self, id: ConnectionId) -> bool {
        self.waiting.contains(&id)
    }

    pub(super) fn check_room_to_wait(&self) -> Result<(), Refusal> {
        if self.waiting.len() >= MAX_WAITING {
            let text = "Too many are waiting for a seat in this room already, but you can watch.";
            return Err(Reason::ROOM_FULL.because(text));
        }
        Ok(())
    }

    pub(in crate::rooms) fn wait_for_seat(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        if !self.is_seated(id) && !self.is_waiting(id) {
            self.check_room_to_wait()?;
            self.waiting.push(id);
        }
        Ok(())
    }

    pub(in crate::rooms) fn stop_waiting(&mut self, id: ConnectionId) {
        self.waiting.retain(|&waiting| waiting != id);
    }

    /// Gives those who wait whatever seats there are.
    pub(in crate::rooms) fn seat_waiting(&mut self, max_seats: usize) {
        let waiting: Vec<Member> = self.waiting().cloned().collect();
        for member in waiting {
            // Whoever finds no seat waits on.
            let _ = self.take_seat(member, max_seats);
        }
    }

    /// Benches bots until there is a seat for each who waits. Seats move, so no game may be on.
    pub(in crate::rooms) fn make_way_for_waiting(&mut self, max_seats: usize) {
        let is_bot = |seat: &SeatState| seat.bot_kind().is_some();
        while self.seats.len() + self.waiting.len() > max_seats
            && let Some(index) = self.seats.iter().rposition(is_bot)
        {
            let bot = self.seats.remove(index);
            self.benched_bots.extend(bot.name().map(String::from));
        }
    }

    pub(in crate::rooms) fn replace_bot(&mut self, seat: Seat, by: Member) {
        self.put_in_seat(by, seat);
        self.ensure_owner();
    }

    pub(in crate::rooms) fn benched_bots(&self) -> &[String] {
        &self.benched_bots
    }

    /// Returns each seated bot's kind, under its name.
    pub(in crate::rooms) fn bot_kinds(&self) -> BTreeMap<String, String> {
        let kind_of = |seat: &SeatState| Some((seat.name()?.into(), seat.bot_kind()?.id.clone()));
        self.seats.iter().filter_map(kind_of).collect()
    }

    /// Seats the party for a new game: people first, and bots in what is left. `kind_of` is given
    /// a bot's name, and how many have been seated before it.
    pub(in crate::rooms) fn line_up(
        &mut self,
        max_seats: usize,
        kind_of: impl Fn(&str, usize) -> Option<Label>,
    ) {
        self.stand_everyone_up();
        self.tenures.begin_game();
        // The owner never has to wait, and otherwise everyone keeps their order.
        if let Some(place) = self.waiting.iter().position(|&id| self.is_owner(id))
            && place >= max_seats
        {
            self.waiting.swap(place, max_seats - 1);
        }
        let owner = self.owner;
        self.seat_waiting(max_seats);
        self.restore_owner(owner);

        for (nth, name) in std::mem::take(&mut self.benched_bots)
            .into_iter()
            .enumerate()
        {
            match kind_of(&name, nth) {
                Some(kind) if self.seats.len() < max_seats => {
                    self.seats.push(SeatState::Bot { name, kind });
                }
                _ => self.benched_bots.push(name),
            }
        }
    }

    /// Seats the party as a saved game has it. Those who have no seat in that wait for one.
    pub(in crate::rooms) fn line_up_as_saved(
        &mut self,
        saved: Vec<Option<SavedSeat>>,
        bots: &[Label],
    ) {
        self.stand_everyone_up();
        let restored = Self::restored(saved, None, bots, Vec::new());
        self.seats = restored.seats;
        self.tenures = restored.tenures;
        let seats = &self.seats;
        self.benched_bots
            .retain(|bot| seats.iter().all(|seat| seat.name() != Some(bot)));

        let owner = self.owner;
        let waiting: Vec<Member> = self.waiting().cloned().collect();
        for member in waiting {
            if self.holds_a_seat(&member.name) {
                // A seat of their own is never refused.
                let _ = self.take_seat(member, 0);
            }
        }
        self.restore_owner(owner);
    }

    /// Empties the seats. Their people wait ahead of any others, and their bots go on the bench.
    fn stand_everyone_up(&mut self) {
        let people: Vec<ConnectionId> = self.seats.iter().filter_map(SeatState::occupant).collect();
        self.waiting.splice(..0, people);
        let bots = self.seats.iter().filter(|seat| seat.bot_kind().is_some());
        let bots: Vec<String> = bots.filter_map(SeatState::name).map(String::from).collect();
        self.benched_bots.splice(..0, bots);
        self.seats.clear();
        self.saved_order.clear();
    }

    /// The first to sit down would otherwise own the room.
    fn restore_owner(&mut self, owner: Option<ConnectionId>) {
        self.owner = owner;
        self.ensure_owner();
    }
}
