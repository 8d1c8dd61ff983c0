//! The roster says who is in a room, who holds which seat, and who owns the room.

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Label, Reason, Refusal, SeatView};

use super::handle::JoinAs;
use super::tenure::Tenures;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::new_names::BOT_NAMES;
use crate::seats::{SeatState, Seats};
use crate::store::SavedSeat;

#[derive(Default)]
pub(crate) struct Roster {
    members: BTreeMap<ConnectionId, Member>,
    seats: Vec<SeatState>,
    tenures: Tenures,
    /// The owner is always someone who is seated and present, if there is anyone like that.
    owner: Option<ConnectionId>,
    /// An owner whose connection was cut owns the room again on coming back.
    disconnected_owner: Option<PlayerName>,
    /// A restored room remembers the order of its seats, as its players come back in any order.
    saved_order: Vec<String>,
}

impl Roster {
    /// Keeps every person's seat for them, and the room for its `owner`. A bot whose kind is not
    /// among `bots` leaves a vacancy.
    pub(super) fn restored(
        saved: Vec<Option<SavedSeat>>,
        owner: Option<PlayerName>,
        bots: &[Label],
    ) -> Self {
        let mut tenures = Tenures::default();
        for seat in saved.iter().flatten().filter(|seat| seat.bot.is_none()) {
            if let Ok(name) = seat.name.parse() {
                tenures.set(&name, seat.tenure);
            }
        }

        let seats: Vec<SeatState> = saved
            .into_iter()
            .map(|seat| restore_seat(seat, bots))
            .collect();
        let names = seats.iter().filter_map(SeatState::name);
        let saved_order = names.map(String::from).collect();
        Self {
            seats,
            tenures,
            disconnected_owner: owner,
            saved_order,
            ..Self::default()
        }
    }

    pub(super) fn saved_seats(&self) -> Vec<Option<SavedSeat>> {
        let save = |seat| save_seat(seat, &self.tenures);
        self.seats.iter().map(save).collect()
    }

    /// Lets someone in. If they were in already, the new connection takes over.
    pub(crate) fn join(
        &mut self,
        member: Member,
        join_as: JoinAs,
        max_seats: usize,
    ) -> Result<(), Refusal> {
        let seat = match join_as {
            JoinAs::Player => Some(self.seat_for(&member.name, max_seats)?),
            JoinAs::Spectator => None,
        };
        if let Some(older) = self.member_named(&member.name) {
            self.disconnect(older.id);
        }

        self.members.insert(member.id, member.clone());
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
            self.seats[seat.index()] = SeatState::Kept(member.name);
        }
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

    /// Bots know only their own game. People beyond `max_seats` watch, but never the owner.
    pub(super) fn reseat_for_another_game(&mut self, max_seats: usize) {
        self.seats.retain(|seat| seat.occupant().is_some());
        if let Some(owner) = self.seats().owner_seat()
            && owner.index() >= max_seats
        {
            self.seats.swap(owner.index(), max_seats - 1);
        }
        self.seats.truncate(max_seats);
    }

    pub(super) fn add_bot(&mut self, kind: Label, max_seats: usize) -> Result<(), Refusal> {
        let is_free = |name: &&str| self.seats.iter().all(|seat| seat.name() != Some(name));
        match BOT_NAMES.into_iter().find(is_free) {
            Some(name) if self.seats.len() < max_seats => {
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
        matches!(seat, SeatState::Kept(name) if self.tenures.is_visitor(name))
    }

    fn put_in_seat(&mut self, member: Member, seat: Seat) {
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

    pub(super) fn tenures(&self) -> &Tenures {
        &self.tenures
    }

    pub(super) fn tenures_mut(&mut self) -> &mut Tenures {
        &mut self.tenures
    }

    pub(super) fn holder_of(&self, seat: Seat) -> Option<&PlayerName> {
        self.seats.get(seat.index())?.holder()
    }

    /// Returns the read-only view that games are given.
    pub(crate) fn seats(&self) -> Seats<'_> {
        Seats::new(&self.seats, &self.members, self.owner)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn member(&self, id: ConnectionId) -> Option<&Member> {
        self.members.get(&id)
    }

    pub(super) fn member_named(&self, name: &PlayerName) -> Option<&Member> {
        self.members().find(|member| member.name == *name)
    }

    /// Returns everyone in the room, in the order that they connected.
    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| !self.is_seated(member.id))
    }

    pub(super) fn is_seated(&self, id: ConnectionId) -> bool {
        self.seats().seat_of(id).is_some()
    }

    pub(super) fn is_owner(&self, id: ConnectionId) -> bool {
        self.owner == Some(id)
    }

    /// A room has no owner only while nobody in it has a seat.
    pub(super) fn has_owner(&self) -> bool {
        self.seats().owner_seat().is_some()
    }

    /// Returns the rightful owner, whether or not they are here.
    pub(super) fn owner_name(&self) -> Option<&PlayerName> {
        if let Some(name) = &self.disconnected_owner {
            return Some(name);
        }
        let owner = self.member(self.owner?)?;
        Some(&owner.name)
    }

    /// Returns every person who has a seat, whether or not they are in it.
    pub(super) fn holders(&self) -> impl Iterator<Item = &PlayerName> {
        self.seats.iter().filter_map(SeatState::holder)
    }

    pub(super) fn holds_a_seat(&self, name: &PlayerName) -> bool {
        self.holders().any(|holder| holder == name)
    }

    /// Returns the people whose seats are kept for them.
    pub(super) fn absent_holders(&self) -> Vec<PlayerName> {
        let empty_seats = self.seats.iter().filter(|seat| !seat.is_filled());
        empty_seats.filter_map(SeatState::holder).cloned().collect()
    }

    pub(super) fn seated_member_count(&self) -> usize {
        self.seats.iter().filter_map(SeatState::occupant).count()
    }

    /// Counts the seats that a person or a bot is in.
    pub(super) fn filled_seat_count(&self) -> usize {
        self.seats.iter().filter(|seat| seat.is_filled()).count()
    }

    pub(super) fn free_seat_count(&self, max_seats: usize) -> usize {
        let kept = self.seats.iter().filter(|seat| !self.is_visitors(seat));
        let held = kept.filter_map(SeatState::name).count();
        max_seats.saturating_sub(held)
    }

    pub(super) fn seat_views(&self) -> Vec<SeatView> {
        self.seats.iter().map(view_seat).collect()
    }
}

fn restore_seat(saved: Option<SavedSeat>, bots: &[Label]) -> SeatState {
    let Some(SavedSeat { name, bot, .. }) = saved else {
        return SeatState::Vacant;
    };
    let Some(bot) = bot else {
        return name.parse().map_or(SeatState::Vacant, SeatState::Kept);
    };
    match bots.iter().find(|kind| kind.id == bot).cloned() {
        Some(kind) => SeatState::Bot { name, kind },
        None => SeatState::Vacant,
    }
}

fn save_seat(seat: &SeatState, tenures: &Tenures) -> Option<SavedSeat> {
    Some(SavedSeat {
        name: seat.name()?.into(),
        bot: seat.bot_kind().map(|kind| kind.id.clone()),
        tenure: seat
            .holder()
            .map(|name| tenures.of(name))
            .unwrap_or_default(),
    })
}

fn view_seat(seat: &SeatState) -> SeatView {
    SeatView {
        holder: seat.name().map(String::from),
        present: seat.is_filled(),
        bot: seat.bot_kind().cloned(),
        role: seat.role().map(String::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bot_named(name: &str) -> Option<SavedSeat> {
        Some(SavedSeat {
            name: name.into(),
            bot: Some("best".into()),
            tenure: Default::default(),
        })
    }

    #[test]
    fn a_restored_gathering_keeps_its_order_whoever_comes_back_first() {
        let kind = Label::new("best", "Best");
        let saved = vec![bot_named("Cog"), bot_named("Rivet")];
        let mut roster = Roster::restored(saved, None, std::slice::from_ref(&kind));

        roster.remove_bot(Seat(0)).unwrap();
        roster.add_bot(kind, 2).unwrap();
        roster.remove_empty_seats();

        assert_eq!(roster.seats().name_at(Seat(0)), Some("Cog"));
        assert_eq!(roster.seats().name_at(Seat(1)), Some("Rivet"));
    }
}
