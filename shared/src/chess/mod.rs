//! Chess at a table is a [`Line`] of moves, with clocks, resigning and offers of a draw.
//!
//! `cozy-chess` generates the moves. The endings, the notation and the engine are ours.

mod ending;
pub mod engine;
mod fen;
mod levels;
mod line;
mod messages;
mod moves;
mod pasted;
mod pgn;
mod position;
mod san;
mod saved;
mod setup;
mod takeback;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use cozy_chess::{Color as Colour, File, Piece, Rank, Square};

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
pub use ending::{Ending, Reason};
pub use fen::BadFen;
pub use levels::{Level, budget};
pub use line::Line;
pub use messages::{Action, Casual, Clocks, Event, View};
pub use moves::{Move, NoSuchMove};
pub use pgn::Header;
pub use position::{Position, colour_name};
pub use setup::{CASUAL, CLOCK_OPTION, COLOUR_OPTION, STAKES_OPTION};

const PLAYERS: usize = 2;
/// A seat waits this long before it may offer a draw again, so that offers are no way to pester.
const PLIES_BETWEEN_OFFERS: u32 = 2;
const NANOS_PER_MILLI: u32 = 1_000_000;

/// This is the whole state of one game of chess.
#[derive(Debug, Clone)]
pub struct Chess {
    line: Line,
    white: Seat,
    clocks: Option<Clocks>,
    /// This time has passed, but is too short to take off a clock yet.
    uncharged_time: Duration,
    /// This is the seat whose offer of a draw stands.
    draw_offer: Option<Seat>,
    /// Each seat may offer a draw once the game has this many plies.
    next_offer_ply: [u32; PLAYERS],
    ending: Option<Ending>,
    /// This is `None` in a ranked game.
    casual: Option<Casual>,
}

fn colour_of(seat: Seat, white: Seat) -> Colour {
    if seat == white {
        Colour::White
    } else {
        Colour::Black
    }
}

fn seat_of(colour: Colour, white: Seat) -> Seat {
    match colour {
        Colour::White => white,
        Colour::Black => white.next(PLAYERS),
    }
}

impl Chess {
    fn turn(&self) -> Colour {
        self.line.now().turn()
    }

    fn may_offer_draw(&self, seat: Seat) -> bool {
        let Some(&next_offer_ply) = self.next_offer_ply.get(seat.index()) else {
            return false;
        };
        let has_waited = self.line.moves().len() >= next_offer_ply as usize;
        has_waited && self.draw_offer.is_none() && self.ending.is_none()
    }

    fn is_draw_offered_to(&self, seat: Seat) -> bool {
        self.draw_offer.is_some_and(|offerer| offerer != seat)
    }

    fn offer_draw(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) -> Result<(), Illegal> {
        if !self.may_offer_draw(seat) {
            return Err(Illegal(
                "You have offered a draw already; play on for a move first.",
            ));
        }
        self.draw_offer = Some(seat);
        self.next_offer_ply[seat.index()] = self.line.moves().len() as u32 + PLIES_BETWEEN_OFFERS;
        emit(Event::OfferedDraw { seat });
        Ok(())
    }

    fn make_move(
        &mut self,
        seat: Seat,
        requested: Move,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let mover = self.turn();
        if colour_of(seat, self.white) != mover {
            return Err(Illegal::NOT_YOUR_TURN);
        }
        let before = self.line.now().clone();
        let played = self.line.play(requested)?;

        if let Some(clocks) = &mut self.clocks {
            clocks.add_increment(mover);
        }
        // Playing on declines a draw.
        if self.is_draw_offered_to(seat) {
            self.draw_offer = None;
        }

        if let Some(casual) = &mut self.casual {
            *casual = Casual::default();
        }

        let san = before.san(played);
        emit(Event::Moved { seat, san });
        if let Some(ending) = self.line.ending() {
            self.end(ending, emit);
        }
        Ok(())
    }

    fn run_out_of_time(&mut self, emit: &mut impl FnMut(Event)) {
        let side = self.turn();
        let reason = if position::can_mate(&self.line.now().board, !side) {
            Reason::Time
        } else {
            Reason::TimeWithoutMate
        };
        self.end(Ending::new(reason, side), emit);
    }

    fn end(&mut self, ending: Ending, emit: &mut impl FnMut(Event)) {
        self.ending = Some(ending);
        self.draw_offer = None;
        emit(Event::Ended(ending));
    }
}

impl Table for Chess {
    const GAME: GameKind = GameKind::new("chess", "Chess");
    const SEATS: RangeInclusive<usize> = PLAYERS..=PLAYERS;
    const RESIGNATION: Option<Action> = Some(Action::Resign);

    type Action = Action;
    type View = View;
    type Event = Event;
    type Bot = Level;
    type Saved = saved::SavedChess;

    fn options(_: Choices<'_>) -> Vec<RoomOption> {
        setup::options()
    }

    fn check_typed(_option: &str, text: &str) -> Result<(), String> {
        match setup::start_position(text) {
            Ok(_) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    }

    fn start(chosen: Choices<'_>, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        setup::start(chosen, opening)
    }

    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        if self.ending.is_some() {
            return Err(Illegal::GAME_OVER);
        }
        if seat.index() >= PLAYERS {
            return Err(Illegal::NOT_YOUR_TURN);
        }

        let is_offered = self.is_draw_offered_to(seat);
        match action {
            Action::Move(requested) => self.make_move(seat, requested, emit)?,
            Action::Resign => {
                let loser = colour_of(seat, self.white);
                self.end(Ending::new(Reason::Resignation, loser), emit);
            }
            // Two offers that cross on the wire agree.
            Action::OfferDraw | Action::AcceptDraw if is_offered => {
                self.end(Ending::new(Reason::Agreement, self.turn()), emit);
            }
            Action::DeclineDraw if is_offered => {
                self.draw_offer = None;
                emit(Event::DeclinedDraw { seat });
            }
            Action::OfferDraw => self.offer_draw(seat, emit)?,
            Action::AcceptDraw | Action::DeclineDraw => {
                return Err(Illegal("No draw is on offer."));
            }
            Action::AskTakeback => self.ask_takeback(seat, emit)?,
            Action::AcceptTakeback => self.accept_takeback(seat, emit)?,
            Action::DeclineTakeback => self.decline_takeback(seat, emit)?,
        }
        Ok(())
    }

    /// A takeback is of one particular move, so asking for one and granting it answer a state.
    fn is_aside(action: Action) -> bool {
        !matches!(
            action,
            Action::Move(_) | Action::AskTakeback | Action::AcceptTakeback
        )
    }

    fn waiting_for(&self) -> Option<Seat> {
        if self.ending.is_some() {
            return None;
        }
        Some(seat_of(self.turn(), self.white))
    }

    fn deadline(&self) -> Option<Duration> {
        if self.ending.is_some() {
            return None;
        }
        let left = self.clocks?.time_left(self.turn());
        Some(left.saturating_sub(self.uncharged_time))
    }

    fn elapse(&mut self, time: Duration, emit: &mut impl FnMut(Event)) {
        if self.ending.is_some() {
            return;
        }
        let side = self.turn();
        let Some(clocks) = &mut self.clocks else {
            return;
        };

        let passed = self.uncharged_time.saturating_add(time);
        let spare_nanos = passed.subsec_nanos() % NANOS_PER_MILLI;
        self.uncharged_time = Duration::from_nanos(spare_nanos.into());
        clocks.charge(side, passed);

        if clocks.time_left(side).is_zero() {
            self.run_out_of_time(emit);
        }
    }

    /// Chess hides nothing.
    fn deal_afresh(&mut self, _: &[Seat], _seed: u64) {}

    fn view(&self, viewer: Option<Seat>) -> View {
        View {
            viewer,
            white: self.white,
            start: self.line.start().to_string(),
            moves: self.line.moves().into(),
            clocks: self.clocks,
            offer: self.draw_offer,
            may_offer: viewer.is_some_and(|seat| self.may_offer_draw(seat)),
            ending: self.ending,
            casual: self.casual,
        }
    }

    fn describe<'a>(event: &Event, _: impl Fn(Seat) -> &'a str) -> (Option<Seat>, String) {
        match event {
            Event::Moved { seat, san } => (Some(*seat), format!("plays {san}")),
            Event::OfferedDraw { seat } => (Some(*seat), "offers a draw".into()),
            Event::DeclinedDraw { seat } => (Some(*seat), "declines the draw".into()),
            Event::Ended(ending) => (None, ending.words()),
            Event::AskedTakeback { seat } => (Some(*seat), "asks to take a move back".into()),
            Event::DeclinedTakeback { seat } => (Some(*seat), "declines the takeback".into()),
            Event::TookBack { seat } => (Some(*seat), "takes a move back".into()),
        }
    }

    fn showing_time(event: &Event) -> Duration {
        match event {
            Event::Ended(_) => Duration::from_millis(1500),
            _ => Duration::from_millis(160),
        }
    }

    fn seats(&self) -> usize {
        PLAYERS
    }

    fn progress(&self) -> String {
        format!("Move {}", self.line.now().move_number())
    }

    fn why_unranked(&self) -> Option<&'static str> {
        if self.casual.is_some() {
            return Some("casual");
        }
        (*self.line.start() != Position::default()).then_some("set up")
    }

    fn count_figures(event: &Event, add: &mut impl FnMut(Seat, &'static str, u32)) {
        if let Event::Moved { seat, san } = event {
            add(*seat, "Moves", 1);
            add(*seat, "Captures", san.contains('x').into());
            add(*seat, "Checks", san.ends_with(['+', '#']).into());
        }
    }

    fn finish(&self) -> Option<Finish> {
        let ending = self.ending?;
        let mut scores = vec![0; PLAYERS];
        let mut winners = Vec::new();
        if let Some(colour) = ending.winner() {
            let winner = seat_of(colour, self.white);
            scores[winner.index()] = 1;
            winners.push(winner);
        }
        Some(Finish {
            scores,
            winners,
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
