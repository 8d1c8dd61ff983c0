//! The roster says who is in a room, who holds which seat, and who owns the room.

mod lineup;
mod queries;
mod saved;
mod tenure;

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Label, Reason, Refusal};

use super::handle::JoinAs;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::new_names::BOT_NAMES;
use crate::seats::SeatState;
use tenure::Tenures;

#[derive(Default)]
pub(crate) struct Roster {
    members: BTreeMap<ConnectionId, Member>,
    seats: Vec<SeatState>,
    tenures: Tenures,
    /// These members watch for now, and get the next seats in this order.
    waiting: Vec<ConnectionId>,
    /// These bots have no seat in the present game, and come back for the next.
    benched_bots: Vec<String>,
    /// The owner is always someone who is seated and present, if there is anyone like that.
    owner: Option<ConnectionId>,
    /// An owner whose connection was cut owns the room again on coming back.
    disconnected_owner: Option<PlayerName>,
    /// A restored room remembers the order of its seats, as its players come back in any order.
    saved_order: Vec<String>,
}

impl Roster {
    /// Lets someone in. If they were in already, the new connection takes over.
    pub(crate) fn join(
        &mut self,
        member: Member,
        join_as: JoinAs,
        max_seats: usize,
    ) -> Result<(), Refusal> {
        let seat = match join_as {
            JoinAs::Player => Some(self.seat_for(&member.name, max_seats)?),
            JoinAs::Party => self.seat_for(&member.name, max_seats).ok(),
            JoinAs::Spectator => None,
        };
        let must_wait = join_as == JoinAs::Party && seat.is_none();
        if must_wait {
            self.check_room_to_wait()?;
        }
        if let Some(older) = self.member_named(&member.name) {
            self.disconnect(older.id);
        }

        self.members.insert(member.id, member.clone());
        if must_wait {
            self.waiting.push(member.id);
        }
        if let Some(seat) = seat {
            if self.disconnected_owner.as_ref() == Some(&member.name) {
                self.disconnected_owner = None;
                self.owner = Some(member.id);
            }
            self.put_in_seat(member, seat);
        }
        self.ensure_owner();
        Ok(())
    }

    /// The member's seat, if they had one, is kept for them.
    pub(crate) fn leave(&mut self, id: ConnectionId) {
        if let Some(member) = self.members.remove(&id)
            && let Some(seat) = self.seats().seat_of(id)
        {
            self.seats[seat.index()] = SeatState::Kept {
                name: member.name,
                role: member.preferred_role,
            };
        }
        self.stop_waiting(id);
        self.ensure_owner();
    }

    /// Does as [`Self::leave`] does, for someone who did not mean to leave.
    pub(super) fn disconnect(&mut self, id: ConnectionId) {
        if self.is_owner(id) && self.disconnected_owner.is_none() {
            self.disconnected_owner = self.member(id).map(|member| member.name.clone());
        }
        self.leave(id);
    }

    pub(super) fn take_seat(&mut self, member: Member, max_seats: usize) -> Result<(), Refusal> {
        let seat = self.seat_for(&member.name, max_seats)?;
        self.put_in_seat(member, seat);
        self.ensure_owner();
        Ok(())
    }

    pub(super) fn prefer_role(&mut self, id: ConnectionId, role: Option<String>) {
        let seat = self.seats().seat_of(id);
        let Some(member) = self.members.get_mut(&id) else {
            return;
        };
        member.preferred_role = role;
        if let Some(seat) = seat {
            self.seats[seat.index()] = SeatState::Taken(member.clone());
        }
    }

    /// Returns who would get a seat, if it is one that nobody is in.
    pub(super) fn check_gift(&self, seat: Seat, to: &PlayerName) -> Result<Member, Refusal> {
        let Some(member) = self.member_named(to).cloned() else {
            return Err(Reason::NOT_NOW.because(format!("{to} is not in this room.")));
        };
        if self
            .seats
            .get(seat.index())
            .is_none_or(SeatState::is_filled)
        {
            let text = "Only the seat of someone who is away can be given.";
            return Err(Reason::NOT_NOW.because(text));
        }
        Ok(member)
    }

    /// Any seat that the member had becomes vacant.
    pub(super) fn give_seat(&mut self, seat: Seat, to: Member) {
        self.vacate(&to.name);
        self.put_in_seat(to, seat);
    }

    pub(super) fn vacate(&mut self, name: &PlayerName) {
        for seat in &mut self.seats {
            if seat.holder() == Some(name) {
                *seat = SeatState::Vacant;
            }
        }
    }

    /// Between games nothing is kept for the absent, and the seats close up.
    pub(super) fn remove_empty_seats(&mut self) {
        self.seats.retain(SeatState::is_filled);
        self.forget_former_holders();

        // Whoever was not in the save comes after those who were.
        let saved_order = &self.saved_order;
        self.seats.sort_by_key(|seat| {
            let is_theirs = |name: &String| seat.name() == Some(name);
            saved_order
                .iter()
                .position(is_theirs)
                .unwrap_or(saved_order.len())
        });
    }

    pub(super) fn add_bot(&mut self, kind: Label, max_seats: usize) -> Result<(), Refusal> {
        let is_free = |name: &&str| self.seats.iter().all(|seat| seat.name() != Some(name));
        match BOT_NAMES.into_iter().find(is_free) {
            Some(name) if self.seats.len() < max_seats => {
                self.benched_bots.retain(|benched| benched != name);
                let name = name.into();
                self.seats.push(SeatState::Bot { name, kind });
                Ok(())
            }
            _ => Err(Reason::ROOM_FULL.because("Every place in this room is taken.")),
        }
    }

    pub(super) fn remove_bot(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.seats().bot_at(seat).is_none() {
            return Err(Reason::NOT_NOW.because("There is no bot in that seat."));
        }
        self.seats.remove(seat.index());
        Ok(())
    }

    /// Finds a player their own seat, or else a vacant one, or else a new one, or else a visitor's.
    fn seat_for(&self, name: &PlayerName, max_seats: usize) -> Result<Seat, Refusal> {
        let own = self
            .seats
            .iter()
            .position(|seat| seat.holder() == Some(name));
        let vacant = self
            .seats
            .iter()
            .position(|seat| matches!(seat, SeatState::Vacant));
        let new = (self.seats.len() < max_seats).then_some(self.seats.len());
        let visitors = self.seats.iter().rposition(|seat| self.is_visitors(seat));
        match own.or(vacant).or(new).or(visitors) {
            Some(index) => Ok(Seat(index as u8)),
            None => Err(Reason::ROOM_FULL.because(
                "Every place in this game is taken or kept for someone, but you can watch.",
            )),
        }
    }

    fn is_visitors(&self, seat: &SeatState) -> bool {
        matches!(seat, SeatState::Kept { name, .. } if self.tenures.is_visitor(name))
    }

    fn put_in_seat(&mut self, member: Member, seat: Seat) {
        self.stop_waiting(member.id);
        self.tenures.arrive(&member.name);
        match self.seats.get_mut(seat.index()) {
            Some(state) => *state = SeatState::Taken(member),
            None => self.seats.push(SeatState::Taken(member)),
        }
        self.forget_former_holders();
    }

    fn forget_former_holders(&mut self) {
        let holders = self.seats.iter().filter_map(SeatState::holder);
        self.tenures.keep_only(holders);
    }

    /// A latecomer owns the room only while none of the game's founders is in it.
    fn ensure_owner(&mut self) {
        let is_founders = |seat: &&SeatState| {
            seat.holder()
                .is_some_and(|name| self.tenures.is_founder(name))
        };
        let founders = self.seats.iter().filter(is_founders);
        let founders: Vec<ConnectionId> = founders.filter_map(SeatState::occupant).collect();
        if self.owner.is_some_and(|owner| founders.contains(&owner)) {
            return;
        }

        if let Some(&founder) = founders.first() {
            self.owner = Some(founder);
        } else if !self.has_owner() {
            self.owner = self.seats.iter().find_map(SeatState::occupant);
        }
    }

    /// Notes that a member has done something in the game, so that its autosave may push out an older one.
    pub(super) fn mark_played(&mut self, id: ConnectionId) {
        if let Some(member) = self.members.get(&id) {
            self.tenures.mark_played(&member.name);
        }
    }

    pub(super) fn tenures(&self) -> &Tenures {
        &self.tenures
    }

    pub(super) fn tenures_mut(&mut self) -> &mut Tenures {
        &mut self.tenures
    }
}
