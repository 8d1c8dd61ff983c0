//! Who plays each seat just now: its person, a bot of its own, or a bot that stands in.

use hordehall_shared::games::Seat;
use hordehall_shared::table::messages::SeatEvent;
use hordehall_shared::table::{Bot, Table};

use crate::connection::ConnectionId;
use crate::rooms::Roster;

pub(super) struct Sitters<T: Table> {
    /// By seat.
    seats: Vec<Sitter<T::Bot>>,
    owner: Option<Seat>,
    /// As the table was last told.
    stood_in: Vec<Seat>,
}

#[derive(Clone, Copy)]
enum Sitter<B> {
    Bot(B),
    Away,
    Person(ConnectionId, Help),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Help {
    None,
    /// Their time ran out, so a bot finishes the turn.
    ThisTurn,
    UntilBack,
}

impl<T: Table> Sitters<T> {
    pub(super) fn new(seats: usize) -> Self {
        Self {
            seats: vec![Sitter::Away; seats],
            owner: None,
            stood_in: Vec::new(),
        }
    }

    pub(super) fn attend(&mut self, roster: &Roster) {
        for (sitter, (seat, occupant)) in self.seats.iter_mut().zip(roster.occupants()) {
            *sitter = match (*sitter, occupant) {
                (Sitter::Person(was, _), Some(id)) if was == id => *sitter,
                (_, Some(id)) => Sitter::Person(id, Help::None),
                (_, None) => roster
                    .bot(seat)
                    .and_then(T::Bot::from_id)
                    .map_or(Sitter::Away, Sitter::Bot),
            };
        }
        self.owner = roster.owner_seat();
    }

    pub(super) fn seat_of(&self, id: ConnectionId) -> Option<Seat> {
        let is_theirs = |sitter: &Sitter<_>| matches!(sitter, Sitter::Person(who, _) if *who == id);
        self.seats
            .iter()
            .position(is_theirs)
            .map(|index| Seat(index as u8))
    }

    /// The bot that moves for a seat, if one does.
    pub(super) fn bot(&self, seat: Seat) -> Option<T::Bot> {
        match *self.seats.get(seat.index())? {
            Sitter::Bot(bot) => Some(bot),
            Sitter::Person(_, Help::None) => None,
            Sitter::Person(..) | Sitter::Away => T::Bot::STAND_IN,
        }
    }

    pub(super) fn set_help(&mut self, seat: Seat, wanted: Help) {
        if let Some(Sitter::Person(_, help)) = self.seats.get_mut(seat.index()) {
            *help = wanted;
        }
    }

    /// Ends the help for one turn of every seat but the one in turn.
    pub(super) fn turn_is(&mut self, in_turn: Option<Seat>) {
        for (seat, sitter) in Seat::all().zip(&mut self.seats) {
            if let Sitter::Person(_, help @ Help::ThisTurn) = sitter
                && Some(seat) != in_turn
            {
                *help = Help::None;
            }
        }
    }

    /// The owner may, and if the owner is the one who stalls, anyone else.
    pub(super) fn may_hand_over(&self, by: Seat, idle: Seat) -> bool {
        let owner_is_no_use = self
            .owner
            .is_none_or(|owner| owner == idle || self.bot(owner).is_some());
        self.owner == Some(by) || owner_is_no_use
    }

    pub(super) fn stood_in(&self) -> &[Seat] {
        &self.stood_in
    }

    /// The seats that a bot has taken over or given back since the last call.
    pub(super) fn changes(&mut self) -> Vec<SeatEvent> {
        let is_stood_in = |sitter: &Sitter<_>| {
            matches!(sitter, Sitter::Away | Sitter::Person(_, Help::UntilBack))
        };
        let seats = Seat::all()
            .zip(&self.seats)
            .filter(|&(seat, sitter)| is_stood_in(sitter) && self.bot(seat).is_some());
        let now: Vec<Seat> = seats.map(|(seat, _)| seat).collect();
        let before = std::mem::replace(&mut self.stood_in, now);
        let taken = self
            .stood_in
            .iter()
            .filter(|seat| !before.contains(seat))
            .copied()
            .map(SeatEvent::BotTookOver);
        let back = before
            .iter()
            .filter(|seat| !self.stood_in.contains(seat))
            .copied()
            .map(SeatEvent::CameBack);
        taken.chain(back).collect()
    }
}
