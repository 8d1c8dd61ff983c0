//! What a roll is worth. Each roll is scored alone.

use serde::{Deserialize, Serialize};

use super::DICE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die(u8);

impl Die {
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    pub fn face(self) -> u8 {
        self.0
    }
}

/// One to five dice, in the order in which they fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Roll {
    dice: [Die; DICE],
    count: usize,
}

impl Roll {
    /// Of the first five of `thrown`.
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

    /// Each die, and whether it scores.
    pub fn dice(&self) -> impl Iterator<Item = (Die, bool)> {
        let dice = &self.dice[..self.count];
        let triple = self.triple();
        dice.iter().enumerate().map(move |(index, &die)| {
            let in_triple = Some(die) == triple
                && dice[..index]
                    .iter()
                    .filter(|&&earlier| earlier == die)
                    .count()
                    < 3;
            (die, in_triple || single(die) > 0)
        })
    }

    /// Three of a kind is 100 times the face, or 1,000 for 1s. Any other 1 is 100 and 5 is 50.
    pub fn points(&self) -> u32 {
        let singles: u32 = self.dice[..self.count].iter().copied().map(single).sum();
        match self.triple() {
            Some(die @ Die(1)) => singles - 3 * single(die) + 1000,
            Some(die) => singles - 3 * single(die) + 100 * u32::from(die.0),
            None => singles,
        }
    }

    /// How many dice are not set aside.
    pub fn unscored(&self) -> usize {
        self.dice().filter(|&(_, scores)| !scores).count()
    }

    /// Five dice have room for only one.
    fn triple(&self) -> Option<Die> {
        let dice = &self.dice[..self.count];
        dice.iter()
            .copied()
            .find(|die| dice.iter().filter(|&other| other == die).count() >= 3)
    }
}

fn single(die: Die) -> u32 {
    match die.0 {
        1 => 100,
        5 => 50,
        _ => 0,
    }
}

impl From<Roll> for Vec<u8> {
    fn from(roll: Roll) -> Self {
        roll.dice().map(|(die, _)| die.0).collect()
    }
}

impl TryFrom<Vec<u8>> for Roll {
    type Error = &'static str;

    fn try_from(faces: Vec<u8>) -> Result<Self, Self::Error> {
        if (1..=DICE).contains(&faces.len()) && faces.iter().all(|face| (1..=6).contains(face)) {
            Ok(Self::of(faces.into_iter().map(Die)))
        } else {
            Err("a roll is one to five faces from 1 to 6")
        }
    }
}
