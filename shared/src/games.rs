//! The list of games, and the seat that a player holds in one.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameKind {
    Survivor,
    Greed,
    Uno,
    Chess,
}

impl GameKind {
    pub const ALL: [Self; 4] = [Self::Survivor, Self::Greed, Self::Uno, Self::Chess];

    /// The game's name on the wire, in the store and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Survivor => "survivor",
            Self::Greed => "greed",
            Self::Uno => "uno",
            Self::Chess => "chess",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Survivor => "Survivor",
            Self::Greed => "Greed",
            Self::Uno => "Uno",
            Self::Chess => "Chess",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.id() == id)
    }
}

/// What a game is started from.
#[derive(Debug, Clone, Copy)]
pub struct Opening {
    pub seats: usize,
    /// How many games its room has played before, so that who begins can rotate.
    pub round: u32,
    pub seed: u64,
}

impl Opening {
    pub(crate) fn first_seat(self) -> Seat {
        Seat((self.round as usize % self.seats) as u8)
    }
}

/// A place in a game, counted from 0. In a survivor match each seat has one hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The one after this, round a table of so many `seats`.
    #[inline]
    pub fn next(self, seats: usize) -> Self {
        Self(select_unpredictable(
            self.index() + 1 < seats,
            self.0.wrapping_add(1),
            0,
        ))
    }

    #[inline]
    pub fn previous(self, seats: usize) -> Self {
        Self(select_unpredictable(self.0 > 0, self.0, seats as u8).wrapping_sub(1))
    }

    /// Every seat in order, to zip with a list that has one entry a seat.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self)
    }
}
