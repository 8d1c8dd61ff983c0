//! This module turns clicks, drags and a keyboard's cursor into moves and premoves.

use egui::{Event, PointerButton, Pos2};
use hordehall_shared::chess::{Chess, Colour, Move, Piece, Position, Rank, Square};

use super::controls::{CANCEL, CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP};
use super::drawing::Highlights;
use super::grid::{BOARD, Grid};
use super::promotion::Promotion;
use super::targets::targets;
use crate::games::table::{CONFIRM, TableScene};
use crate::profile::Control;

/// A control moves the cursor so many squares to the right and up the screen.
struct CursorStep {
    control: Control,
    right: i8,
    up: i8,
}

const CURSOR_STEPS: [CursorStep; 4] = [
    CursorStep {
        control: CURSOR_UP,
        right: 0,
        up: 1,
    },
    CursorStep {
        control: CURSOR_DOWN,
        right: 0,
        up: -1,
    },
    CursorStep {
        control: CURSOR_LEFT,
        right: -1,
        up: 0,
    },
    CursorStep {
        control: CURSOR_RIGHT,
        right: 1,
        up: 0,
    },
];

#[derive(Default)]
pub(super) struct MoveInput {
    selected: Option<Square>,
    /// This lasts while the button is down on the selected piece.
    drag: Option<Drag>,
    promotion: Option<Promotion>,
    /// This is played as soon as it is our turn, which may be at once. Until then it is a premove.
    queued: Option<Move>,
    cursor: Option<Square>,
}

struct Drag {
    pointer: Pos2,
    /// The piece was selected before this drag began, so letting go of it in place deselects it.
    was_selected: bool,
}

impl MoveInput {
    /// Follows this frame's input, for the player who has the pieces of colour `own`.
    pub(super) fn update(
        &mut self,
        scene: &TableScene<'_, Chess>,
        grid: Grid,
        position: &Position,
        own: Colour,
    ) {
        self.forget_impossible(position, own);
        self.follow_pointer(scene, grid, position, own);
        self.move_cursor(scene, grid, own);

        if let Some(cursor) = self.cursor
            && scene.pressed(CONFIRM)
        {
            self.click(cursor, position, own);
        }
        if scene.pressed(CANCEL) {
            self.cancel();
        }
    }

    /// Forgets all but the cursor.
    pub(super) fn cancel(&mut self) {
        *self = Self {
            cursor: self.cursor,
            ..Self::default()
        };
    }

    /// Takes the queued move once our turn has come. A premove that is not legal now is dropped.
    pub(super) fn take_move(&mut self, position: &Position) -> Option<Move> {
        let queued = self.queued.take()?;
        position.legal(queued)
    }

    pub(super) fn highlights(&self, position: &Position) -> Highlights {
        let promoting_pawn = self.promotion.map(|promotion| promotion.pawn_move.from);
        let targets = match self.selected {
            Some(from) => targets(from, position),
            None => Vec::new(),
        };
        Highlights {
            selected: self.selected.or(promoting_pawn),
            targets,
            dragged_to: self.drag.as_ref().map(|drag| drag.pointer),
            premove: self.queued,
            cursor: self.cursor,
            hint: None,
        }
    }

    /// Draws the chooser if a pawn is being promoted, and follows its keys.
    pub(super) fn show_promotion_chooser(
        &mut self,
        scene: &TableScene<'_, Chess>,
        grid: Grid,
        position: &Position,
    ) {
        let Some(promotion) = self.promotion else {
            return;
        };
        let Some((colour, _)) = position.at(promotion.pawn_move.from) else {
            return;
        };
        promotion.draw(scene, grid, colour, self.cursor);

        if let Some(chosen) = promotion.chosen_by_key(scene) {
            self.promotion = None;
            self.queued = Some(chosen);
        }
    }

    /// The other side may have taken the piece that we were about to move, or a takeback its promotion.
    fn forget_impossible(&mut self, position: &Position, own: Colour) {
        if let Some(square) = self.selected
            && !has_piece_of(own, square, position)
        {
            self.selected = None;
        }
        self.promotion
            .take_if(|promotion| !promotion.is_legal(position));
    }

    /// Reads the events themselves, as a quick click can begin and end within one frame.
    fn follow_pointer(
        &mut self,
        scene: &TableScene<'_, Chess>,
        grid: Grid,
        position: &Position,
        own: Colour,
    ) {
        let egui = scene.frame.egui;
        let region = scene.drag_region(BOARD, "board");
        let square_under = |pointer: Pos2| {
            let is_covered = egui.layer_id_at(pointer) != Some(region.layer_id);
            if is_covered {
                return None;
            }
            grid.square_at(scene.to_canvas(pointer))
        };

        for event in egui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(pointer) => {
                    if let Some(drag) = &mut self.drag {
                        drag.pointer = scene.to_canvas(pointer);
                    }
                }
                Event::PointerButton {
                    button,
                    pos,
                    pressed,
                    ..
                } => match button {
                    PointerButton::Primary if pressed => {
                        if let Some(square) = square_under(pos) {
                            self.press(square, scene.to_canvas(pos), position, own);
                        }
                    }
                    PointerButton::Primary => self.release(square_under(pos), position, own),
                    PointerButton::Secondary if pressed => *self = Self::default(),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn move_cursor(&mut self, scene: &TableScene<'_, Chess>, grid: Grid, own: Colour) {
        let sign = match grid.bottom {
            Colour::White => 1,
            Colour::Black => -1,
        };
        for step in CURSOR_STEPS {
            if !scene.pressed(step.control) {
                continue;
            }
            let Some(cursor) = self.cursor else {
                // The first press only brings the cursor up, in front of our king.
                self.cursor = Some(Square::E2.relative_to(own));
                continue;
            };
            if let Some(next) = cursor.try_offset(step.right * sign, step.up * sign) {
                self.cursor = Some(next);
            }
        }
    }

    /// A press is a click that also begins a drag, if it leaves a piece selected.
    fn press(&mut self, square: Square, pointer: Pos2, position: &Position, own: Colour) {
        let was_selected = self.selected == Some(square);
        self.cursor = None;
        self.click(square, position, own);

        let drag = Drag {
            pointer,
            was_selected,
        };
        self.drag = self.selected.is_some().then_some(drag);
    }

    fn release(&mut self, square: Option<Square>, position: &Position, own: Colour) {
        let Some(drag) = self.drag.take() else {
            return;
        };
        let is_first_click = square == self.selected && !drag.was_selected;
        if is_first_click {
            return;
        }

        if let Some(square) = square
            && let Some(dropped) = self.move_of_selected(square, position)
        {
            self.enter_move(dropped, position, own);
        }
        self.selected = None;
    }

    fn click(&mut self, square: Square, position: &Position, own: Colour) {
        if let Some(promotion) = self.promotion {
            self.promotion = None;
            self.queued = promotion.chosen_by_square(square);
        } else if let Some(clicked) = self.move_of_selected(square, position) {
            self.selected = None;
            self.enter_move(clicked, position, own);
        } else {
            self.queued = None;
            self.selected = has_piece_of(own, square, position).then_some(square);
        }
    }

    /// Returns the selected piece's move to a square, if it can go there.
    fn move_of_selected(&self, to: Square, position: &Position) -> Option<Move> {
        let from = self.selected?;
        let can_go = targets(from, position).contains(&to);
        can_go.then_some(Move {
            from,
            to,
            promotion: None,
        })
    }

    /// Queues a move, or first asks for the new piece if it is a promotion. A premove may never be
    /// legal, so it asks nothing and makes a queen.
    fn enter_move(&mut self, entered: Move, position: &Position, own: Colour) {
        let is_pawn = position.at(entered.from) == Some((own, Piece::Pawn));
        let is_to_last_rank = entered.to.rank() == Rank::Eighth.relative_to(own);
        if !is_pawn || !is_to_last_rank {
            self.queued = Some(entered);
        } else if position.turn() == own {
            self.promotion = Some(Promotion { pawn_move: entered });
        } else {
            let promotion = Some(Piece::Queen);
            self.queued = Some(Move {
                promotion,
                ..entered
            });
        }
    }
}

fn has_piece_of(side: Colour, square: Square, position: &Position) -> bool {
    position
        .at(square)
        .is_some_and(|(colour, _)| colour == side)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Clicks on each square in turn as White, and returns the move that is queued.
    fn clicked(fen: &str, squares: &str) -> Option<String> {
        let mut input = MoveInput::default();
        let position = fen.parse().unwrap();
        for square in squares.split(' ') {
            input.click(square.parse().unwrap(), &position, Colour::White);
        }
        input.queued.map(|queued| queued.to_string())
    }

    #[test]
    fn clicks_castle_by_either_gesture_choose_a_promotion_and_make_premoves() {
        const OURS: &str = "4k3/P7/8/8/8/8/4P3/R3K2R w K";
        let theirs = &OURS.replace(" w ", " b ");
        for (fen, squares, queued) in [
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
            (theirs, "a7 b8", Some("a7b8q")),
        ] {
            assert_eq!(clicked(fen, squares).as_deref(), queued, "{fen}: {squares}");
        }
    }
}
