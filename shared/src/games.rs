//! This module holds what every game has: a name, an opening, seats, and counts of what its players
//! have done.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

/// A kind names a game. Each game declares its own, so this crate needs no list of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameKind {
    id: &'static str,
    title: &'static str,
}

impl GameKind {
    pub(crate) const fn new(id: &'static str, title: &'static str) -> Self {
        Self { id, title }
    }

    /// Returns the game's name on the wire, in the store and on the command line.
    pub fn id(self) -> &'static str {
        self.id
    }

    pub fn title(self) -> &'static str {
        self.title
    }
}

/// A game is started from its opening.
#[derive(Debug, Clone, Copy)]
pub struct Opening {
    pub seats: usize,
    /// Its room has played this many games before, so who begins can rotate.
    pub round: u32,
    pub seed: u64,
}

impl Opening {
    pub(crate) fn first_seat(self) -> Seat {
        Seat((self.round as usize % self.seats) as u8)
    }
}

/// This is how much of one thing a player has done in a game.
///
/// An exported slot holds this, so its fields keep their names.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub total: u64,
    /// This is the most in any one playing.
    pub best: u64,
}

/// Each count is under a key that its game has chosen. No count is 0.
pub type Counts = BTreeMap<String, Count>;

/// A seat is a place in a game, counted from 0. In a survivor match each seat has one hero.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Seat(pub u8);

impl Seat {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Returns the seat after this one, round a table of so many `seats`.
    #[inline]
    pub fn next(self, seats: usize) -> Self {
        let is_last = self.index() + 1 >= seats;
        // A tournament changes direction at random, so a branch here would often be mispredicted.
        Self(select_unpredictable(is_last, 0, self.0.wrapping_add(1)))
    }

    #[inline]
    pub fn previous(self, seats: usize) -> Self {
        let one_past = select_unpredictable(self.0 > 0, self.0, seats as u8);
        Self(one_past.wrapping_sub(1))
    }

    /// Returns every seat in order, to zip with a list that has one entry a seat.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self)
    }
}
