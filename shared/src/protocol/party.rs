//! A room is a party that lasts for an evening. This module has what it keeps from game to game.

use serde::{Deserialize, Serialize};

use super::label::Label;
use crate::games::Seat;

/// A member gets this just before each [`RoomView`](super::RoomView).
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyView {
    /// These people have said that they are ready for the next game.
    pub ready: Vec<String>,
    pub suggestions: Vec<Suggestion>,
    /// These people watch for now, and get the next seats in this order.
    pub waiting: Vec<String>,
    /// Someone who has no seat can take over any of these from its bot.
    pub may_take_over: Vec<Seat>,
    pub set_aside: Vec<SetAside>,
    /// This many games have been finished in the room.
    pub games_played: u32,
    /// Whoever has won most comes first.
    pub tally: Vec<TallyRow>,
    /// These add to the standings of a game that is over.
    pub reports: Vec<Report>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub name: String,
    /// This is a game's id.
    pub game: String,
}

/// This is a game that the party has left halfway, and can take up again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetAside {
    pub game: Label,
    /// This says how far it had come, such as "Hand 3".
    pub level: String,
    pub is_ranked: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TallyRow {
    pub name: String,
    /// Each game that they have won has its id here, and how often.
    pub wins: Vec<(String, u32)>,
}

impl TallyRow {
    pub fn total(&self) -> u32 {
        self.wins
            .iter()
            .fold(0, |total, &(_, wins)| total.saturating_add(wins))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub seat: Seat,
    pub has_won: bool,
    /// Each of a hero's upgrades is here with its rank.
    pub build: Vec<(Label, u8)>,
    pub felled_by: Option<Label>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    Nice,
    Laugh,
    Wow,
    Oops,
    Help,
    GoodGame,
}

impl Reaction {
    pub const ALL: [Self; 6] = [
        Self::Nice,
        Self::Laugh,
        Self::Wow,
        Self::Oops,
        Self::Help,
        Self::GoodGame,
    ];
}

/// A signal is something that a member has let the room know without typing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal {
    pub name: String,
    /// This is `None` for a spectator.
    pub seat: Option<Seat>,
    pub kind: SignalKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SignalKind {
    Reaction(Reaction),
    /// They remind this seat that the table is waiting for it.
    Nudge(Seat),
    AskedForPause,
}
