//! These are the questions that a room asks of its roster. None changes anything.

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::SeatView;

use super::Roster;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::seats::{SeatState, Seats};

impl Roster {
    pub(in crate::rooms) fn holder_of(&self, seat: Seat) -> Option<&PlayerName> {
        self.seats.get(seat.index())?.holder()
    }

    /// Returns the read-only view that games are given.
    pub(crate) fn seats(&self) -> Seats<'_> {
        Seats::new(&self.seats, &self.members, self.owner)
    }

    pub(in crate::rooms) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(in crate::rooms) fn member(&self, id: ConnectionId) -> Option<&Member> {
        self.members.get(&id)
    }

    pub(in crate::rooms) fn member_named(&self, name: &PlayerName) -> Option<&Member> {
        self.members().find(|member| member.name == *name)
    }

    /// Returns everyone in the room, in the order that they connected.
    pub(in crate::rooms) fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub(in crate::rooms) fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| !self.is_seated(member.id))
    }

    pub(in crate::rooms) fn is_seated(&self, id: ConnectionId) -> bool {
        self.seats().seat_of(id).is_some()
    }

    pub(in crate::rooms) fn has_yet_to_play(&self, id: ConnectionId) -> bool {
        let member = self.member(id);
        member.is_some_and(|member| self.tenures.has_yet_to_play(&member.name))
    }

    pub(in crate::rooms) fn is_owner(&self, id: ConnectionId) -> bool {
        self.owner == Some(id)
    }

    /// A room has no owner only while nobody in it has a seat.
    pub(in crate::rooms) fn has_owner(&self) -> bool {
        self.seats().owner_seat().is_some()
    }

    /// Returns the rightful owner, whether or not they are here.
    pub(in crate::rooms) fn owner_name(&self) -> Option<&PlayerName> {
        if let Some(name) = &self.disconnected_owner {
            return Some(name);
        }
        let owner = self.member(self.owner?)?;
        Some(&owner.name)
    }

    /// Returns every person who has a seat, whether or not they are in it.
    pub(in crate::rooms) fn holders(&self) -> impl Iterator<Item = &PlayerName> {
        self.seats.iter().filter_map(SeatState::holder)
    }

    pub(in crate::rooms) fn holds_a_seat(&self, name: &PlayerName) -> bool {
        self.holders().any(|holder| holder == name)
    }

    /// Returns the people whose seats are kept for them.
    pub(in crate::rooms) fn absent_holders(&self) -> Vec<PlayerName> {
        let empty_seats = self.seats.iter().filter(|seat| !seat.is_filled());
        empty_seats.filter_map(SeatState::holder).cloned().collect()
    }

    pub(in crate::rooms) fn seated_member_count(&self) -> usize {
        self.seats.iter().filter_map(SeatState::occupant).count()
    }

    /// Counts the seats that a person or a bot is in.
    pub(in crate::rooms) fn filled_seat_count(&self) -> usize {
        self.seats.iter().filter(|seat| seat.is_filled()).count()
    }

    pub(in crate::rooms) fn free_seat_count(&self, max_seats: usize) -> usize {
        let kept = self.seats.iter().filter(|seat| !self.is_visitors(seat));
        let held = kept.filter_map(SeatState::name).count();
        max_seats.saturating_sub(held)
    }

    pub(in crate::rooms) fn seat_views(&self) -> Vec<SeatView> {
        self.seats.iter().map(view_seat).collect()
    }
}

fn view_seat(seat: &SeatState) -> SeatView {
    SeatView {
        holder: seat.name().map(String::from),
        present: seat.is_filled(),
        bot: seat.bot_kind().cloned(),
        role: seat.role().map(String::from),
    }
}
