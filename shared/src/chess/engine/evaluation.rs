//! How good a position looks without looking ahead. Each feature has a weight for the middlegame and
//! one for the endgame, and the two sums are blended by the pieces that are left.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use cozy_chess::{BitBoard, Board, Color, Piece};

use super::super::Position;
use super::features::{self, TERMS, WEIGHTS, distance};

const PHASE: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;

static FITTED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::read(include_str!("../../../content/chess.toml"))
        .expect("a test reads the built-in weights")
});

/// In hundredths of a pawn: for the middlegame, and for the endgame.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Weights(pub [[i32; 2]; WEIGHTS]);

/// A position as the weights see it, for fitting them.
pub struct Features {
    /// Each weight that applies, and how often.
    pub counts: Vec<(u16, i8)>,
    /// From 1, with every piece on the board, to 0.
    pub middlegame: f32,
}

impl Features {
    /// `None` for an ending that is judged by rule, and not by the weights alone.
    pub fn of(Position(board): &Position) -> Option<Self> {
        let has_pawns = |side| !board.colored_pieces(side, Piece::Pawn).is_empty();
        (Color::ALL.into_iter().all(has_pawns) && !has_only_opposite_bishops(board))
            .then_some(())?;
        let mut counts = BTreeMap::new();
        features::count(board, &mut |weight, times| {
            *counts.entry(weight as u16).or_default() += times as i8;
        });
        let counts = counts
            .into_iter()
            .filter(|&(_, times)| times != 0)
            .collect();
        Some(Self {
            counts,
            middlegame: phase(board) as f32 / FULL_PHASE as f32,
        })
    }
}

impl Weights {
    /// The usual worth of the pieces, and nothing else.
    pub fn plain() -> Self {
        let mut weights = [[0; 2]; WEIGHTS];
        weights[..5].copy_from_slice(&[100, 320, 330, 500, 950].map(|worth| [worth; 2]));
        Self(weights)
    }

    fn read(text: &str) -> Option<Self> {
        let mut terms: BTreeMap<String, Vec<[i32; 2]>> = toml::from_str(text).ok()?;
        let run = |&(name, count, _): &(&str, usize, &str)| {
            terms
                .remove(&name.to_lowercase())
                .filter(|run| run.len() == count)
        };
        TERMS
            .iter()
            .map(run)
            .collect::<Option<Vec<_>>>()?
            .concat()
            .try_into()
            .ok()
            .map(Self)
    }
}

/// As `content/chess.toml` holds them.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# The chess engine's weights, as `hordehall-lab chess tune` wrote them."
        )?;
        writeln!(
            f,
            "# Each is [middlegame, endgame], in hundredths of a pawn."
        )?;
        let mut weights = self.0.iter().map(|weight| format!("{weight:?}"));
        for &(name, count, about) in TERMS {
            let run: Vec<_> = weights.by_ref().take(count).collect();
            let rows = run
                .chunks(if count % 5 == 0 { 5 } else { 8 })
                .map(|row| row.join(", "));
            let rows = rows.collect::<Vec<_>>().join(",\n    ");
            let list = if count > 8 {
                format!("\n    {rows},\n")
            } else {
                rows
            };
            writeln!(f, "\n# {about}\n{} = [{list}]", name.to_lowercase())?;
        }
        Ok(())
    }
}

/// For the side to move.
pub(super) fn evaluate(board: &Board) -> i32 {
    let weights = &FITTED.0;
    let mut middle = 0;
    let mut end = 0;
    features::count(board, &mut |weight, times| {
        middle += weights[weight][0] * times;
        end += weights[weight][1] * times;
    });
    let phase = phase(board);
    let score = (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;

    let ahead = if score > 0 {
        board.side_to_move()
    } else {
        !board.side_to_move()
    };
    if !board.colored_pieces(ahead, Piece::Pawn).is_empty() {
        if has_only_opposite_bishops(board) {
            score / 2
        } else {
            score
        }
    } else if force(board, ahead) - force(board, !ahead) < 2 && force(board, ahead) <= 3 {
        // Without pawns, a minor piece more is seldom enough.
        score / 8
    } else {
        // To mate, the king must come close and the other be driven to an edge.
        let own = board.king(ahead);
        let other = board.king(!ahead);
        let from_edges: i32 = [other.file() as i32, other.rank() as i32]
            .map(|line| line.min(7 - line))
            .iter()
            .sum();
        let cornered = 40 * (6 - from_edges) + 20 * (7 - distance(own, other) as i32);
        score + score.signum() * cornered * (FULL_PHASE - phase) / FULL_PHASE
    }
}

fn force(board: &Board, side: Color) -> i32 {
    Piece::ALL
        .into_iter()
        .map(|piece| PHASE[piece as usize] * board.colored_pieces(side, piece).len() as i32)
        .sum()
}

fn phase(board: &Board) -> i32 {
    (force(board, Color::White) + force(board, Color::Black)).min(FULL_PHASE)
}

/// Such endings are often drawn even two pawns up.
fn has_only_opposite_bishops(board: &Board) -> bool {
    let bishops = board.pieces(Piece::Bishop);
    (board.occupied() & !board.pieces(Piece::Pawn)).len() == 4
        && bishops.len() == 2
        && [BitBoard::DARK_SQUARES, board.colors(Color::White)]
            .into_iter()
            .all(|half| (bishops & half).len() == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_are_read_as_they_are_written() {
        assert_eq!(
            FITTED.to_string(),
            include_str!("../../../content/chess.toml")
        );
    }

    #[test]
    fn a_position_is_worth_the_same_to_either_colour() {
        let white = "r1bq1rk1/pp3ppp/2n1pn2/2bP4/8/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 1";
        let black = "r1bq1rk1/pp2bppp/2n2n2/8/2Bp4/2N1PN2/PP3PPP/R1BQ1RK1 b - - 0 1";
        let [white, black] = [white, black].map(|fen| evaluate(&fen.parse().unwrap()));
        assert!(white == black && white != 0, "{white} and {black}");
    }
}
