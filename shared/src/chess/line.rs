//! A line is a game's moves from its start. It knows the endings that follow from them alone.

use cozy_chess::Piece;

use super::ending::{Ending, Reason};
use super::moves::Move;
use super::position::{FIFTY_MOVE_PLIES, Position, has_legal_move, has_mating_material};
use crate::table::Illegal;

const REPETITIONS_FOR_DRAW: usize = 3;

/// A line is a starting position, and the legal moves that were played from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// There is one more position than there are moves.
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

    /// Plays `moves` from a FEN. Returns `None` if the FEN or a move is not legal.
    pub(super) fn replayed(fen: &str, moves: &[Move]) -> Option<Self> {
        let mut line = Self::new(fen.parse().ok()?);
        for &played in moves {
            line.play(played).ok()?;
        }
        Some(line)
    }

    /// Returns every position, from the start to now.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub(super) fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn now(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the move as it is recorded. It does not ask whether the game has been drawn.
    pub fn play(&mut self, requested: Move) -> Result<Move, Illegal> {
        let now = self.now();
        let refusal = || why_illegal(now, requested);
        let played = now.legal(requested).ok_or_else(refusal)?;
        let next = now.after(requested).ok_or_else(refusal)?;

        self.positions.push(next);
        self.moves.push(played);
        Ok(played)
    }

    pub(super) fn take_back(&mut self, plies: usize) {
        self.moves.truncate(self.moves.len().saturating_sub(plies));
        self.positions.truncate(self.moves.len() + 1);
    }

    /// Repetition and fifty moves end the game by themselves, without a claim.
    pub fn ending(&self) -> Option<Ending> {
        let now = self.now();
        let can_move = has_legal_move(&now.board);
        let reason = if !can_move && now.check().is_some() {
            Reason::Checkmate
        } else if !can_move {
            Reason::Stalemate
        } else if !has_mating_material(&now.board) {
            Reason::InsufficientMaterial
        } else if now.board.halfmove_clock() >= FIFTY_MOVE_PLIES {
            Reason::FiftyMoves
        } else if self.repetitions() >= REPETITIONS_FOR_DRAW {
            Reason::Repetition
        } else {
            return None;
        };
        Some(Ending::new(reason, now.turn()))
    }

    /// Counts how often the latest position has come up, this time included.
    fn repetitions(&self) -> usize {
        let now = self.now();
        let key = now.repetition_key();
        // A capture or a pawn's move can never be undone, so nothing before it can come again.
        let reversible_plies = usize::from(now.board.halfmove_clock());
        let recent = self.positions.iter().rev().take(reversible_plies + 1);
        recent
            .filter(|position| position.repetition_key() == key)
            .count()
    }
}

fn why_illegal(position: &Position, requested: Move) -> Illegal {
    let Some((colour, _)) = position.at(requested.from) else {
        return Illegal("There is no piece there.");
    };
    let as_promotion = Move {
        promotion: Some(Piece::Queen),
        ..requested
    };

    if colour != position.turn() {
        Illegal("That piece is not yours.")
    } else if position.legal(as_promotion).is_some() {
        Illegal("A pawn becomes a queen, a rook, a bishop or a knight there; say which.")
    } else if position.check().is_some() {
        Illegal("That does not get your king out of check.")
    } else {
        Illegal("That piece cannot go there.")
    }
}
