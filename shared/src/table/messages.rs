//! These are the payloads that every table shares. They have the tags from 200 to 299, and each
//! game has a hundred of its own.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::games::Seat;
use crate::protocol::{Payload, tags};

/// After this long without a move, a seat can be given to a bot.
pub const IDLE_AFTER: Duration = Duration::from_secs(20);

/// The server sends the table as this viewer may know it. No update is ever skipped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// An action must name this number in order to answer this state.
    pub number: u32,
    /// This is the viewer's first of this game, and `events` are its recent past.
    pub first: bool,
    pub events: Vec<Payload>,
    pub view: Payload,
    pub waiting_for: Option<Seat>,
    pub timer: Option<Timer>,
    /// The seat that is waited for has been still for so long that it can be given to a bot.
    pub idle: bool,
    /// These seats are people's, but a bot is playing them just now.
    pub stood_in: Vec<Seat>,
    /// This is false for a game from a slot, or from a position that was set up.
    pub ranked: bool,
}

/// A timer gives the time for one move, in milliseconds. More is left than is allowed while events
/// still show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    pub left: u32,
    pub allowed: u32,
}

/// A client sends one of its game's actions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Act {
    /// This is the number of the update that the player was looking at.
    pub answers: u32,
    pub action: Payload,
}

/// A client asks that a bot play this seat, which is its own or an idle one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandIn(pub Seat);

/// A client says that its player will play their seat again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeBack;

/// These events belong to the table itself rather than to its game.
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
