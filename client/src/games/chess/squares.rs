//! The board, its men, and what is marked on it.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::chess::{Colour, File, Move, Piece, Position, Rank, Square};

use super::Scene;
use crate::art::palette::*;
use crate::games::table::arrive;
use crate::ui::BODY;

const SIDE: f32 = 40.0;
pub(super) const BOARD: Rect = Rect::from_min_max(
    pos2(162.0, 20.0),
    pos2(162.0 + 8.0 * SIDE, 20.0 + 8.0 * SIDE),
);

/// What the player is in the middle of.
#[derive(Default)]
pub(super) struct Marks {
    pub picked: Option<Square>,
    pub targets: Vec<Square>,
    /// Where the picked man is being held.
    pub dragged_to: Option<Pos2>,
    pub premove: Option<Move>,
    pub cursor: Option<Square>,
}

#[derive(Clone, Copy)]
pub(super) struct Squares {
    pub bottom: Colour,
}

impl Squares {
    pub(super) fn new(bottom: Colour) -> Self {
        Self { bottom }
    }

    /// Counted from the top left. It is its own inverse.
    fn turned(self, [across, up]: [usize; 2]) -> [usize; 2] {
        if self.bottom == Colour::White {
            [across, 7 - up]
        } else {
            [7 - across, up]
        }
    }

    pub(super) fn rect(self, square: Square) -> Rect {
        let [column, row] = self.turned([square.file() as usize, square.rank() as usize]);
        Rect::from_min_size(
            BOARD.min + vec2(column as f32, row as f32) * SIDE,
            Vec2::splat(SIDE),
        )
    }

    pub(super) fn at(self, point: Pos2) -> Option<Square> {
        let place = BOARD.contains(point).then(|| (point - BOARD.min) / SIDE)?;
        let [file, rank] = self.turned([place.x, place.y].map(|place| (place as usize).min(7)));
        Some(Square::new(File::index(file), Rank::index(rank)))
    }

    /// `sliding` is the position before `last`, while that move is being shown.
    pub(super) fn draw(
        self,
        scene: &Scene<'_>,
        position: &Position,
        last: Option<Move>,
        sliding: Option<&Position>,
        marks: &Marks,
    ) {
        scene.tile(BOARD.expand(4.0), INK);
        scene.tile(BOARD.expand(3.0), BARK);
        for square in Square::ALL {
            self.draw_square(scene, square);
        }
        let tint = |square, colour: Color32| scene.fill(self.rect(square), colour);
        for square in last.into_iter().flat_map(|last| [last.from, last.to]) {
            tint(square, LIME.gamma_multiply(0.5));
        }
        if let Some(square) = marks.picked {
            tint(square, FERN.gamma_multiply(0.7));
        }
        for square in marks
            .premove
            .into_iter()
            .flat_map(|early| [early.from, early.to])
        {
            tint(square, BLUE.gamma_multiply(0.7));
        }
        if let Some(king) = position.check() {
            for inset in [0.0, 4.0, 9.0] {
                scene.tile(self.rect(king).shrink(inset), RED.gamma_multiply(0.55));
            }
        }

        let slide = sliding.zip(last);
        for (square, man) in Square::ALL
            .into_iter()
            .filter_map(|square| Some((square, position.at(square)?)))
        {
            let is_held = marks.dragged_to.is_some() && marks.picked == Some(square);
            let from = slide.and_then(|(before, last)| came_from(square, before, last));
            let home = self.rect(square).center();
            let at = from.map_or(home, |from| {
                self.rect(from)
                    .center()
                    .lerp(home, arrive(scene.progress, 0.0, 1.0))
            });
            draw_man(scene, man, at, 2.0, if is_held { 0.3 } else { 1.0 });
        }
        for &target in &marks.targets {
            match position.at(target) {
                None => scene.tile(
                    Rect::from_center_size(self.rect(target).center(), Vec2::splat(10.0)),
                    FERN,
                ),
                Some(_) => draw_corners(scene, self.rect(target), FERN),
            }
        }
        if let Some(square) = marks.cursor {
            draw_corners(scene, self.rect(square), PURPLE);
        }
        if let Some((at, man)) = marks
            .dragged_to
            .zip(marks.picked.and_then(|square| position.at(square)))
        {
            draw_man(scene, man, at, 2.0, 1.0);
        }
    }

    fn draw_square(self, scene: &Scene<'_>, square: Square) {
        let rect = self.rect(square);
        let is_dark = (square.file() as usize + square.rank() as usize).is_multiple_of(2);
        let [ground, ink] = if is_dark { [TAN, SKIN] } else { [SKIN, BARK] };
        scene.fill(rect, ground);
        if rect.left() == BOARD.left() {
            scene.print(
                rect.left_top() + vec2(1.0, 5.0),
                Align2::LEFT_CENTER,
                &square.rank().to_string(),
                BODY,
                ink,
            );
        }
        if rect.bottom() == BOARD.bottom() {
            scene.print(
                rect.right_bottom() - vec2(0.0, 6.0),
                Align2::RIGHT_CENTER,
                &square.file().to_string(),
                BODY,
                ink,
            );
        }
    }
}

/// For the man that has moved, and for a rook that has castled.
fn came_from(square: Square, before: &Position, last: Move) -> Option<Square> {
    let is_passed_over = square.rank() == last.to.rank()
        && 2 * square.file() as usize == last.from.file() as usize + last.to.file() as usize;
    if square == last.to {
        Some(last.from)
    } else {
        before.castling_rook(last).filter(|_| is_passed_over)
    }
}

pub(super) fn draw_man(
    scene: &Scene<'_>,
    (colour, piece): (Colour, Piece),
    centre: Pos2,
    scale: f32,
    strength: f32,
) {
    let sprite = scene.frame.assets.art.chessmen[colour as usize][piece as usize];
    scene.sprite(
        sprite,
        centre,
        scale,
        Color32::WHITE.gamma_multiply(strength),
    );
}

fn draw_corners(scene: &Scene<'_>, rect: Rect, colour: Color32) {
    for corner in [
        Align2::LEFT_TOP,
        Align2::RIGHT_TOP,
        Align2::LEFT_BOTTOM,
        Align2::RIGHT_BOTTOM,
    ] {
        for size in [vec2(11.0, 3.0), vec2(3.0, 11.0)] {
            scene.fill(corner.align_size_within_rect(size, rect), colour);
        }
    }
}
