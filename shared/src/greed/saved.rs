//! A game of Greed as a save slot holds it.

use serde::{Deserialize, Serialize};

use super::{Greed, Roll, TARGET};
use crate::games::Seat;
use crate::saving::{SavedRandom, UnsoundSave, require};
use crate::table::Table;

#[derive(Serialize, Deserialize)]
pub struct SavedGreed {
    random: SavedRandom,
    totals: Vec<u32>,
    first: u8,
    turn: Option<u8>,
    round: u32,
    /// Each is a list of faces.
    rolls: Vec<Roll>,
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
        }
    }
}

impl TryFrom<SavedGreed> for Greed {
    type Error = UnsoundSave;

    fn try_from(saved: SavedGreed) -> Result<Self, UnsoundSave> {
        let SavedGreed {
            random,
            totals,
            first,
            turn,
            round,
            rolls,
        } = saved;
        require("table", Self::SEATS.contains(&totals.len()))?;
        require(
            "seat",
            turn.into_iter()
                .chain([first])
                .all(|seat| usize::from(seat) < totals.len()),
        )?;
        require(
            "score",
            totals.iter().all(|&total| total < 1000 * TARGET)
                && rolls.len() < 10_000
                && round < 1 << 30,
        )?;
        Ok(Self {
            rng: random.into(),
            totals,
            first: Seat(first),
            turn: turn.map(Seat),
            round,
            rolls,
        })
    }
}
