//! The panel beside the chessboard has each side's plate and clock, the status and the buttons.

use egui::{Rect, pos2, vec2};
use hordehall_shared::chess::{Action, Chess, Colour, Header, Line, Position};

use super::controls::{AGREE, COPY_FEN, COPY_PGN, FLIP, REFUSE};
use super::grid::{BOARD, Grid};
use super::status::StatusLine;
use super::{clock, material};
use crate::games::table::{ButtonStyle, TableScene};
use crate::profile::Control;

const LEFT: f32 = 5.0;
const WIDTH: f32 = 148.0;
const MIDDLE_Y: f32 = (BOARD.min.y + BOARD.max.y) / 2.0;

const STATUS_Y: f32 = MIDDLE_Y - 48.0;
const GAME_BUTTONS_TOP: f32 = MIDDLE_Y - 24.0;
const CASUAL_BUTTONS_TOP: f32 = MIDDLE_Y - 3.0;
const SMALL_BUTTONS_TOP: f32 = MIDDLE_Y + 18.0;
const WAITING_BUTTON_TOP: f32 = MIDDLE_Y + 42.0;
pub(super) const WAITING_BUTTON: Rect = Rect::from_min_max(
    pos2(LEFT, WAITING_BUTTON_TOP),
    pos2(LEFT + WIDTH, WAITING_BUTTON_TOP + BUTTON_HEIGHT),
);
const BUTTON_HEIGHT: f32 = 19.0;
const HALF_BUTTON_WIDTH: f32 = 72.0;
const BUTTON_GAP: f32 = 3.0;

#[derive(Default)]
pub(super) struct Panel {
    is_board_flipped: bool,
    is_confirming_resignation: bool,
    status: StatusLine,
}

impl Panel {
    pub(super) fn is_board_flipped(&self) -> bool {
        self.is_board_flipped
    }

    /// Shows the panel, and returns what the player has chosen about resigning or a draw.
    pub(super) fn show(
        &mut self,
        scene: &mut TableScene<'_, Chess>,
        grid: Grid,
        line: &Line,
        shown: &Position,
    ) -> Option<Action> {
        for side in Colour::ALL {
            material::draw(scene, material_rect(grid, side), shown, side);
            clock::draw(scene, clock_rect(grid, side), line, side);
        }

        if small_button(scene, 0, "Flip", FLIP) {
            self.is_board_flipped = !self.is_board_flipped;
        }
        self.show_copy_buttons(scene, line, shown);

        let centre = pos2(LEFT + WIDTH / 2.0, STATUS_Y);
        self.status
            .show(scene, line, self.is_confirming_resignation, centre, WIDTH);
        self.show_game_buttons(scene)
    }

    fn show_copy_buttons(
        &mut self,
        scene: &mut TableScene<'_, Chess>,
        line: &Line,
        shown: &Position,
    ) {
        if small_button(scene, 1, "PGN", COPY_PGN) {
            scene.frame.egui.copy_text(pgn(scene, line));
            self.status.post_notice(scene, "The PGN is copied");
        }
        if small_button(scene, 2, "FEN", COPY_FEN) {
            scene.frame.egui.copy_text(shown.to_string());
            self.status.post_notice(scene, "The FEN is copied");
        }
    }

    /// Shows the buttons for resigning and for draws, to a player whose game is still on.
    fn show_game_buttons(&mut self, scene: &mut TableScene<'_, Chess>) -> Option<Action> {
        let view = scene.view;
        let own_seat = view.viewer?;
        if view.ending.is_some() || !scene.can_move() {
            return None;
        }

        if self.is_confirming_resignation {
            self.confirm_resignation(scene)
        } else if view.is_asked_for_takeback() {
            answer(scene, Action::AcceptTakeback, Action::DeclineTakeback)
        } else if view.offer.is_some_and(|offerer| offerer != own_seat) {
            answer(scene, Action::AcceptDraw, Action::DeclineDraw)
        } else {
            self.show_resign_and_draw(scene)
        }
    }

    fn show_resign_and_draw(&mut self, scene: &mut TableScene<'_, Chess>) -> Option<Action> {
        // This is on the right, where the second half of a double click finds "Play on".
        if scene.button(right_half(GAME_BUTTONS_TOP), "Resign", REFUSE) {
            self.is_confirming_resignation = true;
        }
        if !scene.view.may_offer {
            return None;
        }
        let offers = scene.button(left_half(GAME_BUTTONS_TOP), "Draw?", AGREE);
        offers.then_some(Action::OfferDraw)
    }

    fn confirm_resignation(&mut self, scene: &mut TableScene<'_, Chess>) -> Option<Action> {
        if scene.primary_button(left_half(GAME_BUTTONS_TOP), "Resign", AGREE) {
            self.is_confirming_resignation = false;
            return Some(Action::Resign);
        }
        if scene.button(right_half(GAME_BUTTONS_TOP), "Play on", REFUSE) {
            self.is_confirming_resignation = false;
        }
        None
    }
}

fn answer(scene: &mut TableScene<'_, Chess>, yes: Action, no: Action) -> Option<Action> {
    let accepts = scene.primary_button(left_half(GAME_BUTTONS_TOP), "Accept", AGREE);
    let declines = scene.button(right_half(GAME_BUTTONS_TOP), "Decline", REFUSE);
    if accepts {
        Some(yes)
    } else if declines {
        Some(no)
    } else {
        None
    }
}

fn pgn(scene: &TableScene<'_, Chess>, line: &Line) -> String {
    let view = scene.view;
    let names = Colour::ALL.map(|side| scene.context.name_of(view.seat_of(side)));
    let today = jiff::Zoned::now().strftime("%Y.%m.%d").to_string();
    let control = view
        .clocks
        .map(|clocks| (clocks.at_first / 1000, clocks.increment / 1000));
    line.pgn(Header {
        names,
        date: &today,
        control,
        ending: view.ending,
    })
}

pub(super) fn plate_rect(grid: Grid, side: Colour) -> Rect {
    row_of_side(grid, side, 0.0, 30.0)
}

fn material_rect(grid: Grid, side: Colour) -> Rect {
    row_of_side(grid, side, 35.0, 21.0)
}

fn clock_rect(grid: Grid, side: Colour) -> Rect {
    row_of_side(grid, side, 59.0, 28.0)
}

/// Returns a row of the panel that is `inset` away from this side's edge of the chessboard.
fn row_of_side(grid: Grid, side: Colour, inset: f32, height: f32) -> Rect {
    let top = if side == grid.bottom {
        BOARD.bottom() - inset - height
    } else {
        BOARD.top() + inset
    };
    Rect::from_min_size(pos2(LEFT, top), vec2(WIDTH, height))
}

pub(super) fn casual_buttons() -> [Rect; 2] {
    [
        left_half(CASUAL_BUTTONS_TOP),
        right_half(CASUAL_BUTTONS_TOP),
    ]
}

/// Adds one of a row of three, which have no room to name their keys.
fn small_button(
    scene: &mut TableScene<'_, Chess>,
    column: u8,
    text: &str,
    control: Control,
) -> bool {
    let pitch = (WIDTH + BUTTON_GAP) / 3.0;
    let rect = button_rect(
        LEFT + f32::from(column) * pitch,
        SMALL_BUTTONS_TOP,
        pitch - BUTTON_GAP,
    );
    scene.pointer_button(rect, text, ButtonStyle::Plain) || scene.pressed(control)
}

fn left_half(top: f32) -> Rect {
    button_rect(LEFT, top, HALF_BUTTON_WIDTH)
}

fn right_half(top: f32) -> Rect {
    let left = LEFT + HALF_BUTTON_WIDTH + BUTTON_GAP;
    button_rect(left, top, HALF_BUTTON_WIDTH)
}

fn button_rect(left: f32, top: f32, width: f32) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, BUTTON_HEIGHT))
}
