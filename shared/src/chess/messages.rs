//! These are the payloads of chess: what a player can do, what happens, and what a viewer sees.

use std::time::Duration;

use cozy_chess::Color;
use serde::{Deserialize, Serialize};

use super::ending::Ending;
use super::line::Line;
use super::moves::Move;
use crate::games::Seat;
use crate::protocol::tags;
use crate::table::TableView;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Move(Move),
    Resign,
    /// An offer stands until the other side moves or declines.
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// In a casual game, the player asks to take their latest move back. Any move ends the request.
    AskTakeback,
    AcceptTakeback,
    DeclineTakeback,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Moved { seat: Seat, san: String },
    OfferedDraw { seat: Seat },
    DeclinedDraw { seat: Seat },
    Ended(Ending),
    AskedTakeback { seat: Seat },
    DeclinedTakeback { seat: Seat },
    TookBack { seat: Seat },
}

/// A casual game has this, for its takebacks.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casual {
    pub asked_by: Option<Seat>,
    /// One has been declined since the latest move.
    pub is_declined: bool,
}

/// The clocks count in milliseconds. That of the side to move runs, from the start of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    pub at_first: u32,
    /// This is added after each move.
    pub increment: u32,
    /// White's time comes first.
    pub left: [u32; 2],
}

impl Clocks {
    pub(super) fn time_left(&self, side: Color) -> Duration {
        Duration::from_millis(self.left[side as usize].into())
    }

    pub(super) fn add_increment(&mut self, side: Color) {
        let left = &mut self.left[side as usize];
        *left = left.saturating_add(self.increment);
    }

    /// Takes the whole milliseconds of `time` off one side's clock.
    pub(super) fn charge(&mut self, side: Color, time: Duration) {
        let milliseconds = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let left = &mut self.left[side as usize];
        *left = left.saturating_sub(milliseconds);
    }
}

/// A viewer sees the whole game, as nothing in chess is hidden.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub viewer: Option<Seat>,
    pub white: Seat,
    /// The starting position is written as a FEN.
    pub start: String,
    pub moves: Vec<Move>,
    pub clocks: Option<Clocks>,
    /// This is the seat whose offer of a draw stands.
    pub offer: Option<Seat>,
    pub may_offer: bool,
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub casual: Option<Casual>,
}

tags!(Action = 500, View = 501, Event = 502);

impl TableView for View {
    const TAG_WITH_EXTRA: u16 = 503;

    type Extra = Option<Casual>;

    fn extra(&self) -> Option<Casual> {
        self.casual
    }

    fn set_extra(&mut self, casual: Option<Casual>) {
        self.casual = casual;
    }
}

impl View {
    pub fn is_asked_for_takeback(&self) -> bool {
        let asker = self.casual.and_then(|casual| casual.asked_by);
        self.ending.is_none() && self.viewer.is_some() && asker.is_some() && asker != self.viewer
    }

    pub fn colour_of(&self, seat: Seat) -> Color {
        super::colour_of(seat, self.white)
    }

    pub fn seat_of(&self, colour: Color) -> Seat {
        super::seat_of(colour, self.white)
    }

    /// Replays the game. Returns `None` if its start or a move is not legal.
    pub fn line(&self) -> Option<Line> {
        Line::replayed(&self.start, &self.moves)
    }
}
