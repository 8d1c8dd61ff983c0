//! This module has the chances of a roll, and finds the best play of one turn for any way of
//! valuing its end.
//!
//! Points count in units of 50 here, as every score is a multiple of that.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use wide::f64x4;

use super::dice::{Die, FACES, MAX_DICE, Roll};
use super::rules::Variant;
use super::{classic, farkle};

pub(super) const UNIT: u32 = 50;
/// In a list by the number of dice to roll, this place is for banking.
const BANKING: usize = 0;

pub(super) const fn to_units(points: u32) -> usize {
    (points / UNIT) as usize
}

/// A choice is one way to go on from a roll.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    units: usize,
    next_dice: usize,
}

/// An outcome stands for all the rolls that leave the same choices.
struct Outcome {
    choices: Vec<Choice>,
    chance: f64,
}

pub(super) struct Odds {
    variant: Variant,
    /// Each number of dice has the list of its outcomes that score.
    outcomes: Vec<Vec<Outcome>>,
    most_units: usize,
}

impl Odds {
    pub(super) fn of(variant: Variant) -> &'static Self {
        static CLASSIC: LazyLock<Odds> = LazyLock::new(|| Odds::count(Variant::Classic));
        static FARKLE: LazyLock<Odds> = LazyLock::new(|| Odds::count(Variant::Farkle));
        match variant {
            Variant::Classic => &CLASSIC,
            Variant::Farkle => &FARKLE,
        }
    }

    fn count(variant: Variant) -> Self {
        let by_dice = (0..=variant.dice()).map(|dice| list_outcomes(variant, dice));
        let outcomes: Vec<Vec<Outcome>> = by_dice.collect();
        let choices = outcomes.iter().flatten().flat_map(|each| &each.choices);
        let most_units = choices.map(|choice| choice.units).max().unwrap_or(0);
        Self {
            variant,
            outcomes,
            most_units,
        }
    }

    /// Returns the outcomes of a roll that are not a bust.
    fn scoring(&self, dice: usize, needs_entry: bool) -> impl Iterator<Item = &Outcome> {
        let least_points = if needs_entry { self.variant.entry() } else { 0 };
        // A server may send a view that implies more dice than the game has.
        let outcomes = self.outcomes[dice.min(self.variant.dice())].iter();
        outcomes.filter(move |outcome| outcome.choices[0].units >= to_units(least_points))
    }

    pub(super) fn bust_chance(&self, dice: usize, needs_entry: bool) -> f64 {
        let chances = self.scoring(dice, needs_entry).map(|each| each.chance);
        1.0 - chances.sum::<f64>()
    }
}

fn list_outcomes(variant: Variant, dice: usize) -> Vec<Outcome> {
    // The order of the dice makes no difference, so each set of faces is scored once.
    let mut ways_by_faces = BTreeMap::new();
    for roll in every_roll(dice) {
        let counts = Die::ALL.map(|die| roll.count_of(die));
        ways_by_faces.entry(counts).or_insert((roll, 0_u32)).1 += 1;
    }
    let mut ways_by_choices = BTreeMap::new();
    for (roll, ways) in ways_by_faces.into_values() {
        *ways_by_choices.entry(choices(variant, &roll)).or_insert(0) += ways;
    }
    ways_by_choices.remove(&Vec::new());

    let all_ways = FACES.pow(dice as u32) as f64;
    let outcome = |(choices, ways)| Outcome {
        choices,
        chance: f64::from(ways) / all_ways,
    };
    ways_by_choices.into_iter().map(outcome).collect()
}

/// Of the choices that leave as many dice, only the richest is listed.
fn choices(variant: Variant, roll: &Roll) -> Vec<Choice> {
    let mut points_by_dice = [0; MAX_DICE + 1];
    match variant {
        Variant::Classic => points_by_dice[classic::next_dice(roll)] = classic::points(roll),
        Variant::Farkle => {
            for keep in farkle::keeps(roll) {
                let points = &mut points_by_dice[keep.next_dice];
                *points = keep.points.max(*points);
            }
        }
    }
    let scoring = points_by_dice
        .into_iter()
        .enumerate()
        .filter(|&(_, points)| points > 0);
    let choice = |(next_dice, points)| Choice {
        units: to_units(points),
        next_dice,
    };
    scoring.map(choice).collect()
}

pub(super) fn every_roll(dice: usize) -> impl Iterator<Item = Roll> {
    let dice = dice as u32;
    (0..FACES.pow(dice)).map(move |number| {
        // Each digit of the number, in base 6, is one die.
        let digits = (0..dice).map(|place| number / FACES.pow(place) % FACES);
        Roll::of(digits.map(|digit| Die::ALL[digit]))
    })
}

/// This plays a turn as well as it can be played. It is worked out backwards from the most points.
///
/// It holds four turns side by side, as a duel needs a great many. Decisions are those of the first.
pub(super) struct OptimalTurn {
    odds: &'static Odds,
    /// This has the value of holding so many units, with so many dice to roll.
    values: Vec<[f64x4; MAX_DICE + 1]>,
    /// From this many units on, one banks.
    enough: usize,
}

impl OptimalTurn {
    /// `bank_value` gives the value of banking so many units, and a bust is like banking none.
    /// `enough` must be so many units that rolling on from there is never right.
    pub(super) fn solve(
        variant: Variant,
        bank_value: impl Fn(usize) -> f64x4,
        enough: usize,
    ) -> Self {
        let odds = Odds::of(variant);
        let reachable = 0..=enough + odds.most_units;
        let values = reachable
            .map(|units| [bank_value(units); MAX_DICE + 1])
            .collect();
        let mut turn = Self {
            odds,
            values,
            enough,
        };
        for units in (1..enough).rev() {
            for dice in 1..=variant.dice() {
                let rolling = turn.roll_values(units, dice, false);
                turn.values[units][dice] = turn.values[units][BANKING].fast_max(rolling);
            }
        }
        turn
    }

    /// Returns each turn's value before its first roll.
    pub(super) fn opening_values(&self, needs_entry: bool) -> [f64; 4] {
        self.roll_values(0, self.odds.variant.dice(), needs_entry)
            .to_array()
    }

    pub(super) fn banks(&self, units: usize, dice: usize) -> bool {
        self.bank_value(units) > self.roll_value(units, dice)
    }

    pub(super) fn bank_value(&self, units: usize) -> f64 {
        let units = units.min(self.values.len() - 1);
        self.values[units][BANKING].to_array()[0]
    }

    pub(super) fn roll_value(&self, units: usize, dice: usize) -> f64 {
        if units >= self.enough {
            return f64::MIN;
        }
        self.roll_values(units, dice, false).to_array()[0]
    }

    pub(super) fn policy(&self) -> Policy {
        let all_dice = self.odds.variant.dice();
        let by_dice =
            |units| std::array::from_fn(|index| self.banks(units, all_dice.min(index + 1)));
        Policy {
            banks: (0..self.enough).map(by_dice).collect(),
        }
    }

    fn roll_values(&self, units: usize, dice: usize, needs_entry: bool) -> f64x4 {
        let bust = self.values[0][BANKING];
        let later = &self.values[units..];
        let mut gain_over_bust = f64x4::ZERO;
        for outcome in self.odds.scoring(dice, needs_entry) {
            let mut best = bust;
            for choice in &outcome.choices {
                best = best.fast_max(later[choice.units][choice.next_dice]);
            }
            gain_over_bust += (best - bust) * outcome.chance;
        }
        bust + gain_over_bust
    }
}

/// A policy has the decisions of an [`OptimalTurn`], without the values that led to them.
#[derive(Clone)]
pub(super) struct Policy {
    /// This says whether to bank, by units and then from one die up. Past its end, one does.
    banks: Vec<[bool; MAX_DICE]>,
}

impl Policy {
    pub(super) fn banks(&self, units: usize, dice: usize) -> bool {
        self.banks
            .get(units)
            .is_none_or(|by_dice| by_dice[dice - 1])
    }
}

/// Returns the average points of a classic turn, once in the game, for someone who banks when
/// `banks` says so.
#[cfg(test)]
pub(super) fn average_turn(banks: impl Fn(u32, usize) -> bool) -> f64 {
    use classic::DICE;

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
            for outcome in Odds::of(Variant::Classic).scoring(dice, false) {
                let choice = outcome.choices[0];
                chances[units + choice.units][choice.next_dice] += chance * outcome.chance;
            }
        }
    }
    average
}
