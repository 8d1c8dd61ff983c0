//! This module says what a roll is worth. Each roll is scored alone.

use serde::{Deserialize, Serialize};

pub const DICE: usize = 5;
pub(super) const FACES: usize = 6;
/// This many of a kind score together.
const TRIPLE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die(u8);

impl Die {
    pub(super) const ALL: [Self; FACES] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    pub fn face(self) -> u8 {
        self.0
    }

    fn points_alone(self) -> u32 {
        match self.0 {
            1 => 100,
            5 => 50,
            _ => 0,
        }
    }

    fn points_as_triple(self) -> u32 {
        match self.0 {
            1 => 1000,
            face => 100 * u32::from(face),
        }
    }
}

/// A roll is one to five dice, in the order in which they fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Roll {
    dice: [Die; DICE],
    count: usize,
}

impl Roll {
    /// Makes a roll of the first five of `thrown`.
    pub(super) fn of(thrown: impl IntoIterator<Item = Die>) -> Self {
        let mut roll = Self {
            dice: [Die(1); DICE],
            count: 0,
        };
        for (place, die) in roll.dice.iter_mut().zip(thrown) {
            *place = die;
            roll.count += 1;
        }
        roll
    }

    fn thrown(&self) -> &[Die] {
        &self.dice[..self.count]
    }

    /// Returns each die, and whether it scores.
    pub fn dice(&self) -> impl Iterator<Item = (Die, bool)> {
        let thrown = self.thrown();
        let triple = self.triple();
        thrown.iter().enumerate().map(move |(index, &die)| {
            let is_in_triple = Some(die) == triple && count_of(die, &thrown[..index]) < TRIPLE;
            (die, is_in_triple || die.points_alone() > 0)
        })
    }

    /// Three of a kind is 100 times the face, or 1,000 for 1s. Any other 1 is 100, and 5 is 50.
    pub fn points(&self) -> u32 {
        let mut points = self.thrown().iter().map(|die| die.points_alone()).sum();
        if let Some(die) = self.triple() {
            points -= TRIPLE as u32 * die.points_alone();
            points += die.points_as_triple();
        }
        points
    }

    /// Returns how many dice are not set aside.
    pub fn unscored(&self) -> usize {
        self.dice().filter(|&(_, scores)| !scores).count()
    }

    /// Returns how many dice the next roll has. When all five have scored, all five come back.
    pub(super) fn next_dice(&self) -> usize {
        match self.unscored() {
            0 => DICE,
            unscored => unscored,
        }
    }

    /// Finds three of a kind. Five dice have room for only one such set.
    fn triple(&self) -> Option<Die> {
        let thrown = self.thrown();
        thrown
            .iter()
            .copied()
            .find(|&die| count_of(die, thrown) >= TRIPLE)
    }
}

fn count_of(die: Die, dice: &[Die]) -> usize {
    dice.iter().filter(|&&other| other == die).count()
}

/// Returns the points of a turn's rolls so far.
pub(super) fn at_risk(rolls: &[Roll]) -> u32 {
    rolls.iter().map(Roll::points).sum()
}

/// Returns how many dice there are to throw after a turn's rolls so far.
pub(super) fn dice_left(rolls: &[Roll]) -> usize {
    rolls.last().map_or(DICE, Roll::next_dice)
}

impl From<Roll> for Vec<u8> {
    fn from(roll: Roll) -> Self {
        roll.thrown().iter().map(|die| die.face()).collect()
    }
}

impl TryFrom<Vec<u8>> for Roll {
    type Error = &'static str;

    fn try_from(faces: Vec<u8>) -> Result<Self, Self::Error> {
        let are_faces = faces.iter().all(|&face| Die::ALL.contains(&Die(face)));
        if are_faces && (1..=DICE).contains(&faces.len()) {
            Ok(Self::of(faces.into_iter().map(Die)))
        } else {
            Err("a roll is one to five faces from 1 to 6")
        }
    }
}
