//! A save holds a game of chess as a FEN, and the moves from there.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Casual, Chess, Clocks, Ending, Line, Move, PLAYERS};
use crate::games::Seat;
use crate::saving::{UnsoundSave, require};

/// This is longer than the fifty-move rule lets any game last.
const MAX_PLIES: usize = 13_000;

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
    #[serde(default)]
    casual: Option<Casual>,
}

impl From<&Chess> for SavedChess {
    fn from(game: &Chess) -> Self {
        Self {
            start: game.line.start().to_string(),
            moves: game.line.moves().to_vec(),
            white: game.white.0,
            clocks: game.clocks,
            offer: game.draw_offer.map(|seat| seat.0),
            offers_from: game.next_offer_ply,
            ending: game.ending,
            casual: game.casual,
        }
    }
}

impl TryFrom<SavedChess> for Chess {
    type Error = UnsoundSave;

    fn try_from(saved: SavedChess) -> Result<Self, UnsoundSave> {
        require("seat", usize::from(saved.white) < PLAYERS)?;
        require(
            "seat",
            saved.offer.is_none_or(|seat| usize::from(seat) < PLAYERS),
        )?;
        let asker = saved.casual.and_then(|casual| casual.asked_by);
        require("seat", asker.is_none_or(|seat| seat.index() < PLAYERS))?;
        require("number of moves", saved.moves.len() <= MAX_PLIES)?;

        let line = Line::replayed(&saved.start, &saved.moves).ok_or(UnsoundSave("move"))?;
        let ending = line.ending().or(saved.ending);
        Ok(Self {
            line,
            white: Seat(saved.white),
            clocks: saved.clocks,
            uncharged_time: Duration::ZERO,
            draw_offer: saved.offer.map(Seat),
            next_offer_ply: saved.offers_from,
            ending,
            casual: saved.casual,
        })
    }
}
