//! These are the payloads of Greed: what a player can do, what happens, and what a viewer sees.

use serde::{Deserialize, Serialize};

use super::is_last_round;
use super::scoring::{Roll, at_risk, dice_left};
use crate::games::Seat;
use crate::protocol::tags;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Roll,
    Bank,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Rolled {
        seat: Seat,
        roll: Roll,
    },

    Bust {
        seat: Seat,
        lost: u32,
        /// The roll scored, but not enough to get into the game.
        too_low: bool,
    },
    Banked {
        seat: Seat,
        points: u32,
        total: u32,
    },
    /// This seat is the first to reach the target, and others have their last turn to come.
    LastRound {
        seat: Seat,
    },
}

/// Everything in Greed but the coming dice is public.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub viewer: Option<Seat>,
    /// Each seat has one total. Above 0 means that the player is in the game.
    pub totals: Vec<u32>,
    /// This seat begins each round.
    pub first: Seat,
    /// This is `None` once the game is over.
    pub turn: Option<Seat>,
    /// These are this turn's rolls so far, all of which scored.
    pub rolls: Vec<Roll>,
}

tags!(Action = 300, View = 301, Event = 302);

impl View {
    /// Returns what banking would keep and a bust would lose.
    pub fn at_risk(&self) -> u32 {
        at_risk(&self.rolls)
    }

    pub fn dice_left(&self) -> usize {
        dice_left(&self.rolls)
    }

    /// Returns whether the next roll must score [`ENTRY`](super::ENTRY).
    pub fn needs_entry(&self) -> bool {
        let Some(seat) = self.turn else { return false };
        self.rolls.is_empty() && self.totals.get(seat.index()) == Some(&0)
    }

    pub fn is_last_round(&self) -> bool {
        is_last_round(&self.totals)
    }
}
