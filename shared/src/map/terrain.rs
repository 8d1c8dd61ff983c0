//! A terrain is what a tile is made of, which decides how fast heroes cross it.

use serde::{Deserialize, Serialize};

/// A legend may name these terrains. Each comes with a hero's pace on it, in percent.
pub const TERRAINS: [(&str, u8); 15] = [
    ("grass", 100),
    ("dirt", 100),
    ("sand", 100),
    ("stone", 100),
    ("moss", 100),
    ("snow", 100),
    ("ash", 100),
    ("mud", 65),
    ("drift", 70),
    ("rubble", 70),
    ("road", 125),
    ("planks", 125),
    ("ice", 135),
    ("water", 0),
    ("lava", 0),
];

/// A map carries its terrains' rules, so a client can walk on one that it has never heard of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terrain {
    pub name: String,
    /// A hero walks here at this share of their usual speed.
    pub pace_percent: u8,
}

impl Terrain {
    pub(crate) fn stops_heroes(&self) -> bool {
        self.pace_percent == 0
    }
}

/// An id always names one of [`TERRAINS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TerrainId(u8);

impl TerrainId {
    pub const GRASS: Self = Self(0);
    pub(super) const MUD: Self = Self(7);
    pub const WATER: Self = Self(13);

    /// Finds a terrain by its name, in upper or lower case. The error lists the names.
    pub fn named(typed: &str) -> Result<Self, String> {
        let names = TERRAINS.map(|(name, _)| name);
        let wanted = typed.trim();
        match names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(wanted))
        {
            Some(index) => Ok(Self(index as u8)),
            None => Err(format!(
                "{typed:?} is not a terrain; they are {}",
                names.join(", ")
            )),
        }
    }

    pub(super) fn terrain(self) -> Terrain {
        let (name, pace_percent) = TERRAINS[self.index()];
        Terrain {
            name: name.into(),
            pace_percent,
        }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
