//! A game's moves from its start, and the endings that follow from them alone.

use cozy_chess::{Color, Piece};
use serde::{Deserialize, Serialize};

use super::{Move, Position, colour_name};
use crate::table::Illegal;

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
    /// Whether it befell White: mated, resigned or out of time. In other endings, whether White was to move.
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
        matches!(
            self.reason,
            Reason::Checkmate | Reason::Resignation | Reason::Time
        )
        .then(|| !self.side())
    }

    /// As PGN has it.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| {
            if winner == Color::White { "1-0" } else { "0-1" }
        })
    }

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Line {
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    /// `None` if the FEN or a move is not legal.
    pub(crate) fn replayed(fen: &str, moves: &[Move]) -> Option<Self> {
        let mut line = Self::new(fen.parse().ok()?);
        moves
            .iter()
            .try_for_each(|&each| line.play(each).map(drop))
            .ok()
            .map(|()| line)
    }

    /// From the start to now.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn now(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the move as it is recorded. It does not ask whether the game has been drawn.
    pub fn play(&mut self, wish: Move) -> Result<Move, Illegal> {
        let now = self.now();
        let Some((played, next)) = now.legal(wish).zip(now.after(wish)) else {
            return Err(Illegal(match now.at(wish.from) {
                Some((colour, _)) if colour != now.turn() => "That piece is not yours.",
                None => "There is no piece there.",
                _ if now
                    .legal(Move {
                        promotion: Some(Piece::Queen),
                        ..wish
                    })
                    .is_some() =>
                {
                    "A pawn becomes a queen, a rook, a bishop or a knight there; say which."
                }
                _ if now.check().is_some() => "That does not get your king out of check.",
                _ => "That piece cannot go there.",
            }));
        };
        self.positions.push(next);
        self.moves.push(played);
        Ok(played)
    }

    /// Repetition and fifty moves end the game by themselves, without a claim.
    pub fn ending(&self) -> Option<Ending> {
        let now = self.now();
        // A capture or a pawn's move can never be undone, so nothing before it can come again.
        let quiet_plies = usize::from(now.0.halfmove_clock());
        let key = now.key();
        let times_seen = || {
            self.positions
                .iter()
                .rev()
                .take(quiet_plies + 1)
                .filter(|earlier| earlier.key() == key)
                .count()
        };
        let reason = match now.has_moves() {
            false if now.check().is_some() => Reason::Checkmate,
            false => Reason::Stalemate,
            true if !Color::ALL.into_iter().any(|colour| now.can_mate(colour)) => {
                Reason::InsufficientMaterial
            }
            true if quiet_plies >= 100 => Reason::FiftyMoves,
            true if times_seen() >= 3 => Reason::Repetition,
            true => return None,
        };
        Some(Ending::new(reason, now.turn()))
    }
}
