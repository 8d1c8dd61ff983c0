//! Chess at a table: a [`Line`] of moves, with clocks, resigning and offers of a draw.
//!
//! `cozy-chess` generates the moves. The endings, the notation and the engine are ours.

pub mod engine;
mod fen;
mod levels;
mod line;
mod notation;
mod position;
mod saved;
mod setup;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use cozy_chess::{Color as Colour, File, Piece, Rank, Square};
use serde::{Deserialize, Serialize};

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption, tags};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
pub use fen::BadFen;
pub use levels::{Level, budget};
pub use line::{Ending, Line, Reason};
pub use notation::Header;
pub use position::{Move, NoSuchMove, Position};

pub fn colour_name(colour: Colour) -> &'static str {
    ["White", "Black"][colour as usize]
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Move(Move),
    Resign,
    /// It stands until the other side moves or declines.
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Moved { seat: Seat, san: String },
    OfferedDraw { seat: Seat },
    DeclinedDraw { seat: Seat },
    Ended(Ending),
}

/// In milliseconds. The clock of the side to move runs, from the start of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    pub at_first: u32,
    /// Added after each move.
    pub increment: u32,
    /// White's and Black's.
    pub left: [u32; 2],
}

/// Nothing in chess is hidden.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub viewer: Option<Seat>,
    pub white: Seat,
    /// As a FEN.
    pub start: String,
    pub moves: Vec<Move>,
    pub clocks: Option<Clocks>,
    pub offer: Option<Seat>,
    pub may_offer: bool,
    pub ending: Option<Ending>,
}

tags!(Action = 500, View = 501, Event = 502);

impl View {
    pub fn colour_of(&self, seat: Seat) -> Colour {
        if seat == self.white {
            Colour::White
        } else {
            Colour::Black
        }
    }

    pub fn seat_of(&self, colour: Colour) -> Seat {
        if colour == Colour::White {
            self.white
        } else {
            self.white.next(2)
        }
    }

    pub fn line(&self) -> Option<Line> {
        Line::replayed(&self.start, &self.moves)
    }
}

#[derive(Debug, Clone)]
pub struct Chess {
    line: Line,
    white: Seat,
    clocks: Option<Clocks>,
    /// Time that has passed, but is too short to take off a clock yet.
    spare: Duration,
    offer: Option<Seat>,
    /// By seat: the number of plies from which it may offer a draw again. Offers must not be a way to pester.
    offers_from: [u32; 2],
    ending: Option<Ending>,
}

impl Chess {
    fn colour_of(&self, seat: Seat) -> Colour {
        if seat == self.white {
            Colour::White
        } else {
            Colour::Black
        }
    }

    fn seat_of(&self, colour: Colour) -> Seat {
        if colour == Colour::White {
            self.white
        } else {
            self.white.next(2)
        }
    }

    fn may_offer(&self, seat: Seat) -> bool {
        let is_due = self
            .offers_from
            .get(seat.index())
            .is_some_and(|&from| self.line.moves().len() >= from as usize);
        is_due && self.offer.is_none() && self.ending.is_none()
    }

    fn make_move(
        &mut self,
        seat: Seat,
        wish: Move,
        tell: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let before = self.line.now().clone();
        if self.colour_of(seat) != before.turn() {
            return Err(Illegal::NOT_YOUR_TURN);
        }
        let played = self.line.play(wish)?;
        if let Some(Clocks {
            increment, left, ..
        }) = &mut self.clocks
        {
            left[before.turn() as usize] = left[before.turn() as usize].saturating_add(*increment);
        }
        self.offer.take_if(|offerer| *offerer != seat);
        tell(Event::Moved {
            seat,
            san: before.san(played),
        });
        if let Some(ending) = self.line.ending() {
            self.end(ending, tell);
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending, tell: &mut impl FnMut(Event)) {
        self.ending = Some(ending);
        self.offer = None;
        tell(Event::Ended(ending));
    }
}

impl Table for Chess {
    const GAME: GameKind = GameKind::Chess;
    const SEATS: RangeInclusive<usize> = 2..=2;

    type Action = Action;
    type View = View;
    type Event = Event;
    type Bot = Level;
    type Saved = saved::SavedChess;

    fn options(_: Choices<'_>) -> Vec<RoomOption> {
        setup::options()
    }

    fn check_typed(_option: &str, text: &str) -> Result<(), String> {
        setup::start_position(text)
            .map(drop)
            .map_err(|error| error.to_string())
    }

    fn start(chosen: Choices<'_>, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        setup::start(chosen, opening)
    }

    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        tell: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        if self.ending.is_some() {
            return Err(Illegal::GAME_OVER);
        } else if seat.index() >= self.seats() {
            return Err(Illegal::NOT_YOUR_TURN);
        }
        let is_offered = self.offer.is_some_and(|offerer| offerer != seat);
        match action {
            Action::Move(wish) => self.make_move(seat, wish, tell)?,
            Action::Resign => {
                self.end(Ending::new(Reason::Resignation, self.colour_of(seat)), tell);
            }
            // Two offers that cross on the wire agree.
            Action::OfferDraw | Action::AcceptDraw if is_offered => {
                self.end(Ending::new(Reason::Agreement, self.line.now().turn()), tell);
            }
            Action::DeclineDraw if is_offered => {
                self.offer = None;
                tell(Event::DeclinedDraw { seat });
            }
            Action::OfferDraw if self.may_offer(seat) => {
                self.offer = Some(seat);
                self.offers_from[seat.index()] = self.line.moves().len() as u32 + 2;
                tell(Event::OfferedDraw { seat });
            }
            Action::OfferDraw => {
                return Err(Illegal(
                    "You have offered a draw already; play on for a move first.",
                ));
            }
            Action::AcceptDraw | Action::DeclineDraw => {
                return Err(Illegal("No draw is on offer."));
            }
        }
        Ok(())
    }

    fn is_aside(action: Action) -> bool {
        !matches!(action, Action::Move(_))
    }

    fn waiting_for(&self) -> Option<Seat> {
        self.ending
            .is_none()
            .then(|| self.seat_of(self.line.now().turn()))
    }

    fn deadline(&self) -> Option<Duration> {
        let left =
            self.clocks.filter(|_| self.ending.is_none())?.left[self.line.now().turn() as usize];
        Some(Duration::from_millis(left.into()).saturating_sub(self.spare))
    }

    fn elapse(&mut self, time: Duration, tell: &mut impl FnMut(Event)) {
        let (Some(clocks), None, turn) = (&mut self.clocks, self.ending, self.line.now().turn())
        else {
            return;
        };
        let passed = self.spare.saturating_add(time);
        self.spare = Duration::from_nanos((passed.subsec_nanos() % 1_000_000).into());
        let left = &mut clocks.left[turn as usize];
        *left = left.saturating_sub(passed.as_millis().try_into().unwrap_or(u32::MAX));
        if *left == 0 {
            let reason = if self.line.now().can_mate(!turn) {
                Reason::Time
            } else {
                Reason::TimeWithoutMate
            };
            self.end(Ending::new(reason, turn), tell);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View {
            viewer,
            white: self.white,
            start: self.line.positions()[0].to_string(),
            moves: self.line.moves().into(),
            clocks: self.clocks,
            offer: self.offer,
            may_offer: viewer.is_some_and(|seat| self.may_offer(seat)),
            ending: self.ending,
        }
    }

    fn describe<'a>(event: &Event, _: impl Fn(Seat) -> &'a str) -> (Option<Seat>, String) {
        match event {
            Event::Moved { seat, san } => (Some(*seat), format!("plays {san}")),
            Event::OfferedDraw { seat } => (Some(*seat), "offers a draw".into()),
            Event::DeclinedDraw { seat } => (Some(*seat), "declines the draw".into()),
            Event::Ended(ending) => (None, ending.words()),
        }
    }

    fn showing_time(event: &Event) -> Duration {
        Duration::from_millis(if matches!(event, Event::Ended(_)) {
            1500
        } else {
            160
        })
    }

    fn seats(&self) -> usize {
        2
    }

    fn progress(&self) -> String {
        format!("Move {}", self.line.now().move_number())
    }

    fn is_ranked(&self) -> bool {
        self.line.positions()[0] == Position::default()
    }

    fn finish(&self) -> Option<Finish> {
        let ending = self.ending?;
        let winner = ending.winner().map(|colour| self.seat_of(colour));
        let scores = Seat::all()
            .take(2)
            .map(|seat| u32::from(winner == Some(seat)))
            .collect();
        Some(Finish {
            scores,
            winners: winner.into_iter().collect(),
            detail: ending.words(),
        })
    }

    fn save(&self) -> Self::Saved {
        self.into()
    }

    fn load(saved: Self::Saved) -> Result<Self, UnsoundSave> {
        saved.try_into()
    }
}

#[cfg(test)]
mod tests;
