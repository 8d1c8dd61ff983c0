//! Who is in a room, who holds which seat, and who owns the room.

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Label, Reason, Refusal, SeatView};

use crate::connection::{ConnectionId, Member};
use crate::store::SavedSeat;

const BOT_NAMES: [&str; 10] = [
    "Cog", "Rivet", "Gizmo", "Piston", "Widget", "Dynamo", "Gasket", "Ratchet", "Tinker",
    "Sprocket",
];

#[derive(Default)]
pub(crate) struct Roster {
    /// In order of connecting.
    members: BTreeMap<ConnectionId, Member>,
    places: Vec<Place>,
    /// Always someone who is seated and present, if there is anyone like that.
    owner: Option<ConnectionId>,
    /// An owner whose connection was cut, and who owns the room again on coming back.
    owner_cut_off: Option<PlayerName>,
    /// The names in a restored room's seats, as its players come back in any order.
    earlier_order: Vec<String>,
}

enum Place {
    Taken(Member),
    /// Kept for a player who is not in it just now.
    Kept(PlayerName),
    /// Part of a running game, and anyone's to take.
    Vacant,
    Bot {
        name: String,
        kind: Label,
    },
}

impl Place {
    fn name(&self) -> Option<&str> {
        match self {
            Self::Bot { name, .. } => Some(name),
            _ => self.holder().map(PlayerName::as_str),
        }
    }

    fn bot(&self) -> Option<&Label> {
        match self {
            Self::Bot { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// A bot's kind is its role too.
    fn role(&self) -> Option<&str> {
        match self {
            Self::Taken(member) => member.role.as_deref(),
            _ => Some(&self.bot()?.id),
        }
    }

    fn is_filled(&self) -> bool {
        matches!(self, Self::Taken(_) | Self::Bot { .. })
    }

    /// The person whose it is.
    fn holder(&self) -> Option<&PlayerName> {
        match self {
            Self::Taken(member) => Some(&member.name),
            Self::Kept(name) => Some(name),
            Self::Vacant | Self::Bot { .. } => None,
        }
    }

    fn occupant(&self) -> Option<ConnectionId> {
        match self {
            Self::Taken(member) => Some(member.id),
            _ => None,
        }
    }
}

impl Roster {
    /// With every person's seat kept for them. A bot of a kind that is not in `bots` leaves a vacancy.
    pub(super) fn restored(seats: Vec<Option<SavedSeat>>, bots: &[Label]) -> Self {
        let place = |SavedSeat { name, bot }| match bot {
            None => name.parse().ok().map(Place::Kept),
            Some(id) => bots
                .iter()
                .find(|kind| kind.id == id)
                .map(|kind| Place::Bot {
                    name,
                    kind: kind.clone(),
                }),
        };
        let places = seats
            .into_iter()
            .map(|seat| seat.and_then(place).unwrap_or(Place::Vacant));
        let places: Vec<Place> = places.collect();
        let earlier_order = places
            .iter()
            .filter_map(Place::name)
            .map(String::from)
            .collect();
        Self {
            places,
            earlier_order,
            ..Self::default()
        }
    }

    /// Who is to own the room once they are back.
    pub(super) fn await_owner(&mut self, owner: Option<PlayerName>) {
        self.owner_cut_off = owner;
    }

    /// The rightful one, whether or not they are here.
    pub(super) fn owner_name(&self) -> Option<&PlayerName> {
        self.owner_cut_off
            .as_ref()
            .or_else(|| Some(&self.member(self.owner?)?.name))
    }

    /// Every person who has a seat.
    pub(super) fn holders(&self) -> impl Iterator<Item = &PlayerName> {
        self.places.iter().filter_map(Place::holder)
    }

    /// Those of them who are not in it.
    pub(super) fn awaited(&self) -> Vec<PlayerName> {
        self.places
            .iter()
            .filter(|place| !place.is_filled())
            .filter_map(Place::holder)
            .cloned()
            .collect()
    }

    pub(super) fn vacate(&mut self, name: &PlayerName) {
        for place in self
            .places
            .iter_mut()
            .filter(|place| place.holder() == Some(name))
        {
            *place = Place::Vacant;
        }
    }

    pub(super) fn saved(&self) -> Vec<Option<SavedSeat>> {
        let saved = |seat: SeatView| {
            Some(SavedSeat {
                name: seat.holder?,
                bot: seat.bot.map(|kind| kind.id),
            })
        };
        self.seat_views().into_iter().map(saved).collect()
    }

    /// Lets someone in, to watch or to sit. If they were in already, the new connection takes over.
    pub(crate) fn enter(
        &mut self,
        member: Member,
        watch: bool,
        max_seats: usize,
    ) -> Result<(), Refusal> {
        let seat = (!watch)
            .then(|| self.seat_for(&member.name, max_seats))
            .transpose()?;
        if let Some(older) = self.named(&member.name).map(|older| older.id) {
            self.cut_off(older);
        }
        self.members.insert(member.id, member.clone());
        if let Some(seat) = seat {
            if self
                .owner_cut_off
                .take_if(|owner| *owner == member.name)
                .is_some()
            {
                self.owner = Some(member.id);
            }
            self.put(member, seat);
        }
        self.settle_owner();
        Ok(())
    }

    /// Their seat, if they had one, is kept for them.
    pub(crate) fn leave(&mut self, id: ConnectionId) {
        if let (Some(member), Some(seat)) = (self.members.remove(&id), self.seat_of(id)) {
            self.places[seat.index()] = Place::Kept(member.name);
        }
        self.settle_owner();
    }

    /// Like [`Self::leave`], for someone who did not mean to.
    pub(super) fn cut_off(&mut self, id: ConnectionId) {
        if self.is_owner(id) && self.owner_cut_off.is_none() {
            self.owner_cut_off = self.member(id).map(|member| member.name.clone());
        }
        self.leave(id);
    }

    pub(super) fn sit(&mut self, member: &Member, max_seats: usize) -> Result<(), Refusal> {
        self.put(member.clone(), self.seat_for(&member.name, max_seats)?);
        self.settle_owner();
        Ok(())
    }

    pub(super) fn prefer(&mut self, id: ConnectionId, role: Option<String>) {
        let seat = self.seat_of(id);
        let Some(member) = self.members.get_mut(&id) else {
            return;
        };
        member.role = role;
        if let Some(seat) = seat {
            self.places[seat.index()] = Place::Taken(member.clone());
        }
    }

    /// Moves someone into a seat that nobody is in. Any seat that they had becomes vacant.
    pub(super) fn give(&mut self, seat: Seat, to: &PlayerName) -> Result<(), Refusal> {
        let member = self.named(to).cloned();
        let member =
            member.ok_or_else(|| Reason::NOT_NOW.because(format!("{to} is not in this room.")))?;
        if self.places.get(seat.index()).is_none_or(Place::is_filled) {
            return Err(
                Reason::NOT_NOW.because("Only the seat of someone who is away can be given.")
            );
        }
        self.vacate(to);
        self.put(member, seat);
        Ok(())
    }

    /// Between games nothing is kept for the absent, and the seats close up.
    pub(super) fn free_empty_seats(&mut self) {
        self.places.retain(Place::is_filled);
        let earlier = |place: &Place| {
            self.earlier_order
                .iter()
                .position(|name| Some(name.as_str()) == place.name())
        };
        self.places
            .sort_by_key(|place| earlier(place).unwrap_or(usize::MAX));
    }

    /// Bots know only their own game. People beyond `max_seats` watch, but never the owner.
    pub(super) fn reseat_for_another_game(&mut self, max_seats: usize) {
        self.places.retain(|place| place.occupant().is_some());
        if let Some(owner) = self.owner_seat().filter(|seat| seat.index() >= max_seats) {
            self.places.swap(owner.index(), max_seats - 1);
        }
        self.places.truncate(max_seats);
    }

    pub(super) fn add_bot(&mut self, kind: Label, max_seats: usize) -> Result<(), Refusal> {
        let is_free = |name: &&str| !self.places.iter().any(|place| place.name() == Some(name));
        let name = BOT_NAMES
            .into_iter()
            .find(is_free)
            .filter(|_| self.places.len() < max_seats);
        let name =
            name.ok_or_else(|| Reason::ROOM_FULL.because("Every place in this room is taken."))?;
        self.places.push(Place::Bot {
            name: name.into(),
            kind,
        });
        Ok(())
    }

    pub(super) fn remove_bot(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.bot(seat)
            .ok_or_else(|| Reason::NOT_NOW.because("There is no bot in that seat."))?;
        self.places.remove(seat.index());
        Ok(())
    }

    /// Their own seat, else a vacant one, else a new one.
    fn seat_for(&self, name: &PlayerName, max_seats: usize) -> Result<Seat, Refusal> {
        let own = self
            .places
            .iter()
            .position(|place| place.holder() == Some(name));
        let vacant = self
            .places
            .iter()
            .position(|place| matches!(place, Place::Vacant));
        let new = (self.places.len() < max_seats).then_some(self.places.len());
        let index = own.or(vacant).or(new);
        let full = || {
            Reason::ROOM_FULL.because(
                "Every place in this game is taken or kept for someone, but you can watch.",
            )
        };
        index.map(|index| Seat(index as u8)).ok_or_else(full)
    }

    fn put(&mut self, member: Member, seat: Seat) {
        match self.places.get_mut(seat.index()) {
            Some(place) => *place = Place::Taken(member),
            None => self.places.push(Place::Taken(member)),
        }
    }

    fn settle_owner(&mut self) {
        if self.owner_seat().is_none() {
            self.owner = self.places.iter().find_map(Place::occupant);
        }
    }

    pub(super) fn named(&self, name: &PlayerName) -> Option<&Member> {
        self.members.values().find(|member| member.name == *name)
    }

    pub(crate) fn member(&self, id: ConnectionId) -> Option<&Member> {
        self.members.get(&id)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = &Member> {
        self.members()
            .filter(|member| self.seat_of(member.id).is_none())
    }

    pub(crate) fn seat_of(&self, id: ConnectionId) -> Option<Seat> {
        self.occupants()
            .find_map(|(seat, occupant)| (occupant == Some(id)).then_some(seat))
    }

    /// Every seat, with whoever is in it now.
    pub(crate) fn occupants(&self) -> impl Iterator<Item = (Seat, Option<ConnectionId>)> {
        Seat::all().zip(self.places.iter().map(Place::occupant))
    }

    /// A person's or a bot's.
    pub(crate) fn name_at(&self, seat: Seat) -> Option<&str> {
        self.places.get(seat.index())?.name()
    }

    pub(crate) fn role_at(&self, seat: Seat) -> Option<&str> {
        self.places.get(seat.index())?.role()
    }

    /// The id of the kind of bot in a seat.
    pub(crate) fn bot(&self, seat: Seat) -> Option<&str> {
        Some(&self.places.get(seat.index())?.bot()?.id)
    }

    pub(super) fn holds_a_seat(&self, name: &PlayerName) -> bool {
        self.holders().any(|holder| holder == name)
    }

    pub(super) fn filled_seats(&self) -> usize {
        self.places.iter().filter(|place| place.is_filled()).count()
    }

    pub(crate) fn owner_seat(&self) -> Option<Seat> {
        self.seat_of(self.owner?)
    }

    pub(super) fn is_owner(&self, id: ConnectionId) -> bool {
        self.owner == Some(id)
    }

    pub(super) fn free_seats(&self, max_seats: usize) -> usize {
        max_seats.saturating_sub(self.places.iter().filter_map(Place::name).count())
    }

    pub(super) fn seat_views(&self) -> Vec<SeatView> {
        let view = |place: &Place| SeatView {
            holder: place.name().map(String::from),
            present: place.is_filled(),
            bot: place.bot().cloned(),
            role: place.role().map(String::from),
        };
        self.places.iter().map(view).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restored_gathering_keeps_its_order_whoever_comes_back_first() {
        let kind = Label::new("best", "Best");
        let seat = |name: &str| {
            Some(SavedSeat {
                name: name.into(),
                bot: Some("best".into()),
            })
        };
        let mut roster = Roster::restored(
            vec![seat("Cog"), seat("Rivet")],
            std::slice::from_ref(&kind),
        );
        roster.remove_bot(Seat(0)).unwrap();
        roster.add_bot(kind, 2).unwrap();
        roster.free_empty_seats();
        assert_eq!(
            [Seat(0), Seat(1)].map(|seat| roster.name_at(seat)),
            [Some("Cog"), Some("Rivet")]
        );
    }
}
