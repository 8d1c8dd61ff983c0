//! This module describes a room as its members see it, whatever its game.

use serde::{Deserialize, Serialize};

use super::label::Label;
use super::options::RoomOption;
use super::results::Outcome;
use crate::games::Seat;

/// This says who may come into a room.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// A private room is not listed, so only its code leads there.
    pub private: bool,
    pub no_spectators: bool,
}

/// A room's members see this much of it. Replays hold it by name, so its fields keep theirs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    pub code: String,
    pub game: Label,
    pub phase: Phase,
    /// This is `None` while no player is in the room.
    pub owner: Option<Seat>,
    pub seats: Vec<SeatView>,
    pub free_seats: u8,
    /// Only the first few are named, in order of arrival.
    pub spectator_names: Vec<String>,
    pub spectators: u32,
    pub options: Vec<RoomOption>,
    /// The owner can add these kinds of bot.
    pub bots: Vec<Label>,
    /// A player can take one of these roles.
    pub roles: Vec<Role>,
    /// This game lets its owner pause others. Where that is not so, any player can resume it.
    pub owner_may_pause: bool,
    /// The owner can give away the seat of someone who is absent.
    pub owner_may_give: bool,
    pub access: Access,
    /// The room has come back after the server stopped, and any player may resume it.
    pub recovered: bool,
    /// A paused game goes on in this many seconds.
    pub countdown: Option<u8>,
    /// The latest autosave has failed.
    pub unsaved: bool,
    /// The game is paused for as long as the server cannot store its moves.
    pub stalled: bool,
}

impl RoomView {
    /// Returns a room that has nothing but a game under way, and these seats.
    pub fn playing(game: Label, seats: Vec<SeatView>) -> Self {
        Self {
            code: String::new(),
            game,
            phase: Phase::Playing,
            owner: None,
            seats,
            free_seats: 0,
            spectator_names: Vec::new(),
            spectators: 0,
            options: Vec::new(),
            bots: Vec::new(),
            roles: Vec::new(),
            owner_may_pause: false,
            owner_may_give: false,
            access: Access::default(),
            recovered: false,
            countdown: None,
            unsaved: false,
            stalled: false,
        }
    }

    /// Returns the seat that `name` is playing in now.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        for (seat, view) in Seat::all().zip(&self.seats) {
            if view.present && view.is_held_by(name) {
                return Some(seat);
            }
        }
        None
    }

    pub fn holder(&self, seat: Seat) -> Option<&str> {
        self.seats.get(seat.index())?.holder.as_deref()
    }

    /// Returns how many people are playing now.
    pub fn players(&self) -> usize {
        self.seats
            .iter()
            .filter(|seat| seat.present && seat.bot.is_none())
            .count()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Gathering,
    Playing,
    Paused,
    Finished(Outcome),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// This is `None` for a seat in a running game that anyone may take.
    pub holder: Option<String>,
    pub present: bool,
    /// This is the holder's kind, if the holder is a bot. A bot is always present.
    pub bot: Option<Label>,
    /// This is the id of the role that the holder has asked for.
    pub role: Option<String>,
}

impl SeatView {
    /// Returns the seat of a person who is there.
    pub fn of_person(name: &str) -> Self {
        Self {
            holder: Some(name.into()),
            present: true,
            bot: None,
            role: None,
        }
    }

    /// Returns whether the seat is this person's. A bot of the same name does not count.
    pub fn is_held_by(&self, name: &str) -> bool {
        self.bot.is_none() && self.holder.as_deref() == Some(name)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub name: String,
    /// This is `None` for a spectator.
    pub seat: Option<Seat>,
    pub text: String,
}

/// A role is something that a player can be, such as one of the survivor game's heroes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Role {
    pub label: Label,
    pub blurb: String,
}
