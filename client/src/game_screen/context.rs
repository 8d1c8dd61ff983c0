//! A context is what a screen knows of the server during one frame, and where its requests go.

use std::time::{Duration, Instant};

use hordehall_link::{State, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{
    Choices, ClientMessage, Journal, PartyView, Payload, RoomView, Signal, Tagged,
};

use crate::requests::{Request, Requests};

/// This returns the id of the role that a seat has in a running game, if the game knows it.
pub(crate) type RoleInPlay = fn(&State, Seat) -> Option<&str>;

/// This is the server that we are on, as it stands this frame.
#[derive(Clone, Copy)]
pub(crate) struct ServerContext<'a> {
    pub state: &'a State,
    pub requests: &'a Requests,
}

impl ServerContext<'_> {
    /// Asks for a message to be sent at the end of this frame.
    pub(crate) fn send(self, message: ClientMessage) {
        self.requests.push(Request::Send(message));
    }
}

/// This is the room that we are in, as it stands this frame.
pub(crate) struct RoomContext<'a> {
    pub server: ServerContext<'a>,
    pub room: &'a RoomView,
    /// This is our own seat, or `None` while we watch.
    pub seat: Option<Seat>,
    role_in_play: Option<RoleInPlay>,
}

impl<'a> RoomContext<'a> {
    pub(crate) fn new(
        server: ServerContext<'a>,
        room: &'a RoomView,
        role_in_play: Option<RoleInPlay>,
    ) -> Self {
        Self {
            server,
            room,
            seat: server.state.seat(),
            role_in_play,
        }
    }

    pub(crate) fn send(&self, message: ClientMessage) {
        self.server.send(message);
    }

    pub(crate) fn send_to_game(&self, payload: &impl Tagged) {
        self.send(ClientMessage::Game(Payload::of(payload)));
    }

    pub(crate) fn party(&self) -> &'a PartyView {
        &self.server.state.party
    }

    /// Returns our journal of the room's game, unless the room has everything unlocked.
    pub(crate) fn journal_in_force(&self) -> Option<&'a Journal> {
        let journal = self.server.state.journal(&self.room.game.id)?;
        (!Choices(&self.room.options).unlocks_everything()).then_some(journal)
    }

    /// Returns whether this is a replay, in which nothing can be done.
    pub(crate) fn is_replay(&self) -> bool {
        self.server.state.status == Status::Replaying
    }

    /// Returns our seat, unless this is a replay. That calls its recorder by name, like anyone.
    pub(crate) fn live_seat(&self) -> Option<Seat> {
        self.seat.filter(|_| !self.is_replay())
    }

    pub(crate) fn is_you(&self, seat: Seat) -> bool {
        self.live_seat() == Some(seat)
    }

    pub(crate) fn own_name(&self) -> &'a String {
        &self.server.state.name
    }

    /// Returns the signals that are younger than `age`, the latest first, each with its age.
    pub(crate) fn signals(
        &self,
        now: Instant,
        age: Duration,
    ) -> impl Iterator<Item = (&'a Signal, Duration)> {
        let latest_first = self.server.state.signals.iter().rev();
        let aged =
            latest_first.map(move |(at, signal)| (signal, now.saturating_duration_since(*at)));
        aged.take_while(move |&(_, own_age)| own_age < age)
    }

    pub(crate) fn is_owner(&self) -> bool {
        self.seat.is_some() && self.seat == self.room.owner
    }

    /// Returns whether we have a seat in a game that counts for the ratings.
    pub(crate) fn is_playing_ranked(&self) -> bool {
        let table = self.server.state.table.as_ref();
        self.seat.is_some() && table.is_some_and(|table| table.latest().update.ranked)
    }

    /// Returns whether the game may wait for us. It may not while the clock runs for an opponent
    /// who is away.
    pub(crate) fn is_playing_alone(&self) -> bool {
        let table = self.server.state.table.as_ref();
        let stood_in = table.map_or(0, |table| table.latest().update.stood_in.len());
        let away = self.room.seats.iter().filter(|seat| !seat.present).count();
        let has_absent_opponent = self.is_playing_ranked() && away > stood_in;
        self.is_owner() && self.room.players() == 1 && !has_absent_opponent
    }

    /// Returns whether we are watching, and there is a free seat or one that is kept for us.
    pub(crate) fn can_take_seat(&self) -> bool {
        let name = &self.server.state.name;
        let is_kept = self.room.seats.iter().any(|seat| seat.is_held_by(name));
        self.seat.is_none() && (is_kept || self.room.free_seats > 0)
    }

    /// Asks for a seat: at once if there is one, or else as soon as there is.
    pub(crate) fn join_game(&self) {
        if self.can_take_seat() {
            self.send(ClientMessage::TakeSeat);
        } else {
            self.send(ClientMessage::Ready(true));
        }
    }

    /// Returns whether we only watch, and have not asked to play.
    pub(crate) fn may_ask_to_join(&self) -> bool {
        self.seat.is_none() && !self.server.state.is_waiting_for_seat()
    }

    pub(crate) fn name_of(&self, seat: Seat) -> &str {
        self.room.holder(seat).unwrap_or("Unclaimed")
    }

    /// Returns the name of the figure that stands for whoever holds a seat.
    pub(crate) fn figure_name_of(&self, seat: Seat) -> Option<&str> {
        let roles = &self.room.roles;
        let view = self.room.seats.get(seat.index());
        let is_bot = view.is_some_and(|view| view.bot.is_some());
        if is_bot && roles.is_empty() {
            return Some("bot");
        }

        if let Some(role_in_play) = self.role_in_play
            && let Some(role) = role_in_play(self.server.state, seat)
        {
            return Some(role);
        }
        if let Some(preferred) = view.and_then(|view| view.role.as_deref()) {
            return Some(preferred);
        }
        // Those who have asked for no role get them in turn.
        let role = roles.iter().cycle().nth(seat.index())?;
        Some(&role.label.id)
    }

    /// Returns the names of the people who are in the room, with the spectators first.
    pub(crate) fn people(&self) -> Vec<&str> {
        let spectators = &self.room.spectator_names;
        let mut names: Vec<&str> = spectators.iter().map(String::as_str).collect();
        for seat in self.room.seats.iter().rev() {
            if seat.present
                && seat.bot.is_none()
                && let Some(holder) = &seat.holder
            {
                names.push(holder);
            }
        }
        names
    }

    /// Returns a line such as "Waiting for Ada to start".
    pub(crate) fn waiting_for_owner(&self, action: &str) -> String {
        let owner = match self.room.owner {
            Some(seat) => self.name_of(seat),
            None => "a player",
        };
        format!("Waiting for {owner} to {action}")
    }
}
