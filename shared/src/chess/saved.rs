//! A game of chess as a save slot holds it: a FEN, and the moves from there.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Chess, Clocks, Ending, Line, Move};
use crate::games::Seat;
use crate::saving::{UnsoundSave, require};
use crate::table::Table;

/// More than the fifty-move rule lets any game last.
const MOST_PLIES: usize = 13_000;

/// `Move`, `Clocks` and `Ending` are frozen by the protocol, so they can be stored as they are.
#[derive(Serialize, Deserialize)]
pub struct SavedChess {
    start: String,
    moves: Vec<Move>,
    white: u8,
    clocks: Option<Clocks>,
    offer: Option<u8>,
    offers_from: [u32; 2],
    ending: Option<Ending>,
}

impl From<&Chess> for SavedChess {
    fn from(game: &Chess) -> Self {
        let view = game.view(None);
        Self {
            start: view.start,
            moves: view.moves,
            white: game.white.0,
            clocks: game.clocks,
            offer: game.offer.map(|seat| seat.0),
            offers_from: game.offers_from,
            ending: game.ending,
        }
    }
}

impl TryFrom<SavedChess> for Chess {
    type Error = UnsoundSave;

    fn try_from(saved: SavedChess) -> Result<Self, UnsoundSave> {
        let SavedChess {
            start,
            moves,
            white,
            clocks,
            offer,
            offers_from,
            ending,
        } = saved;
        require("seat", white < 2 && offer.is_none_or(|seat| seat < 2))?;
        require("number of moves", moves.len() <= MOST_PLIES)?;
        let line = Line::replayed(&start, &moves).ok_or(UnsoundSave("move"))?;
        let ending = line.ending().or(ending);
        Ok(Self {
            line,
            white: Seat(white),
            clocks,
            spare: Duration::ZERO,
            offer: offer.map(Seat),
            offers_from,
            ending,
        })
    }
}
