//! This module describes how games went: one game's outcome, the boards, and a player's records.

use serde::{Deserialize, Serialize};

use super::label::Label;
use crate::games::Seat;

/// An outcome says how a game ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The verdict is an id such as `won` or `lost`, with a headline.
    pub verdict: Label,
    pub detail: String,
    /// Only a game that is played together has this.
    pub team_score: Option<u64>,
    /// This is the mode of the [`Board`] that the game counts for.
    pub mode: Option<Label>,
    /// The best comes first.
    pub standings: Vec<Standing>,
}

/// A standing says how one seat did in a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub seat: Seat,
    pub name: String,
    pub score: u64,
    pub note: String,
    pub role: Option<Label>,
    /// These are the game's own numbers, such as the damage dealt with each weapon.
    pub figures: Vec<(Label, u64)>,
}

/// A board lists the best games of one sort on a server, best first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub game: Label,
    /// The mode says which games these are, such as "Campaign, normal".
    pub mode: Label,
    /// This is 0 for a board of ratings, where each row is one player.
    pub team_size: u8,
    pub rows: Vec<BoardRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRow {
    pub names: Vec<String>,
    pub score: u64,
    /// The note says how it went, such as "Won in 10:00".
    pub note: String,
    /// The game went on from a slot, so parts of it may have been tried many times.
    pub loaded: bool,
}

/// A record says how a player has done at one game on a server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub game: Label,
    pub rating: u32,
    /// Their latest game changed the rating by this much.
    pub change: i32,
    /// These are the ids of the bots that they have beaten in a game of two.
    pub beaten: Vec<String>,
}
