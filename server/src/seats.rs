//! A game sees its room through [`Seats`], which says who sits where and can change nothing.

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Label;

use crate::ids::ConnectionId;
use crate::members::Member;

pub(crate) enum SeatState {
    Taken(Member),
    /// The seat is kept for a player who is not in it just now.
    Kept {
        name: PlayerName,
        role: Option<String>,
    },
    /// The seat is part of a running game, and is anyone's to take.
    Vacant,
    Bot {
        name: String,
        kind: Label,
    },
}

impl SeatState {
    /// Returns the name of the seat's person or bot.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Bot { name, .. } => Some(name),
            _ => self.holder().map(PlayerName::as_str),
        }
    }

    /// Returns the person whose seat it is, whether or not they are in it.
    pub(crate) fn holder(&self) -> Option<&PlayerName> {
        match self {
            Self::Taken(member) => Some(&member.name),
            Self::Kept { name, .. } => Some(name),
            Self::Vacant | Self::Bot { .. } => None,
        }
    }

    /// Returns the person who is in the seat now.
    pub(crate) fn member(&self) -> Option<&Member> {
        match self {
            Self::Taken(member) => Some(member),
            _ => None,
        }
    }

    /// Returns the connection of the person who is in the seat now.
    pub(crate) fn occupant(&self) -> Option<ConnectionId> {
        self.member().map(|member| member.id)
    }

    pub(crate) fn bot_kind(&self) -> Option<&Label> {
        match self {
            Self::Bot { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// A bot's kind is its role too.
    pub(crate) fn role(&self) -> Option<&str> {
        match self {
            Self::Taken(member) => member.preferred_role.as_deref(),
            Self::Bot { kind, .. } => Some(&kind.id),
            Self::Kept { role, .. } => role.as_deref(),
            Self::Vacant => None,
        }
    }

    pub(crate) fn is_filled(&self) -> bool {
        matches!(self, Self::Taken(_) | Self::Bot { .. })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Seats<'a> {
    states: &'a [SeatState],
    members: &'a BTreeMap<ConnectionId, Member>,
    owner: Option<ConnectionId>,
}

impl<'a> Seats<'a> {
    pub(crate) fn new(
        states: &'a [SeatState],
        members: &'a BTreeMap<ConnectionId, Member>,
        owner: Option<ConnectionId>,
    ) -> Self {
        Self {
            states,
            members,
            owner,
        }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = (Seat, &'a SeatState)> {
        Seat::all().zip(self.states)
    }

    pub(crate) fn count(self) -> usize {
        self.states.len()
    }

    pub(crate) fn seat_of(self, id: ConnectionId) -> Option<Seat> {
        let (seat, _) = self
            .iter()
            .find(|(_, state)| state.occupant() == Some(id))?;
        Some(seat)
    }

    pub(crate) fn owner_seat(self) -> Option<Seat> {
        self.seat_of(self.owner?)
    }

    /// Returns the name of a seat's person or bot.
    pub(crate) fn name_at(self, seat: Seat) -> Option<&'a str> {
        self.states.get(seat.index())?.name()
    }

    /// Returns the id of the kind of bot in a seat.
    pub(crate) fn bot_at(self, seat: Seat) -> Option<&'a str> {
        let kind = self.states.get(seat.index())?.bot_kind()?;
        Some(&kind.id)
    }

    /// Returns the players and the spectators, in the order that they connected.
    pub(crate) fn viewers(self) -> impl Iterator<Item = &'a Member> {
        self.members.values()
    }

    pub(crate) fn has_viewer(self, id: ConnectionId) -> bool {
        self.members.contains_key(&id)
    }
}
