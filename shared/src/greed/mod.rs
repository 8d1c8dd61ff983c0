//! Greed: five dice, to 5,000. Roll on for more, or bank before a roll scores nothing.

mod bots;
mod duel;
mod odds;
mod saved;
mod scoring;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption, tags};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
pub use bots::{GreedBot, Hint};
pub use scoring::{Die, Roll};

pub const DICE: usize = 5;
pub const TARGET: u32 = 5000;
/// What the first roll of a turn must score, until a player has banked once.
pub const ENTRY: u32 = 300;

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
    /// `too_low`: the roll scored, but not enough to get into the game.
    Bust {
        seat: Seat,
        lost: u32,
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
    /// By seat. Above 0 means that the player is in the game.
    pub totals: Vec<u32>,
    /// Who begins each round.
    pub first: Seat,
    /// `None` once the game is over.
    pub turn: Option<Seat>,
    /// This turn's rolls so far, all of which scored.
    pub rolls: Vec<Roll>,
}

tags!(Action = 300, View = 301, Event = 302);

impl View {
    /// What banking would keep and a bust would lose.
    pub fn at_risk(&self) -> u32 {
        at_risk(&self.rolls)
    }

    pub fn dice_left(&self) -> usize {
        dice_left(&self.rolls)
    }

    /// Whether the next roll must score [`ENTRY`].
    pub fn needs_entry(&self) -> bool {
        self.rolls.is_empty()
            && self
                .turn
                .is_some_and(|seat| self.totals.get(seat.index()) == Some(&0))
    }

    pub fn is_last_round(&self) -> bool {
        self.totals.iter().any(|&total| total >= TARGET)
    }
}

fn at_risk(rolls: &[Roll]) -> u32 {
    rolls.iter().map(Roll::points).sum()
}

/// When all five have scored, all five come back.
fn dice_left(rolls: &[Roll]) -> usize {
    rolls
        .last()
        .map(Roll::unscored)
        .filter(|&left| left > 0)
        .unwrap_or(DICE)
}

#[derive(Debug, Clone)]
pub struct Greed {
    rng: ChaCha8Rng,
    totals: Vec<u32>,
    first: Seat,
    turn: Option<Seat>,
    /// Counted from 1.
    round: u32,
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

    /// Counted from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    fn throw(&mut self) -> Roll {
        Roll::of(
            (0..dice_left(&self.rolls)).map(|_| Die::ALL[self.rng.random_range(0..6u8) as usize]),
        )
    }

    fn score_roll(&mut self, seat: Seat, roll: Roll, tell: &mut impl FnMut(Event)) {
        let needs_entry = self.rolls.is_empty() && self.totals[seat.index()] == 0;
        let points = roll.points();
        tell(Event::Rolled { seat, roll });
        if points == 0 || needs_entry && points < ENTRY {
            tell(Event::Bust {
                seat,
                lost: at_risk(&self.rolls),
                too_low: points > 0,
            });
            self.end_turn(seat);
        } else {
            self.rolls.push(roll);
        }
    }

    fn bank(&mut self, seat: Seat, tell: &mut impl FnMut(Event)) {
        let points = at_risk(&self.rolls);
        let was_last_round = self.is_last_round();
        self.totals[seat.index()] += points;
        tell(Event::Banked {
            seat,
            points,
            total: self.totals[seat.index()],
        });
        self.end_turn(seat);
        if self.is_last_round() && !was_last_round && self.turn.is_some() {
            tell(Event::LastRound { seat });
        }
    }

    /// The game ends only with a round, so that everyone has had as many turns.
    fn end_turn(&mut self, seat: Seat) {
        self.rolls.clear();
        let next = seat.next(self.totals.len());
        self.turn = (next != self.first || !self.is_last_round()).then_some(next);
        self.round += u32::from(self.turn == Some(self.first));
    }

    fn is_last_round(&self) -> bool {
        self.totals.iter().any(|&total| total >= TARGET)
    }
}

impl Table for Greed {
    const GAME: GameKind = GameKind::Greed;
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
        tell: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        if self.turn.ok_or(Illegal::GAME_OVER)? != seat {
            return Err(Illegal::NOT_YOUR_TURN);
        }
        match action {
            Action::Roll => {
                let roll = self.throw();
                self.score_roll(seat, roll, tell);
            }
            Action::Bank if self.rolls.is_empty() => {
                return Err(Illegal("There is nothing to bank yet; roll first."));
            }
            Action::Bank => self.bank(seat, tell),
        }
        Ok(())
    }

    fn waiting_for(&self) -> Option<Seat> {
        self.turn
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
        Duration::from_millis(match event {
            Event::Rolled { .. } => 900,
            Event::Bust { .. } | Event::LastRound { .. } => 1400,
            Event::Banked { .. } => 900,
        })
    }

    fn seats(&self) -> usize {
        self.totals.len()
    }

    fn progress(&self) -> String {
        format!("Round {}", self.round)
    }

    fn finish(&self) -> Option<Finish> {
        self.turn.is_none().then(|| {
            Finish::by_highest(
                self.totals.clone(),
                format!("Greed, in round {}", self.round),
            )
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
