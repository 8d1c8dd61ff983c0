//! A terrain is what a tile is made of, which decides how fast heroes cross it.

use serde::{Deserialize, Serialize};

/// A legend may name these terrains. Each comes with a hero's pace on it, in percent.
pub const TERRAINS: [(&str, u8); 16] = [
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
    ("wall", 0),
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(u8);

impl TerrainId {
    pub const GRASS: Self = Self(0);
    pub const DIRT: Self = Self(1);
    pub const SAND: Self = Self(2);
    pub const STONE: Self = Self(3);
    pub const MOSS: Self = Self(4);
    pub const SNOW: Self = Self(5);
    pub const ASH: Self = Self(6);
    pub const MUD: Self = Self(7);
    pub const RUBBLE: Self = Self(9);
    pub const ROAD: Self = Self(10);
    pub const PLANKS: Self = Self(11);
    pub const ICE: Self = Self(12);
    pub const WATER: Self = Self(13);
    pub const LAVA: Self = Self(14);
    pub const WALL: Self = Self(15);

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

    pub fn name(self) -> &'static str {
        let (name, _) = TERRAINS[self.index()];
        name
    }

    pub fn stops_heroes(self) -> bool {
        let (_, pace_percent) = TERRAINS[self.index()];
        pace_percent == 0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
