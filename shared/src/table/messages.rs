//! The payloads of every table. Tags 200 to 299 are these, and each game has a hundred of its own.

use serde::{Deserialize, Serialize};

use crate::games::Seat;
use crate::protocol::{Payload, tags};

/// Server to client: the table as this viewer may know it. Never skipped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// What an action must name in order to answer this state.
    pub number: u32,
    /// This is the viewer's first of this game, and `events` are its recent past.
    pub first: bool,
    pub events: Vec<Payload>,
    pub view: Payload,
    pub waiting_for: Option<Seat>,
    pub timer: Option<Timer>,
    /// The seat that is waited for has been still for so long that it can be given to a bot.
    pub idle: bool,
    /// People's seats that a bot is playing just now.
    pub stood_in: Vec<Seat>,
    /// False for a game from a save slot, or from a position that was set up.
    pub ranked: bool,
}

/// The time for one move, in milliseconds. More is left than is allowed while events still show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    pub left: u32,
    pub allowed: u32,
}

/// Client to server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    /// The number of the update that the player was looking at.
    pub answers: u32,
    pub action: Payload,
}

/// Client to server: let a bot play this seat. One's own, or one that is idle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandIn(pub Seat);

/// Client to server: I will play my seat myself again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeBack;

/// An event of the table itself rather than of its game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatEvent {
    BotTookOver(Seat),
    CameBack(Seat),
    RanOutOfTime(Seat),
}

tags!(
    Update = 200,
    Act = 201,
    StandIn = 202,
    TakeBack = 203,
    SeatEvent = 204
);
