//! Greed is a game of dice. A player rolls on for more, or banks before a roll scores nothing.

mod bots;
pub mod classic;
mod dice;
mod duel;
pub mod farkle;
mod messages;
mod odds;
mod rules;
mod saved;
mod turn;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, RoomOption};
use crate::saving::UnsoundSave;
use crate::table::{Finish, Illegal, Table};
pub use bots::{GreedBot, Hint};
pub use dice::{Die, MAX_DICE, Roll, Selection};
pub use messages::{Action, Event, View};
pub use rules::{FARKLE, RULES_OPTION, Rules, TARGET_OPTION, Variant};

/// This is the whole state of one game of Greed.
#[derive(Debug, Clone)]
pub struct Greed {
    rules: Rules,
    rng: ChaCha8Rng,
    totals: Vec<u32>,
    /// This seat begins each round.
    first: Seat,
    /// This is `None` once the game is over.
    turn: Option<Seat>,
    /// The first round is number 1.
    round: u32,
    /// These are this turn's rolls so far, all of which scored. Of Farkle's, only the dice kept are here.
    rolls: Vec<Roll>,
    /// In Farkle, these dice wait for their player to pick among them.
    thrown: Option<Roll>,
}

impl Greed {
    pub fn new(rules: Rules, opening: Opening) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(opening.seed);
        let first = opening.first_seat();
        Self {
            rules,
            rng,
            totals: vec![0; opening.seats],
            first,
            turn: Some(first),
            round: 1,
            rolls: Vec::new(),
            thrown: None,
        }
    }

    /// Returns the number of the round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    fn is_last_round(&self) -> bool {
        self.rules.is_last_round(&self.totals)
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
        Rules::options()
    }

    fn start(chosen: Choices<'_>, opening: Opening, _: &mut impl FnMut(Event)) -> Self {
        Self::new(Rules::chosen(chosen), opening)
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
            Action::Roll => self.roll(seat, emit),
            Action::Bank => self.bank(seat, emit),
            Action::KeepAndRoll(selection) => {
                self.keep_selection(seat, selection, emit)?;
                self.roll(seat, emit)
            }
        }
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
            rules: self.rules,
            thrown: self.thrown,
        }
    }

    fn describe<'a>(event: &Event, _: impl Fn(Seat) -> &'a str) -> (Option<Seat>, String) {
        match *event {
            Event::Rolled { seat, roll } => {
                let points = classic::points(&roll);
                (Some(seat), format!("rolls {}: {points}", roll.faces()))
            }
            Event::Threw { seat, roll } => (Some(seat), format!("rolls {}", roll.faces())),
            Event::Kept { seat, dice } => {
                let points = Variant::Farkle.points(&dice);
                (Some(seat), format!("keeps {}: {points}", dice.faces()))
            }
            Event::Bust {
                seat,
                too_low: true,
                ..
            } => (Some(seat), format!("needs {} to get in", classic::ENTRY)),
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
            Event::Kept { .. } => Duration::from_millis(450),
            Event::Rolled { .. } | Event::Threw { .. } | Event::Banked { .. } => {
                Duration::from_millis(900)
            }
            Event::Bust { .. } | Event::LastRound { .. } => Duration::from_millis(1400),
        }
    }

    fn seats(&self) -> usize {
        self.totals.len()
    }

    fn progress(&self) -> String {
        format!("Round {}", self.round)
    }

    /// Someone can join as a round begins.
    fn add_seat(&mut self) -> bool {
        let is_round_new =
            self.turn == Some(self.first) && self.rolls.is_empty() && self.thrown.is_none();
        let has_room = self.totals.len() < *Self::SEATS.end();
        if is_round_new && has_room {
            self.totals.push(0);
        }
        is_round_new && has_room
    }

    fn count_figures(event: &Event, add: &mut impl FnMut(Seat, &'static str, u32)) {
        match *event {
            Event::Banked { seat, .. } => add(seat, "Turns banked", 1),
            Event::Bust { seat, lost, .. } => {
                add(seat, "Busts", 1);
                add(seat, "Points lost", lost);
            }
            _ => {}
        }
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
