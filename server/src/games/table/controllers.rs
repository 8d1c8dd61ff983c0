//! This module says who plays each seat just now: its person, a bot of its own, or a bot that
//! stands in.

use hordehall_shared::games::Seat;
use hordehall_shared::table::messages::SeatEvent;
use hordehall_shared::table::{Bot, Table};

use crate::ids::ConnectionId;
use crate::seats::Seats;

pub(super) struct SeatControllers<T: Table> {
    by_seat: Vec<Controller<T::Bot>>,
    owner: Option<Seat>,
    /// The table was last told that a bot stands in at these seats.
    stood_in: Vec<Seat>,
}

#[derive(Clone, Copy)]
enum Controller<B> {
    Bot(B),
    Away,
    Person(ConnectionId, Autoplay),
}

/// This says whether a bot plays for a person who is present.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Autoplay {
    Off,
    /// Their time ran out, so a bot finishes the turn.
    ThisTurn,
    UntilTakenBack,
}

impl<B> Controller<B> {
    fn is_person(&self, id: ConnectionId) -> bool {
        matches!(self, Self::Person(person, _) if *person == id)
    }

    fn needs_stand_in(&self) -> bool {
        matches!(self, Self::Away | Self::Person(_, Autoplay::UntilTakenBack))
    }
}

impl<T: Table> SeatControllers<T> {
    pub(super) fn new(seat_count: usize) -> Self {
        Self {
            by_seat: vec![Controller::Away; seat_count],
            owner: None,
            stood_in: Vec::new(),
        }
    }

    pub(super) fn add_seat(&mut self) {
        self.by_seat.push(Controller::Away);
    }

    pub(super) fn seats_changed(&mut self, seats: Seats<'_>) {
        for (controller, (seat, state)) in self.by_seat.iter_mut().zip(seats.iter()) {
            if let Some(id) = state.occupant() {
                if !controller.is_person(id) {
                    *controller = Controller::Person(id, Autoplay::Off);
                }
            } else if let Some(bot) = seats.bot_at(seat).and_then(T::Bot::from_id) {
                *controller = Controller::Bot(bot);
            } else {
                *controller = Controller::Away;
            }
        }
        self.owner = seats.owner_seat();
    }

    pub(super) fn seat_of(&self, id: ConnectionId) -> Option<Seat> {
        let index = self
            .by_seat
            .iter()
            .position(|controller| controller.is_person(id))?;
        Some(Seat(index as u8))
    }

    /// Returns the seats that no person is in.
    pub(super) fn without_person(&self) -> Vec<Seat> {
        let seats = Seat::all().zip(&self.by_seat);
        let empty = seats.filter(|(_, controller)| !matches!(controller, Controller::Person(..)));
        empty.map(|(seat, _)| seat).collect()
    }

    pub(super) fn has_bot_of_its_own(&self, seat: Seat) -> bool {
        matches!(self.by_seat.get(seat.index()), Some(Controller::Bot(_)))
    }

    /// Returns the bot that moves for a seat, if one does.
    pub(super) fn bot(&self, seat: Seat) -> Option<T::Bot> {
        match *self.by_seat.get(seat.index())? {
            Controller::Bot(bot) => Some(bot),
            Controller::Person(_, Autoplay::Off) => None,
            Controller::Person(..) | Controller::Away => T::Bot::STAND_IN,
        }
    }

    pub(super) fn set_autoplay(&mut self, seat: Seat, wanted: Autoplay) {
        if let Some(Controller::Person(_, autoplay)) = self.by_seat.get_mut(seat.index()) {
            *autoplay = wanted;
        }
    }

    /// Ends [`Autoplay::ThisTurn`] at every seat but the one in turn.
    pub(super) fn turn_passed_to(&mut self, in_turn: Option<Seat>) {
        for (seat, controller) in Seat::all().zip(&mut self.by_seat) {
            if let Controller::Person(_, autoplay) = controller
                && *autoplay == Autoplay::ThisTurn
                && Some(seat) != in_turn
            {
                *autoplay = Autoplay::Off;
            }
        }
    }

    /// The owner may give an idle seat to a bot. Anyone else may if the owner is the one who is
    /// idle, or is not playing.
    pub(super) fn may_hand_over(&self, by: Seat, idle: Seat) -> bool {
        match self.owner {
            Some(owner) => owner == by || owner == idle || self.bot(owner).is_some(),
            None => true,
        }
    }

    pub(super) fn stood_in(&self) -> &[Seat] {
        &self.stood_in
    }

    fn needing_stand_in(&self) -> Vec<Seat> {
        let mut seats = Vec::new();
        for (seat, controller) in Seat::all().zip(&self.by_seat) {
            if controller.needs_stand_in() && T::Bot::STAND_IN.is_some() {
                seats.push(seat);
            }
        }
        seats
    }

    pub(super) fn has_changes(&self) -> bool {
        self.needing_stand_in() != self.stood_in
    }

    /// Returns an event for each seat that a bot has taken over or given back since the last call.
    pub(super) fn take_changes(&mut self) -> Vec<SeatEvent> {
        let stood_in = self.needing_stand_in();
        let mut changes = Vec::new();
        for &seat in &stood_in {
            if !self.stood_in.contains(&seat) {
                changes.push(SeatEvent::BotTookOver(seat));
            }
        }
        for &seat in &self.stood_in {
            if !stood_in.contains(&seat) {
                changes.push(SeatEvent::CameBack(seat));
            }
        }

        self.stood_in = stood_in;
        changes
    }
}
