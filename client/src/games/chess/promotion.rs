//! When a pawn reaches the last rank, a chooser over its file offers the pieces it can become.

use hordehall_shared::chess::{Chess, Colour, Move, Piece, Position, Rank, Square};

use super::controls::{BISHOP, KNIGHT, QUEEN, ROOK};
use super::drawing::{PieceStyle, draw_piece};
use super::grid::{BOARD, Grid};
use crate::art::palette::{INK, MIST, ORANGE};
use crate::games::table::TableScene;
use crate::profile::Control;

struct Choice {
    piece: Piece,
    control: Control,
}

/// The first is on the pawn's last square, and the others lead back along its file.
const CHOICES: [Choice; 4] = [
    Choice {
        piece: Piece::Queen,
        control: QUEEN,
    },
    Choice {
        piece: Piece::Knight,
        control: KNIGHT,
    },
    Choice {
        piece: Piece::Rook,
        control: ROOK,
    },
    Choice {
        piece: Piece::Bishop,
        control: BISHOP,
    },
];

/// This is a pawn's move to the last rank, which still needs its new piece.
#[derive(Clone, Copy)]
pub(super) struct Promotion {
    pub pawn_move: Move,
}

impl Promotion {
    /// Returns whether it can be played now.
    pub(super) fn is_legal(self, position: &Position) -> bool {
        position.legal(self.promote_to(Piece::Queen)).is_some()
    }

    /// Returns the whole move, if one of the pieces is offered on this square.
    pub(super) fn chosen_by_square(self, square: Square) -> Option<Move> {
        let index = (0..CHOICES.len()).find(|&index| self.square_of(index) == square)?;
        Some(self.promote_to(CHOICES[index].piece))
    }

    /// Returns the whole move, if the key of one of the pieces was pressed.
    pub(super) fn chosen_by_key(self, scene: &TableScene<'_, Chess>) -> Option<Move> {
        let choice = CHOICES
            .iter()
            .find(|choice| scene.pressed(choice.control))?;
        Some(self.promote_to(choice.piece))
    }

    /// Draws the chooser, and lights the piece under the cursor or else under the pointer.
    pub(super) fn draw(
        self,
        scene: &TableScene<'_, Chess>,
        grid: Grid,
        colour: Colour,
        cursor: Option<Square>,
    ) {
        let pointer = scene.frame.egui.pointer_hover_pos();
        let hovered = pointer.and_then(|pointer| grid.square_at(scene.to_canvas(pointer)));
        let lit = cursor.or(hovered);

        scene.fill(BOARD, INK.gamma_multiply(0.6));
        for (index, choice) in CHOICES.iter().enumerate() {
            let square = self.square_of(index);
            let rect = grid.rect(square);
            let background = if lit == Some(square) { ORANGE } else { MIST };
            scene.fill_rounded(rect.shrink(1.0), background);
            draw_piece(
                scene,
                colour,
                choice.piece,
                rect.center(),
                PieceStyle::Normal,
            );
        }
    }

    fn square_of(self, choice_index: usize) -> Square {
        let last_square = self.pawn_move.to;
        let backwards = if last_square.rank() == Rank::Eighth {
            -1
        } else {
            1
        };
        last_square.offset(0, choice_index as i8 * backwards)
    }

    fn promote_to(self, piece: Piece) -> Move {
        Move {
            promotion: Some(piece),
            ..self.pawn_move
        }
    }
}
