//! A running game tells its room, by its [`Seating`], what may be done with its seats.

use crate::ids::GameId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    /// Players may join at any time, and a seat knows nothing that the others do not.
    Open,
    /// The seats were fixed at the start, and the game may hide things from its players.
    Fixed { id: GameId, stakes: Stakes },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stakes {
    Unranked,
    /// Ratings are at stake, and a bot plays for whoever is away.
    Ranked,
    /// Ratings are at stake, and whoever is away loses by it.
    RankedWithoutStandIns,
}

impl Seating {
    pub(crate) fn takes_latecomers(self) -> bool {
        self == Self::Open
    }

    /// In a ranked game, an owner who could give seats away could take an absent player's, or
    /// learn their secrets.
    pub(crate) fn owner_may_give_seats(self) -> bool {
        match self {
            Self::Open => true,
            Self::Fixed { stakes, .. } => stakes == Stakes::Unranked,
        }
    }

    pub(crate) fn punishes_absence(self) -> bool {
        match self {
            Self::Open => false,
            Self::Fixed { stakes, .. } => stakes == Stakes::RankedWithoutStandIns,
        }
    }

    /// Returns the id of a game with secrets. No two rooms may play the same one at once, or a
    /// save would be a way to look.
    pub(crate) fn secret_id(self) -> Option<GameId> {
        match self {
            Self::Open => None,
            Self::Fixed { id, .. } => Some(id),
        }
    }
}
