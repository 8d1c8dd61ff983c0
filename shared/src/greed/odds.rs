//! This module has the chances of a roll, and finds the best play of one turn for any way of
//! valuing its end.
//!
//! Points count in units of 50 here, as every score is a multiple of that.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::ENTRY;
use super::scoring::{DICE, Die, FACES, Roll};

pub(super) const UNIT: u32 = 50;

pub(super) const fn to_units(points: u32) -> usize {
    (points / UNIT) as usize
}

/// An outcome is one way for a roll to score.
#[derive(Clone, Copy)]
struct Outcome {
    units: usize,
    next_dice: usize,
    chance: f64,
}

/// Each number of dice has the list of its outcomes.
static OUTCOMES: LazyLock<[Vec<Outcome>; DICE + 1]> =
    LazyLock::new(|| std::array::from_fn(list_outcomes));

fn list_outcomes(dice: usize) -> Vec<Outcome> {
    let mut ways_by_result = BTreeMap::new();
    for roll in every_roll(dice) {
        if roll.points() > 0 {
            let result = (to_units(roll.points()), roll.next_dice());
            *ways_by_result.entry(result).or_insert(0_u32) += 1;
        }
    }

    let all_ways = FACES.pow(dice as u32) as f64;
    let mut outcomes = Vec::new();
    for ((units, next_dice), ways) in ways_by_result {
        let chance = f64::from(ways) / all_ways;
        outcomes.push(Outcome {
            units,
            next_dice,
            chance,
        });
    }
    outcomes
}

pub(super) fn every_roll(dice: usize) -> impl Iterator<Item = Roll> {
    let dice = dice as u32;
    (0..FACES.pow(dice)).map(move |number| {
        // Each digit of the number, in base 6, is one die.
        let digits = (0..dice).map(|place| number / FACES.pow(place) % FACES);
        Roll::of(digits.map(|digit| Die::ALL[digit]))
    })
}

/// Returns the outcomes of a roll that are not a bust.
fn scoring_outcomes(dice: usize, needs_entry: bool) -> impl Iterator<Item = &'static Outcome> {
    let least_units = if needs_entry { to_units(ENTRY) } else { 0 };
    OUTCOMES[dice]
        .iter()
        .filter(move |outcome| outcome.units >= least_units)
}

pub(super) fn bust_chance(dice: usize, needs_entry: bool) -> f64 {
    let chances = scoring_outcomes(dice, needs_entry).map(|outcome| outcome.chance);
    1.0 - chances.sum::<f64>()
}

/// This plays a turn as well as it can be played. It is worked out backwards from the most points.
pub(super) struct OptimalTurn<BankValue> {
    /// This gives the value of banking so many units.
    bank_value: BankValue,
    bust_value: f64,
    /// This has the value of holding so many units, with so many dice to roll. Past its end, one
    /// banks.
    values: Vec<[f64; DICE + 1]>,
}

impl<BankValue: Fn(usize) -> f64> OptimalTurn<BankValue> {
    /// `enough` must be so many units that rolling on from there is never right.
    pub(super) fn solve(bank_value: BankValue, bust_value: f64, enough: usize) -> Self {
        let mut turn = Self {
            bank_value,
            bust_value,
            values: vec![[0.0; DICE + 1]; enough],
        };
        for units in (1..enough).rev() {
            let banking = (turn.bank_value)(units);
            for dice in 1..=DICE {
                let rolling = turn.roll_value(units, dice, false);
                turn.values[units][dice] = banking.max(rolling);
            }
        }
        turn
    }

    /// Returns the turn's value before its first roll.
    pub(super) fn value(&self, needs_entry: bool) -> f64 {
        self.roll_value(0, DICE, needs_entry)
    }

    pub(super) fn banks(&self, units: usize, dice: usize) -> bool {
        (self.bank_value)(units) > self.roll_value(units, dice, false)
    }

    pub(super) fn policy(&self) -> Policy {
        let mut banks = Vec::with_capacity(self.values.len());
        for units in 0..self.values.len() {
            banks.push(std::array::from_fn(|index| self.banks(units, index + 1)));
        }
        Policy { banks }
    }

    fn roll_value(&self, units: usize, dice: usize, needs_entry: bool) -> f64 {
        let mut gain_over_bust = 0.0;
        for outcome in scoring_outcomes(dice, needs_entry) {
            let value = self.holding_value(units + outcome.units, outcome.next_dice);
            gain_over_bust += outcome.chance * (value - self.bust_value);
        }
        self.bust_value + gain_over_bust
    }

    fn holding_value(&self, units: usize, dice: usize) -> f64 {
        match self.values.get(units) {
            Some(by_dice) => by_dice[dice],
            None => (self.bank_value)(units),
        }
    }
}

/// A policy has the decisions of an [`OptimalTurn`], without the values that led to them.
#[derive(Clone)]
pub(super) struct Policy {
    /// This says whether to bank, by units and then from one die up. Past its end, one does.
    banks: Vec<[bool; DICE]>,
}

impl Policy {
    pub(super) fn banks(&self, units: usize, dice: usize) -> bool {
        self.banks
            .get(units)
            .is_none_or(|by_dice| by_dice[dice - 1])
    }
}

/// Returns the average points of a turn, once in the game, for someone who banks when `banks` says
/// so.
#[cfg(test)]
pub(super) fn average_turn(banks: impl Fn(u32, usize) -> bool) -> f64 {
    // This has the chance of coming to hold so many units, with so many dice to roll.
    let mut chances = vec![[0.0; DICE + 1]; 400];
    chances[0][DICE] = 1.0;

    let mut average = 0.0;
    for units in 0..300 {
        let points = units as u32 * UNIT;
        for dice in 1..=DICE {
            let chance = chances[units][dice];
            if units > 0 && banks(points, dice) {
                average += chance * f64::from(points);
                continue;
            }
            for outcome in scoring_outcomes(dice, false) {
                chances[units + outcome.units][outcome.next_dice] += chance * outcome.chance;
            }
        }
    }
    average
}
