//! These are dice as they fall, and a player's pick among them.

use serde::{Deserialize, Serialize};

pub const MAX_DICE: usize = 6;
pub(super) const FACES: usize = 6;
/// This many of a kind score together.
pub(super) const TRIPLE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Die(u8);

impl Die {
    pub const ALL: [Self; FACES] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    pub fn face(self) -> u8 {
        self.0
    }

    pub(super) fn points_alone(self) -> u32 {
        match self.0 {
            1 => 100,
            5 => 50,
            _ => 0,
        }
    }

    pub(super) fn points_as_triple(self) -> u32 {
        match self.0 {
            1 => 1000,
            face => 100 * u32::from(face),
        }
    }
}

/// A roll is up to six dice, in the order in which they fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Roll {
    dice: [Die; MAX_DICE],
    count: usize,
}

impl Roll {
    /// Makes a roll of the first six of `thrown`.
    pub(super) fn of(thrown: impl IntoIterator<Item = Die>) -> Self {
        let mut roll = Self {
            dice: [Die(1); MAX_DICE],
            count: 0,
        };
        for (place, die) in roll.dice.iter_mut().zip(thrown) {
            *place = die;
            roll.count += 1;
        }
        roll
    }

    pub fn dice(&self) -> &[Die] {
        &self.dice[..self.count]
    }

    pub(super) fn count_of(&self, die: Die) -> usize {
        self.dice().iter().filter(|&&other| other == die).count()
    }

    pub(super) fn only(&self, selection: Selection) -> Self {
        let places = (0..self.count).filter(|&place| selection.contains(place));
        Self::of(places.map(|place| self.dice[place]))
    }

    pub(super) fn faces(&self) -> String {
        let faces: Vec<String> = self.dice().iter().map(|die| die.0.to_string()).collect();
        faces.join(" ")
    }
}

impl From<Roll> for Vec<u8> {
    fn from(roll: Roll) -> Self {
        roll.dice().iter().map(|die| die.face()).collect()
    }
}

impl TryFrom<Vec<u8>> for Roll {
    type Error = &'static str;

    fn try_from(faces: Vec<u8>) -> Result<Self, Self::Error> {
        let are_faces = faces.iter().all(|&face| Die::ALL.contains(&Die(face)));
        if are_faces && (1..=MAX_DICE).contains(&faces.len()) {
            Ok(Self::of(faces.into_iter().map(Die)))
        } else {
            Err("a roll is one to six faces from 1 to 6")
        }
    }
}

/// A selection is some of a roll's dice, with one bit for each place. The lowest is the first.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection(pub u8);

impl Selection {
    /// Returns every way to pick at least one of a roll's dice.
    pub(super) fn all_of(roll: &Roll) -> impl Iterator<Item = Self> + use<> {
        (1..1 << roll.count).map(Self)
    }

    pub fn contains(self, place: usize) -> bool {
        self.0 & (1 << place) != 0
    }

    pub fn toggled(self, place: usize) -> Self {
        Self(self.0 ^ (1 << place))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_within(self, roll: &Roll) -> bool {
        self.0 >> roll.count == 0
    }
}
