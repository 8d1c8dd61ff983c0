//! These are the lists that a player picks from in the lobby: rooms and slots.

use serde::{Deserialize, Serialize};

use super::label::Label;
use super::room::Access;

/// Each room has one of these in the lobby's list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: String,
    pub game: Label,
    /// This says how far the room has come, such as "Gathering" or "Level 2".
    pub status: String,
    pub players: Vec<String>,
    pub free_seats: u8,
    pub spectators: u32,
    /// A seat is kept for whoever gets this list. Only they are shown a room that is private.
    pub kept_for_you: bool,
    pub access: Access,
}

/// A list that does not fit on one page comes with this.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomPages {
    /// There are this many public rooms in all.
    pub rooms: u32,
    /// The page before and the page after begin at these codes.
    pub previous: Option<String>,
    pub next: Option<String>,
}

/// Each slot has one of these in its player's list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotSummary {
    pub name: String,
    pub game: Label,
    /// This says how far the game had come, such as "Level 2: Sunken Keep".
    pub level: String,
    pub seconds_played: u64,
    pub players: Vec<String>,
    /// The time is in seconds since 1970, UTC.
    pub saved_at: i64,
    /// The slot was left by a room that was abandoned. The server prunes these.
    pub automatic: bool,
}
