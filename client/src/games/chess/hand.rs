//! Turns clicks, drags and a cursor into moves: now, or as a premove for when our turn comes.

use egui::{Event, PointerButton, Pos2};
use hordehall_shared::chess::{Colour, Move, Piece, Position, Rank, Square};

use super::Scene;
use super::squares::{BOARD, Marks, Squares, draw_man};
use crate::art::palette::{INK, MIST, ORANGE};
use crate::games::table::Shortcut;
use crate::input::{KeyCode, PadButton};

const PROMOTIONS: [(Piece, KeyCode); 4] = [
    (Piece::Queen, KeyCode::KeyQ),
    (Piece::Knight, KeyCode::KeyN),
    (Piece::Rook, KeyCode::KeyR),
    (Piece::Bishop, KeyCode::KeyB),
];
/// Each with its step across and up, as White sees it.
const STEPS: [(Shortcut, [i8; 2]); 4] = [
    (Shortcut("", &[KeyCode::KeyW], Some(PadButton::Up)), [0, 1]),
    (
        Shortcut("", &[KeyCode::KeyS], Some(PadButton::Down)),
        [0, -1],
    ),
    (
        Shortcut("", &[KeyCode::KeyA], Some(PadButton::Left)),
        [-1, 0],
    ),
    (
        Shortcut("", &[KeyCode::KeyD], Some(PadButton::Right)),
        [1, 0],
    ),
];
const TAKE_BACK: Shortcut = Shortcut("", &[KeyCode::Backspace], Some(PadButton::B));

#[derive(Default)]
pub(super) struct Hand {
    picked: Option<Square>,
    /// While the button is down on the picked man.
    grip: Option<Grip>,
    /// A pawn's move that still needs its piece.
    promoting: Option<Move>,
    /// Played as soon as it is our turn, which may be at once.
    wish: Option<Move>,
    cursor: Option<Square>,
}

struct Grip {
    at: Pos2,
    /// Then letting go of it in place puts it down.
    was_picked: bool,
}

impl Hand {
    /// `own` is `None` when we cannot play. `is_confirmed` says that the server has this position too.
    pub(super) fn act(
        &mut self,
        scene: &Scene<'_>,
        squares: Squares,
        (position, is_confirmed): (&Position, bool),
        own: Option<Colour>,
    ) -> Option<Move> {
        let Some(own) = own.filter(|_| scene.is_ready()) else {
            *self = Self {
                cursor: self.cursor,
                ..Self::default()
            };
            return None;
        };
        // It may just have been taken.
        self.picked
            .take_if(|square| position.at(*square).is_none_or(|(colour, _)| colour != own));
        self.promoting
            .take_if(|pawn| position.at(pawn.from) != Some((own, Piece::Pawn)));

        // From the events themselves, as a quick click can begin and end within one frame.
        let region = scene.drag_region(BOARD, "board");
        for event in scene.frame.egui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(at) => {
                    for grip in &mut self.grip {
                        grip.at = scene.to_stage(at);
                    }
                }
                Event::PointerButton {
                    button: PointerButton::Secondary,
                    pressed: true,
                    ..
                } => *self = Self::default(),
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pos,
                    pressed,
                    ..
                } => {
                    let at = scene.to_stage(pos);
                    let is_uncovered = scene.frame.egui.layer_id_at(pos) == Some(region.layer_id);
                    match squares.at(at).filter(|_| is_uncovered) {
                        Some(square) if pressed => {
                            let was_picked = self.picked == Some(square);
                            self.cursor = None;
                            self.touch(square, position, own);
                            self.grip = self.picked.map(|_| Grip { at, was_picked });
                        }
                        square if !pressed => self.let_go(square, position, own),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        self.steer(scene, squares, position, own);
        self.due(position, own)
            .filter(|_| is_confirmed)
            .and_then(|_| position.legal(self.wish.take()?))
    }

    fn due(&self, position: &Position, own: Colour) -> Option<Move> {
        self.wish.filter(|_| position.turn() == own)
    }

    fn steer(&mut self, scene: &Scene<'_>, squares: Squares, position: &Position, own: Colour) {
        let sign = if squares.bottom == Colour::White {
            1
        } else {
            -1
        };
        for (_, [across, up]) in STEPS
            .into_iter()
            .filter(|&(shortcut, _)| scene.pressed(shortcut))
        {
            let moved = self.cursor.map(|cursor| {
                cursor
                    .try_offset(across * sign, up * sign)
                    .unwrap_or(cursor)
            });
            self.cursor = moved.or(Some(Square::E2.relative_to(own)));
        }
        if let Some(cursor) = self.cursor.filter(|_| scene.pressed(Shortcut::ENTER)) {
            self.touch(cursor, position, own);
        }
        if scene.pressed(TAKE_BACK) {
            *self = Self {
                cursor: self.cursor,
                ..Self::default()
            };
        }
    }

    fn touch(&mut self, square: Square, position: &Position, own: Colour) {
        if let Some(pawn) = self.promoting.take() {
            let chosen = offers(pawn).find(|&(offered, _)| offered == square);
            self.wish = chosen.map(|(_, piece)| Move {
                promotion: Some(piece),
                ..pawn
            });
        } else if !self.try_move(square, position, own) {
            self.wish = None;
            self.picked = Some(square)
                .filter(|&square| position.at(square).is_some_and(|(colour, _)| colour == own));
        }
    }

    fn let_go(&mut self, square: Option<Square>, position: &Position, own: Colour) {
        let Some(Grip { was_picked, .. }) = self.grip.take() else {
            return;
        };
        let stays_picked = square == self.picked && !was_picked;
        if !stays_picked && !square.is_some_and(|square| self.try_move(square, position, own)) {
            self.picked = None;
        }
    }

    /// Returns whether the picked man can go there.
    fn try_move(&mut self, to: Square, position: &Position, own: Colour) -> bool {
        let Some(from) = self
            .picked
            .take_if(|&mut from| targets(from, position).contains(&to))
        else {
            return false;
        };
        let wish = Move {
            from,
            to,
            promotion: None,
        };
        if position.at(from) == Some((own, Piece::Pawn))
            && to.rank() == Rank::Eighth.relative_to(own)
        {
            self.promoting = Some(wish);
        } else {
            self.wish = Some(wish);
        }
        true
    }

    pub(super) fn marks(&self, position: &Position) -> Marks {
        Marks {
            picked: self.picked.or(self.promoting.map(|pawn| pawn.from)),
            targets: self
                .picked
                .map(|from| targets(from, position))
                .unwrap_or_default(),
            dragged_to: self.grip.as_ref().map(|grip| grip.at),
            premove: self.wish,
            cursor: self.cursor,
        }
    }

    /// Draws the chooser over the pawn's file, and hears its keys.
    pub(super) fn show_promotions(
        &mut self,
        scene: &Scene<'_>,
        squares: Squares,
        position: &Position,
    ) {
        let Some((pawn, (colour, _))) = self
            .promoting
            .and_then(|pawn| Some((pawn, position.at(pawn.from)?)))
        else {
            return;
        };
        scene.fill(BOARD, INK.gamma_multiply(0.6));
        let pointer = scene
            .frame
            .egui
            .pointer_hover_pos()
            .and_then(|at| squares.at(scene.to_stage(at)));
        for (square, piece) in offers(pawn) {
            scene.tile(
                squares.rect(square).shrink(1.0),
                if self.cursor.or(pointer) == Some(square) {
                    ORANGE
                } else {
                    MIST
                },
            );
            draw_man(
                scene,
                (colour, piece),
                squares.rect(square).center(),
                2.0,
                1.0,
            );
        }
        if let Some((piece, _)) = PROMOTIONS
            .into_iter()
            .find(|&(_, key)| scene.frame.keyboard.was_pressed(key))
        {
            self.promoting = None;
            self.wish = Some(Move {
                promotion: Some(piece),
                ..pawn
            });
        }
    }
}

/// From the pawn's last square back down its file.
fn offers(pawn: Move) -> impl Iterator<Item = (Square, Piece)> {
    let back = if pawn.to.rank() == Rank::Eighth {
        -1
    } else {
        1
    };
    (0..)
        .zip(PROMOTIONS)
        .map(move |(nth, (piece, _))| (pawn.to.offset(0, nth * back), piece))
}

/// On its side's turn, where a man can go. Otherwise, wherever it might be able to by then.
fn targets(from: Square, position: &Position) -> Vec<Square> {
    let Some((colour, piece)) = position.at(from) else {
        return Vec::new();
    };
    if colour == position.turn() {
        let moves = position
            .legal_moves()
            .into_iter()
            .filter(|each| each.from == from);
        return moves
            .flat_map(|each| [Some(each.to), position.castling_rook(each)])
            .flatten()
            .collect();
    }
    let might_reach = |to: &Square| {
        let ahead = to.rank().relative_to(colour) as i8 - from.rank().relative_to(colour) as i8;
        let across = (to.file() as i8 - from.file() as i8).abs();
        let along = ahead.abs();
        let castles = from == Square::E1.relative_to(colour)
            && along == 0
            && (across == 2 || position.at(*to) == Some((colour, Piece::Rook)));
        match piece {
            Piece::Pawn => {
                ahead == 1 && across <= 1
                    || ahead == 2 && across == 0 && from.rank() == Rank::Second.relative_to(colour)
            }
            Piece::Knight => across * along == 2,
            Piece::Bishop => across == along,
            Piece::Rook => across * along == 0,
            Piece::Queen => across == along || across * along == 0,
            Piece::King => across.max(along) == 1 || castles,
        }
    };
    Square::ALL
        .into_iter()
        .filter(|&to| to != from)
        .filter(might_reach)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Clicks on each square in turn, as White.
    fn clicked(fen: &str, squares: &str) -> Option<String> {
        let mut hand = Hand::default();
        let position = fen.parse().unwrap();
        for square in squares.split(' ') {
            hand.touch(square.parse().unwrap(), &position, Colour::White);
        }
        hand.wish.map(|wish| wish.to_string())
    }

    #[test]
    fn clicks_castle_by_either_gesture_choose_a_promotion_and_make_premoves() {
        const OURS: &str = "4k3/P7/8/8/8/8/4P3/R3K2R w K";
        let theirs = &OURS.replace(" w ", " b ");
        for (fen, squares, wish) in [
            (OURS, "e1 g1", Some("e1g1")),
            (OURS, "e1 h1", Some("e1h1")),
            (OURS, "e1 a1 b1", Some("a1b1")),
            (OURS, "e2 d3", None),
            (OURS, "a7 a8", None),
            (OURS, "a7 a8 a7", Some("a7a8n")),
            (OURS, "a7 a8 h4", None),
            (theirs, "e2 d3", Some("e2d3")),
            (theirs, "e2 d3 h4", None),
            (theirs, "e2 e5", None),
        ] {
            assert_eq!(clicked(fen, squares).as_deref(), wish, "{fen}: {squares}");
        }
    }
}
