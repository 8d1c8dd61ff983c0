//! An ending says why a game is over, and who won it.

use cozy_chess::Color;
use serde::{Deserialize, Serialize};

use super::position::colour_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
    Resignation,
    Agreement,
    Time,
    /// One side ran out of time, but the other could not have mated.
    TimeWithoutMate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub reason: Reason,
    /// This says whether White is the side that was mated, resigned or ran out of time. In other
    /// endings it says whether White was to move.
    pub for_white: bool,
}

impl Ending {
    pub(super) fn new(reason: Reason, side: Color) -> Self {
        Self {
            reason,
            for_white: side == Color::White,
        }
    }

    fn side(self) -> Color {
        if self.for_white {
            Color::White
        } else {
            Color::Black
        }
    }

    pub fn winner(self) -> Option<Color> {
        match self.reason {
            Reason::Checkmate | Reason::Resignation | Reason::Time => Some(!self.side()),
            _ => None,
        }
    }

    /// Returns the result as PGN writes it.
    pub fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// Describes the ending for the players.
    pub fn words(self) -> String {
        let side = colour_name(self.side());
        let other = colour_name(!self.side());
        match self.reason {
            Reason::Checkmate => format!("{other} wins by checkmate"),
            Reason::Stalemate => "Drawn by stalemate".into(),
            Reason::Repetition => "Drawn by threefold repetition".into(),
            Reason::FiftyMoves => "Drawn by the fifty-move rule".into(),
            Reason::InsufficientMaterial => "Drawn by insufficient material".into(),
            Reason::Resignation => format!("{side} resigned"),
            Reason::Agreement => "Drawn by agreement".into(),
            Reason::Time => format!("{side} ran out of time"),
            Reason::TimeWithoutMate => {
                format!("Drawn: {side} ran out of time, but {other} cannot mate")
            }
        }
    }
}
