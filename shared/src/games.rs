//! The list of games, and the seat that a player holds in one.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameKind {
    Survivor,
}

impl GameKind {
    pub const ALL: [Self; 1] = [Self::Survivor];

    /// The game's name on the wire, in the store and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Survivor => "survivor",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Survivor => "Survivor",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.id() == id)
    }
}

/// A place in a game, counted from 0. In a survivor match each seat has one hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Every seat in order, to zip with a list that has one entry a seat.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }
}
