//! What every game's rooms and slots look like from outside.

use serde::{Deserialize, Serialize};

use crate::games::{GameKind, Seat};

/// An id for programs, with text to show where the id is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    pub text: String,
}

impl Label {
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into() }
    }
}

impl From<GameKind> for Label {
    fn from(game: GameKind) -> Self {
        Self::new(game.id(), game.title())
    }
}

/// A line in the lobby's list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: String,
    pub game: Label,
    /// Such as "Gathering" or "Level 2".
    pub status: String,
    pub players: Vec<String>,
    pub free_seats: u8,
    pub spectators: u32,
}

/// A room as its members see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    pub code: String,
    pub game: Label,
    pub phase: Phase,
    /// `None` while no player is in the room.
    pub owner: Option<Seat>,
    pub seats: Vec<SeatView>,
    pub free_seats: u8,
    /// The first few, in order of arrival.
    pub spectator_names: Vec<String>,
    pub spectators: u32,
    pub options: Vec<RoomOption>,
}

impl RoomView {
    /// The seat that `name` is playing in now.
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        let mut seats = Seat::all().zip(&self.seats);
        let (seat, _) = seats.find(|(_, seat)| seat.present && seat.holder.as_deref() == Some(name))?;
        Some(seat)
    }

    pub fn holder(&self, seat: Seat) -> Option<&str> {
        self.seats.get(seat.index())?.holder.as_deref()
    }

    /// How many players are in the room now.
    pub fn players(&self) -> usize {
        self.seats.iter().filter(|seat| seat.present).count()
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
    /// `None` for a seat in a running game that anyone may take.
    pub holder: Option<String>,
    pub present: bool,
}

/// Something that the owner picks before the start, such as the map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOption {
    pub label: Label,
    pub choices: Vec<Label>,
    /// The id of one of `choices`.
    pub chosen: String,
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Such as `won` or `lost`, with a headline.
    pub verdict: Label,
    pub detail: String,
    /// In a game that is played together.
    pub team_score: Option<u64>,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub score: u64,
    pub note: String,
}

/// A line in a player's list of slots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSummary {
    pub name: String,
    pub game: Label,
    /// How far the game had come, such as "Level 2: Sunken Keep".
    pub level: String,
    pub seconds_played: u64,
    pub players: Vec<String>,
    /// Seconds since 1970, UTC.
    pub saved_at: i64,
}
