//! Greed is played with five dice, to 5,000 points. A player rolls on for more, or banks before a
//! roll scores nothing.

mod bots;
mod duel;
mod messages;
mod odds;
mod saved;
mod scoring;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
pub use bots::{GreedBot, Hint};
pub use messages::{Action, Event, View};
pub use scoring::{DICE, Die, Roll};
use scoring::{FACES, at_risk, dice_left};

/// The first total to reach this brings on the end of the game.
pub const TARGET: u32 = 5000;
/// The first roll of a turn must score this much, until its player has banked once.
pub const ENTRY: u32 = 300;

/// The round in which someone reaches the target is the last.
fn is_last_round(totals: &[u32]) -> bool {
    totals.iter().any(|&total| total >= TARGET)
}

/// This is the whole state of one game of Greed.
#[derive(Debug, Clone)]
pub struct Greed {
    rng: ChaCha8Rng,
    totals: Vec<u32>,
    /// This seat begins each round.
    first: Seat,
    /// This is `None` once the game is over.
    turn: Option<Seat>,
    /// The first round is number 1.
    round: u32,
    /// These are this turn's rolls so far, all of which scored.
    rolls: Vec<Roll>,
}

impl Greed {
    pub fn new(opening: Opening) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(opening.seed);
        let first = opening.first_seat();
        Self {
            rng,
            totals: vec![0; opening.seats],
            first,
            turn: Some(first),
            round: 1,
            rolls: Vec::new(),
        }
    }

    /// Returns the number of the round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    fn throw(&mut self) -> Roll {
        let dice = (0..dice_left(&self.rolls)).map(|_| {
            let index = self.rng.random_range(0..FACES as u8);
            Die::ALL[usize::from(index)]
        });
        Roll::of(dice)
    }

    fn score_roll(&mut self, seat: Seat, roll: Roll, emit: &mut impl FnMut(Event)) {
        let needs_entry = self.rolls.is_empty() && self.totals[seat.index()] == 0;
        let points = roll.points();
        emit(Event::Rolled { seat, roll });

        if points == 0 || (needs_entry && points < ENTRY) {
            emit(Event::Bust {
                seat,
                lost: at_risk(&self.rolls),
                too_low: points > 0,
            });
            self.end_turn(seat);
        } else {
            self.rolls.push(roll);
        }
    }

    fn bank(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) {
        let points = at_risk(&self.rolls);
        let was_last_round = self.is_last_round();
        self.totals[seat.index()] += points;
        emit(Event::Banked {
            seat,
            points,
            total: self.totals[seat.index()],
        });

        self.end_turn(seat);
        if self.is_last_round() && !was_last_round && self.turn.is_some() {
            emit(Event::LastRound { seat });
        }
    }

    /// The game ends only with a round, so that everyone has had as many turns.
    fn end_turn(&mut self, seat: Seat) {
        self.rolls.clear();
        let next = seat.next(self.totals.len());
        let is_round_over = next == self.first;
        if is_round_over && self.is_last_round() {
            self.turn = None;
            return;
        }

        self.turn = Some(next);
        if is_round_over {
            self.round += 1;
        }
    }

    fn is_last_round(&self) -> bool {
        is_last_round(&self.totals)
    }
}

impl Table for Greed {
    const GAME: GameKind = GameKind::new("greed", "Greed");
    const SEATS: RangeInclusive<usize> = 2..=8;

    type Action = Action;
    type View = View;
    type Event = Event;
    type Bot = GreedBot;
    type Saved = saved::SavedGreed;

    fn options(_: Choices<'_>) -> Vec<RoomOption> {
        Vec::new()
    }

    fn start(_: Choices<'_>, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        Self::new(opening)
    }

    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let turn = self.turn.ok_or(Illegal::GAME_OVER)?;
        if seat != turn {
            return Err(Illegal::NOT_YOUR_TURN);
        }

        match action {
            Action::Roll => {
                let roll = self.throw();
                self.score_roll(seat, roll, emit);
            }
            Action::Bank if self.rolls.is_empty() => {
                return Err(Illegal("There is nothing to bank yet; roll first."));
            }
            Action::Bank => self.bank(seat, emit),
        }
        Ok(())
    }

    fn waiting_for(&self) -> Option<Seat> {
        self.turn
    }

    fn deal_afresh(&mut self, _: &[Seat], seed: u64) {
        self.rng = ChaCha8Rng::seed_from_u64(seed);
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View {
            viewer,
            totals: self.totals.clone(),
            first: self.first,
            turn: self.turn,
            rolls: self.rolls.clone(),
        }
    }

    fn describe<'a>(event: &Event, _: impl Fn(Seat) -> &'a str) -> (Option<Seat>, String) {
        match *event {
            Event::Rolled { seat, roll } => {
                let faces: String = roll.dice().map(|(die, _)| die.face().to_string()).collect();
                (Some(seat), format!("rolls {faces}: {}", roll.points()))
            }
            Event::Bust {
                seat,
                too_low: true,
                ..
            } => (Some(seat), format!("needs {ENTRY} to get in")),
            Event::Bust { seat, lost: 0, .. } => (Some(seat), "is bust".into()),
            Event::Bust { seat, lost, .. } => (Some(seat), format!("is bust, and loses {lost}")),
            Event::Banked {
                seat,
                points,
                total,
            } => (Some(seat), format!("banks {points}, and has {total}")),
            Event::LastRound { .. } => (None, "Last round!".into()),
        }
    }

    fn showing_time(event: &Event) -> Duration {
        match event {
            Event::Rolled { .. } | Event::Banked { .. } => Duration::from_millis(900),
            Event::Bust { .. } | Event::LastRound { .. } => Duration::from_millis(1400),
        }
    }

    fn seats(&self) -> usize {
        self.totals.len()
    }

    fn progress(&self) -> String {
        format!("Round {}", self.round)
    }

    fn finish(&self) -> Option<Finish> {
        if self.turn.is_some() {
            return None;
        }
        let detail = format!("Greed, in round {}", self.round);
        Some(Finish::by_highest(self.totals.clone(), detail))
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
