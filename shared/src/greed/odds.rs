//! The chances of a roll, and the best play of one turn for any way of valuing its end.
//!
//! Points count in units of 50 here, as every score is a multiple of that.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{DICE, Die, ENTRY, Roll};

pub(super) const UNIT: u32 = 50;

/// One way for a roll to score.
#[derive(Clone, Copy)]
struct Score {
    units: usize,
    /// For the roll after it.
    dice: usize,
    chance: f64,
}

/// By number of dice.
static SCORES: LazyLock<[Vec<Score>; DICE + 1]> = LazyLock::new(|| {
    std::array::from_fn(|dice| {
        let mut ways = BTreeMap::new();
        for roll in every_roll(dice).filter(|roll| roll.points() > 0) {
            *ways
                .entry((roll.points() / UNIT, super::dice_left(&[roll])))
                .or_insert(0) += 1;
        }
        let chance = |ways: u32| f64::from(ways) / f64::from(6_u32.pow(dice as u32));
        ways.into_iter()
            .map(|((units, dice), ways)| Score {
                units: units as usize,
                dice,
                chance: chance(ways),
            })
            .collect()
    })
});

pub(super) fn every_roll(dice: usize) -> impl Iterator<Item = Roll> {
    let roll = move |number: usize| {
        Roll::of((0..dice as u32).map(|place| Die::ALL[number / 6_usize.pow(place) % 6]))
    };
    (0..6_usize.pow(dice as u32)).map(roll)
}

fn scores(dice: usize, needs_entry: bool) -> impl Iterator<Item = &'static Score> {
    SCORES[dice]
        .iter()
        .filter(move |score| !needs_entry || score.units as u32 * UNIT >= ENTRY)
}

pub(super) fn bust_chance(dice: usize, needs_entry: bool) -> f64 {
    1.0 - scores(dice, needs_entry)
        .map(|score| score.chance)
        .sum::<f64>()
}

/// A turn played as well as it can be, worked out backwards from the most points.
pub(super) struct Turn<Bank> {
    /// The worth of banking so many units.
    bank: Bank,
    bust: f64,
    /// The worth of holding so many units with so many dice to roll. Past its end, one banks.
    holding: Vec<[f64; DICE + 1]>,
}

impl<Bank: Fn(usize) -> f64> Turn<Bank> {
    /// `enough` must be so many units that rolling on from there is never right.
    pub(super) fn solve(bank: Bank, bust: f64, enough: usize) -> Self {
        let mut turn = Self {
            bank,
            bust,
            holding: vec![[0.0; DICE + 1]; enough],
        };
        for units in (1..enough).rev() {
            let banked = (turn.bank)(units);
            for dice in 1..=DICE {
                turn.holding[units][dice] = banked.max(turn.rolling(units, dice, false));
            }
        }
        turn
    }

    /// Its worth before the first roll.
    pub(super) fn worth(&self, needs_entry: bool) -> f64 {
        self.rolling(0, DICE, needs_entry)
    }

    pub(super) fn banks(&self, units: usize, dice: usize) -> bool {
        (self.bank)(units) > self.rolling(units, dice, false)
    }

    /// Whether to bank, by units and then dice. Past its end, one does.
    pub(super) fn plan(&self) -> Vec<[bool; DICE]> {
        (0..self.holding.len())
            .map(|units| std::array::from_fn(|dice| self.banks(units, dice + 1)))
            .collect()
    }

    fn rolling(&self, units: usize, dice: usize, needs_entry: bool) -> f64 {
        let gain = |score: &Score| {
            let units = units + score.units;
            let after = self
                .holding
                .get(units)
                .map_or_else(|| (self.bank)(units), |by_dice| by_dice[score.dice]);
            score.chance * (after - self.bust)
        };
        self.bust + scores(dice, needs_entry).map(gain).sum::<f64>()
    }
}

/// The average points of a turn, once in the game, for someone who banks when `banks` says so.
#[cfg(test)]
pub(super) fn average_turn(banks: impl Fn(u32, usize) -> bool) -> f64 {
    let mut reach = vec![[0.0; DICE + 1]; 400];
    reach[0][DICE] = 1.0;
    let mut average = 0.0;
    for (units, dice) in (0..300).flat_map(|units| (1..=DICE).map(move |dice| (units, dice))) {
        let chance = reach[units][dice];
        let points = units as u32 * UNIT;
        if units > 0 && banks(points, dice) {
            average += chance * f64::from(points);
        } else {
            for score in scores(dice, false) {
                reach[units + score.units][score.dice] += chance * score.chance;
            }
        }
    }
    average
}
