//! These types are what a save keeps of the room around its game. They are a stored format.

use std::collections::BTreeMap;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Access;
use serde::{Deserialize, Serialize};

use crate::address::ClientAddress;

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
    /// The room counts against this address. A slot has none, as it may go to another server.
    #[serde(default)]
    pub opener: Option<ClientAddress>,
    /// Only a room's own autosave has anything here.
    #[serde(default)]
    pub party: SavedParty,
}

/// This is what a room keeps from one game to the next.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedParty {
    pub tally: Tally,
    /// This has how the room last had each other game set up, under the game's id.
    pub setups: BTreeMap<String, SavedSetup>,
    /// These bots have no seat in the present game, and come back for the next.
    pub benched_bots: Vec<String>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSetup {
    pub choices: BTreeMap<String, String>,
    pub round: u32,
    /// This has each bot's kind, under its name.
    pub bots: BTreeMap<String, String>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games_played: u32,
    /// This has how often each player has won each game, by name and then by the game's id.
    pub wins: BTreeMap<String, BTreeMap<String, u32>>,
    /// A finished game finishes again when its room moves to another node, and must count once.
    pub has_present_game: bool,
}

impl SavedRoom {
    /// Makes a slot's room its loader's, which nobody else has come to yet.
    pub(crate) fn open_for(&mut self, loader: &PlayerName, key: [u8; 32]) {
        for seat in self.seats.iter_mut().flatten() {
            seat.tenure.attendance = Attendance::NotCome;
        }
        if let Some(seat) = self.seat_of(loader) {
            seat.tenure.seniority = Seniority::Founder;
        }
        self.barred
            .retain(|barred| barred.name != loader.folded() && barred.key != Some(key));
    }

    /// A latecomer who had hardly played by the time of a save holds no seat in it that is needed.
    pub(crate) fn end_visits(&mut self, is_visit: impl Fn(Seat) -> bool) {
        for (seat, saved) in Seat::all().zip(&mut self.seats) {
            if let Some(saved) = saved
                && saved.tenure.seniority == Seniority::Latecomer
                && is_visit(seat)
            {
                saved.tenure.seniority = Seniority::Visitor;
            }
        }
    }

    /// Gives someone who has no seat the first that is not a bot's.
    pub(crate) fn ensure_seat_for(&mut self, player: &PlayerName) {
        if self.seat_of(player).is_some() {
            return;
        }
        let is_for_a_person =
            |seat: &&mut Option<SavedSeat>| seat.as_ref().is_none_or(|seat| seat.bot.is_none());
        if let Some(seat) = self.seats.iter_mut().find(is_for_a_person) {
            *seat = Some(SavedSeat {
                name: player.to_string(),
                bot: None,
                tenure: Tenure::default(),
                role: None,
            });
        }
    }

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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub name: String,
    /// This is the kind of bot, if the seat is a bot's.
    pub bot: Option<String>,
    #[serde(default)]
    pub tenure: Tenure,
    /// This is the role that its person had asked for.
    #[serde(default)]
    pub role: Option<String>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tenure {
    pub seniority: Seniority,
    pub attendance: Attendance,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Seniority {
    /// They were seated at the start, or have loaded the game.
    #[default]
    Founder,
    Latecomer,
    /// They came late and soon left, so their seat goes to whoever needs it.
    Visitor,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Attendance {
    /// Someone else has loaded the game, so it is no play of theirs yet.
    NotCome,
    /// They have done nothing in the game since they came, so it may push out no autosave of theirs.
    Come,
    #[default]
    OwedAutosave,
    /// They have the game as it was when they last played.
    Autosaved,
}

impl SavedSeat {
    pub(crate) fn is_held_by(&self, player: &PlayerName) -> bool {
        let name = self.name.parse::<PlayerName>();
        self.bot.is_none() && name.is_ok_and(|name| name == *player)
    }
}
