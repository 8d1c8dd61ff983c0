//! This is the form in which a game of Greed is saved.

use serde::{Deserialize, Serialize};

use super::rules::{Rules, TARGETS, Variant};
use super::{Greed, Roll, farkle};
use crate::games::Seat;
use crate::saving::{SavedRandom, UnsoundSave, require};
use crate::table::Table;

// No game comes near these limits, and within them no sum can overflow.
const TOTAL_LIMIT: u32 = 5_000_000;
const ROLLS_LIMIT: usize = 10_000;
const ROUND_LIMIT: u32 = 1 << 30;

#[derive(Serialize, Deserialize)]
pub struct SavedGreed {
    random: SavedRandom,
    totals: Vec<u32>,
    first: u8,
    turn: Option<u8>,
    round: u32,
    /// Each roll is stored as a list of faces.
    rolls: Vec<Roll>,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    thrown: Option<Roll>,
}

impl From<&Greed> for SavedGreed {
    fn from(game: &Greed) -> Self {
        Self {
            random: (&game.rng).into(),
            totals: game.totals.clone(),
            first: game.first.0,
            turn: game.turn.map(|seat| seat.0),
            round: game.round,
            rolls: game.rolls.clone(),
            rules: game.rules,
            thrown: game.thrown,
        }
    }
}

impl TryFrom<SavedGreed> for Greed {
    type Error = UnsoundSave;

    fn try_from(saved: SavedGreed) -> Result<Self, UnsoundSave> {
        let seats = saved.totals.len();
        require("table", Self::SEATS.contains(&seats))?;

        let is_seated = |seat: u8| usize::from(seat) < seats;
        require("seat", is_seated(saved.first))?;
        require("seat", saved.turn.is_none_or(is_seated))?;

        require(
            "score",
            saved.totals.iter().all(|&total| total < TOTAL_LIMIT),
        )?;
        require("score", saved.rolls.len() < ROLLS_LIMIT)?;
        require("score", saved.round < ROUND_LIMIT)?;

        let variant = saved.rules.variant;
        require("target", TARGETS.contains(&saved.rules.target))?;
        require(
            "roll",
            saved
                .rolls
                .iter()
                .all(|roll| roll.dice().len() <= variant.dice()),
        )?;
        let can_be_picked_from = |thrown: Roll| {
            variant == Variant::Farkle
                && thrown.dice().len() == variant.dice_left(&saved.rolls)
                && farkle::richest_keep(&thrown).is_some()
        };
        require("roll", saved.thrown.is_none_or(can_be_picked_from))?;

        Ok(Self {
            rules: saved.rules,
            thrown: saved.thrown,
            rng: saved.random.into(),
            totals: saved.totals,
            first: Seat(saved.first),
            turn: saved.turn.map(Seat),
            round: saved.round,
            rolls: saved.rolls,
        })
    }
}
