//! The screens that every game shares, one a file.

mod backdrop;
mod gathering;
mod lobby;
mod menu;
mod results;
mod seats;
mod session;
mod slots;
mod title;

use hordehall_link::Link;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::RoomView;

pub(crate) use backdrop::Backdrop;
pub(crate) use session::Session;
pub(crate) use title::Title;

/// The room that we are in, as it stands this frame.
pub(crate) struct Stay<'a> {
    pub link: &'a Link,
    pub room: RoomView,
    /// `None` while we watch.
    pub seat: Option<Seat>,
}

impl Stay<'_> {
    pub(crate) fn is_owner(&self) -> bool {
        self.seat.is_some() && self.seat == self.room.owner
    }

    pub(crate) fn name_of(&self, seat: Seat) -> &str {
        self.room.holder(seat).unwrap_or("Unclaimed")
    }

    /// Such as "Waiting for Ada to start".
    fn waiting_for_owner(&self, to: &str) -> String {
        let owner = self.room.owner.map_or("a player", |owner| self.name_of(owner));
        format!("Waiting for {owner} to {to}")
    }

    /// Whether we are watching, and there is a free seat or one kept for us.
    pub(crate) fn can_take_seat(&self) -> bool {
        let name = self.link.state().name.clone();
        let kept = self.room.seats.iter().any(|seat| seat.holder.as_ref() == Some(&name));
        self.seat.is_none() && (kept || self.room.free_seats > 0)
    }
}
