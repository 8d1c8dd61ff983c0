//! These types are what a save keeps of the room around its game. They are a stored format.

use std::collections::BTreeMap;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Access;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedRoom {
    /// A vacant seat is `None`.
    pub seats: Vec<Option<SavedSeat>>,
    /// This maps each option to its choice, for the room's next game.
    pub choices: BTreeMap<String, String>,
    pub round: u32,
    /// Only a room's own autosave can be of no game.
    pub between_games: bool,
    /// This says whether anyone has gone back to the game. That holds for every slot, and for the
    /// room that goes on from one.
    pub from_slot: bool,
    /// A slot has no owner, as whoever loads it owns its room.
    pub owner: Option<String>,
    pub access: Access,
    pub barred: Vec<Barred>,
    /// This says whether the game was under way, and not paused by anyone.
    pub was_playing: bool,
}

impl SavedRoom {
    pub(super) fn player_names(&self) -> Vec<String> {
        let taken_seats = self.seats.iter().flatten();
        taken_seats.map(|seat| seat.name.clone()).collect()
    }

    pub(super) fn seat_of(&mut self, player: &PlayerName) -> Option<&mut SavedSeat> {
        let mut taken_seats = self.seats.iter_mut().flatten();
        taken_seats.find(|seat| seat.is_held_by(player))
    }
}

/// This is someone whom a room's owner has kicked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Barred {
    /// The name is kept in its folded form.
    pub name: String,
    /// This is `None` if others in the room played from the same computer.
    pub key: Option<[u8; 32]>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub name: String,
    /// This is the kind of bot, if the seat is a bot's.
    pub bot: Option<String>,
}

impl SavedSeat {
    fn is_held_by(&self, player: &PlayerName) -> bool {
        let name = self.name.parse::<PlayerName>();
        self.bot.is_none() && name.is_ok_and(|name| name == *player)
    }
}
