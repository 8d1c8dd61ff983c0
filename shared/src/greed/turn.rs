//! This module plays a turn of Greed: its rolls, and the bank or the bust that ends it.

use rand::RngExt;

use super::dice::{Die, FACES, Roll, Selection};
use super::farkle::{self, Keep};
use super::messages::Event;
use super::rules::Variant;
use super::{Greed, classic};
use crate::games::Seat;
use crate::table::Illegal;

impl Greed {
    pub(super) fn roll(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) -> Result<(), Illegal> {
        if self.thrown.is_some() {
            return Err(Illegal("Keep at least one die that scores, or bank."));
        }
        let dice = (0..self.rules.variant.dice_left(&self.rolls)).map(|_| {
            let index = self.rng.random_range(0..FACES as u8);
            Die::ALL[usize::from(index)]
        });
        let roll = Roll::of(dice);
        self.score_roll(seat, roll, emit);
        Ok(())
    }

    pub(super) fn score_roll(&mut self, seat: Seat, roll: Roll, emit: &mut impl FnMut(Event)) {
        if self.rules.variant == Variant::Farkle {
            emit(Event::Threw { seat, roll });
            match farkle::richest_keep(&roll) {
                Some(_) => self.thrown = Some(roll),
                None => self.go_bust(seat, 0, emit),
            }
            return;
        }

        let needs_entry = self.rolls.is_empty() && self.totals[seat.index()] == 0;
        let points = classic::points(&roll);
        emit(Event::Rolled { seat, roll });
        if points == 0 || (needs_entry && points < classic::ENTRY) {
            self.go_bust(seat, points, emit);
        } else {
            self.rolls.push(roll);
        }
    }

    pub(super) fn keep_selection(
        &mut self,
        seat: Seat,
        selection: Selection,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        let thrown = self
            .thrown
            .ok_or(Illegal("There are no dice to pick from."))?;
        let keep = farkle::keep(&thrown, selection)
            .ok_or(Illegal("Keep at least one die, and only dice that score."))?;
        self.keep(seat, thrown, keep, emit);
        Ok(())
    }

    fn keep(&mut self, seat: Seat, thrown: Roll, keep: Keep, emit: &mut impl FnMut(Event)) {
        let dice = thrown.only(keep.selection);
        self.thrown = None;
        self.rolls.push(dice);
        emit(Event::Kept { seat, dice });
    }

    fn go_bust(&mut self, seat: Seat, points_of_roll: u32, emit: &mut impl FnMut(Event)) {
        emit(Event::Bust {
            seat,
            lost: self.rules.variant.at_risk(&self.rolls),
            too_low: points_of_roll > 0,
        });
        self.end_turn(seat);
    }

    pub(super) fn bank(&mut self, seat: Seat, emit: &mut impl FnMut(Event)) -> Result<(), Illegal> {
        if let Some(thrown) = self.thrown
            && let Some(keep) = farkle::richest_keep(&thrown)
        {
            self.keep(seat, thrown, keep, emit);
        }
        if self.rolls.is_empty() {
            return Err(Illegal("There is nothing to bank yet; roll first."));
        }

        let points = self.rules.variant.at_risk(&self.rolls);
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
        Ok(())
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
}
