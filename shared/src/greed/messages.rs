//! These are the payloads of Greed: what a player can do, what happens, and what a viewer sees.

use serde::{Deserialize, Serialize};

use super::dice::{Roll, Selection};
use super::farkle;
use super::rules::Rules;
use crate::games::Seat;
use crate::protocol::tags;
use crate::table::TableView;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Roll,
    /// In Farkle, this first keeps all the dice thrown that score.
    Bank,
    /// In Farkle, the player keeps these of the dice thrown, and rolls the rest.
    KeepAndRoll(Selection),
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
    /// In Farkle, this is a roll that its player has yet to pick from.
    Threw {
        seat: Seat,
        roll: Roll,
    },
    Kept {
        seat: Seat,
        dice: Roll,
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
    /// These are this turn's rolls so far, all of which scored. Of Farkle's, only the dice kept are
    /// here.
    pub rolls: Vec<Roll>,
    #[serde(skip)]
    pub rules: Rules,
    /// In Farkle, these dice wait for their player to pick among them.
    #[serde(skip)]
    pub thrown: Option<Roll>,
}

tags!(Action = 300, View = 301, Event = 302);

impl TableView for View {
    const TAG_WITH_EXTRA: u16 = 303;

    type Extra = (Rules, Option<Roll>);

    fn extra(&self) -> Self::Extra {
        (self.rules, self.thrown)
    }

    fn set_extra(&mut self, (rules, thrown): Self::Extra) {
        self.rules = rules;
        self.thrown = thrown;
    }
}

impl View {
    /// Returns the points of the dice that have been set aside, which a bust would lose.
    pub fn at_risk(&self) -> u32 {
        self.rules.variant.at_risk(&self.rolls)
    }

    /// Returns what banking now would keep.
    pub fn bankable(&self) -> u32 {
        let richest = self.thrown.as_ref().and_then(farkle::richest_keep);
        self.at_risk() + richest.map_or(0, |keep| keep.points)
    }

    /// Returns how many dice have not been set aside.
    pub fn dice_left(&self) -> usize {
        self.rules.variant.dice_left(&self.rolls)
    }

    /// Returns whether a seat has yet to get into the game, under rules that ask that.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.rules.variant.entry() > 0 && self.totals.get(seat.index()) == Some(&0)
    }

    /// Returns whether the next roll must score the [entry](super::Variant::entry).
    pub fn needs_entry(&self) -> bool {
        self.rolls.is_empty() && self.turn.is_some_and(|seat| self.is_out(seat))
    }

    pub fn is_last_round(&self) -> bool {
        self.rules.is_last_round(&self.totals)
    }
}
