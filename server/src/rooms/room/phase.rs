//! A room gathers, plays a game and shows its result, and its phase says which it is doing.

use hordehall_shared::protocol::Outcome;

use crate::game::{Game, Seating};

pub(super) enum RoomPhase {
    Gathering,
    Running {
        game: Box<dyn Game>,
        paused: bool,
    },
    /// The game stays, to be shown behind its result.
    Finished {
        game: Box<dyn Game>,
        outcome: Outcome,
    },
}

impl RoomPhase {
    /// Returns the game, whether it is running or finished.
    pub(super) fn game_mut(&mut self) -> Option<&mut dyn Game> {
        match self {
            Self::Gathering => None,
            Self::Running { game, .. } | Self::Finished { game, .. } => Some(game.as_mut()),
        }
    }

    pub(super) fn running_game(&self) -> Option<&dyn Game> {
        match self {
            Self::Running { game, .. } => Some(game.as_ref()),
            _ => None,
        }
    }

    pub(super) fn is_gathering(&self) -> bool {
        matches!(self, Self::Gathering)
    }

    /// A game is running from its start to its result, also while it is paused.
    pub(super) fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self, Self::Running { paused: false, .. })
    }

    /// Returns the running game's rules for its seats.
    pub(super) fn seating(&self) -> Option<Seating> {
        self.running_game().map(Game::seating)
    }

    /// Returns the revision of the running game, if that is saved after every move.
    pub(super) fn revision(&self) -> Option<u64> {
        self.running_game()?.save_schedule().revision()
    }
}
