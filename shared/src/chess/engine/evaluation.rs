//! The static evaluation says how good a position looks, without looking ahead.
//!
//! It is tapered: each feature has a weight for the middlegame and one for the endgame, and the two
//! sums are blended by the pieces that are left.

use std::collections::BTreeMap;

use cozy_chess::{BitBoard, Board, Color, Piece};

use super::bitboards::{distance, edge_distance};
use super::features;
use super::weights::TUNED;
use crate::chess::Position;

/// Each piece counts this much towards the game's phase.
const PIECE_PHASES: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
const OPENING_PHASE: i32 = 24;

/// These are the features of a position, as the weights see it, for tuning them.
pub struct Features {
    /// This lists the index of each weight that applies, and how often it does.
    pub counts: Vec<(u16, i8)>,
    /// This falls from 1, with every piece on the board, to 0.
    pub middlegame: f32,
}

impl Features {
    /// Returns `None` for an endgame that is judged by rule, and not by the weights alone.
    pub fn of(position: &Position) -> Option<Self> {
        let board = &position.board;
        let both_have_pawns = has_pawns(board, Color::White) && has_pawns(board, Color::Black);
        if !both_have_pawns || has_only_opposite_bishops(board) {
            return None;
        }

        let mut counts = BTreeMap::new();
        features::count(board, &mut |weight, times| {
            *counts.entry(weight as u16).or_default() += times as i8;
        });
        counts.retain(|_, times| *times != 0);

        Some(Self {
            counts: counts.into_iter().collect(),
            middlegame: game_phase(board) as f32 / OPENING_PHASE as f32,
        })
    }
}

/// Returns the score for the side to move.
pub(super) fn evaluate(board: &Board) -> i32 {
    let weights = &TUNED.0;
    let mut middlegame = 0;
    let mut endgame = 0;
    features::count(board, &mut |weight, times| {
        let [in_middlegame, in_endgame] = weights[weight];
        middlegame += in_middlegame * times;
        endgame += in_endgame * times;
    });

    let phase = game_phase(board);
    let score = (middlegame * phase + endgame * (OPENING_PHASE - phase)) / OPENING_PHASE;
    adjust_for_endgame(board, score, phase)
}

/// Scales down a lead that is hard to win with, and shows a side without pawns the way to mate.
fn adjust_for_endgame(board: &Board, score: i32, phase: i32) -> i32 {
    let mover = board.side_to_move();
    let leader = if score > 0 { mover } else { !mover };

    if has_pawns(board, leader) {
        // Such endgames are often drawn even two pawns up.
        if has_only_opposite_bishops(board) {
            return score / 2;
        }
        return score;
    }

    // Without pawns, a minor piece more is seldom enough.
    let leaders_pieces = side_phase(board, leader);
    let lead = leaders_pieces - side_phase(board, !leader);
    if lead < 2 && leaders_pieces <= 3 {
        return score / 8;
    }

    score + score.signum() * mop_up_bonus(board, leader) * (OPENING_PHASE - phase) / OPENING_PHASE
}

/// To mate, the leader's king must come close, and the other be driven to an edge.
fn mop_up_bonus(board: &Board, leader: Color) -> i32 {
    let losing_king = board.king(!leader);
    let from_corner =
        edge_distance(losing_king.file() as usize) + edge_distance(losing_king.rank() as usize);
    let from_centre = 6 - from_corner as i32;
    let kings_closeness = 7 - distance(board.king(leader), losing_king) as i32;
    40 * from_centre + 20 * kings_closeness
}

/// Returns how much one side's pieces count towards the phase.
fn side_phase(board: &Board, side: Color) -> i32 {
    let mut phase = 0;
    for piece in Piece::ALL {
        let count = board.colored_pieces(side, piece).len() as i32;
        phase += PIECE_PHASES[piece as usize] * count;
    }
    phase
}

fn game_phase(board: &Board) -> i32 {
    let phase = side_phase(board, Color::White) + side_phase(board, Color::Black);
    phase.min(OPENING_PHASE)
}

fn has_pawns(board: &Board, side: Color) -> bool {
    !board.colored_pieces(side, Piece::Pawn).is_empty()
}

/// Returns whether, besides kings and pawns, each side has just a bishop, on opposite colours.
fn has_only_opposite_bishops(board: &Board) -> bool {
    let bishops = board.pieces(Piece::Bishop);
    let non_pawns = board.occupied() & !board.pieces(Piece::Pawn);
    non_pawns.len() == 4
        && bishops.len() == 2
        && (bishops & BitBoard::DARK_SQUARES).len() == 1
        && (bishops & board.colors(Color::White)).len() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_worth_the_same_to_either_colour() {
        let position = "r1bq1rk1/pp3ppp/2n1pn2/2bP4/8/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 1";
        let mirrored = "r1bq1rk1/pp2bppp/2n2n2/8/2Bp4/2N1PN2/PP3PPP/R1BQ1RK1 b - - 0 1";
        let for_white = evaluate(&position.parse().unwrap());
        let for_black = evaluate(&mirrored.parse().unwrap());
        assert_eq!(for_white, for_black);
        assert_ne!(for_white, 0);
    }
}
