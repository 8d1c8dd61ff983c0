//! These are the keys and gamepad buttons of chess.

use crate::games::table;
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

pub(super) const CURSOR_UP: Control =
    Control::new("chess_up", "Cursor up", &[KeyCode::KeyW]).with_pad(PadButton::Up);
pub(super) const CURSOR_DOWN: Control =
    Control::new("chess_down", "Cursor down", &[KeyCode::KeyS]).with_pad(PadButton::Down);
pub(super) const CURSOR_LEFT: Control =
    Control::new("chess_left", "Cursor left", &[KeyCode::KeyA]).with_pad(PadButton::Left);
pub(super) const CURSOR_RIGHT: Control =
    Control::new("chess_right", "Cursor right", &[KeyCode::KeyD]).with_pad(PadButton::Right);
pub(super) const CANCEL: Control =
    Control::new("chess_cancel", "Put the piece back", &[KeyCode::Backspace])
        .with_pad(PadButton::B);
pub(super) const FLIP: Control = Control::new("chess_flip", "Turn the board", &[KeyCode::KeyF]);
pub(super) const AGREE: Control =
    Control::new("chess_agree", "Offer a draw, or yes", &[KeyCode::KeyY]).with_pad(PadButton::X);
pub(super) const REFUSE: Control =
    Control::new("chess_refuse", "Resign, or no", &[KeyCode::KeyX]).with_pad(PadButton::Y);
pub(super) const TAKE_BACK_BY_KEY: Control =
    Control::new("chess_take_back", "Take a move back", &[KeyCode::KeyU]);
pub(super) const TAKE_BACK: Control = TAKE_BACK_BY_KEY.with_pad(PadButton::LeftStick);
pub(super) const COPY_PGN: Control = Control::new("chess_copy_pgn", "Copy PGN", &[KeyCode::KeyC]);
pub(super) const COPY_FEN: Control = Control::new("chess_copy_fen", "Copy FEN", &[KeyCode::KeyV]);

pub(super) const FIRST_MOVE: Control = Control::new(
    "chess_first_move",
    "Show the start",
    &[KeyCode::ArrowUp, KeyCode::Home],
);
pub(super) const EARLIER_MOVE: Control = Control::new(
    "chess_earlier_move",
    "Show a move earlier",
    &[KeyCode::ArrowLeft],
)
.with_pad(PadButton::LeftBumper);
pub(super) const LATER_MOVE: Control = Control::new(
    "chess_later_move",
    "Show a move later",
    &[KeyCode::ArrowRight],
)
.with_pad(PadButton::RightBumper);
pub(super) const LATEST_MOVE: Control = Control::new(
    "chess_latest_move",
    "Show the present",
    &[KeyCode::ArrowDown, KeyCode::End],
);

pub(super) const QUEEN: Control = Control::new("chess_queen", "Promote to queen", &[KeyCode::KeyQ]);
pub(super) const KNIGHT: Control =
    Control::new("chess_knight", "Promote to knight", &[KeyCode::KeyN]);
pub(super) const ROOK: Control = Control::new("chess_rook", "Promote to rook", &[KeyCode::KeyR]);
pub(super) const BISHOP: Control =
    Control::new("chess_bishop", "Promote to bishop", &[KeyCode::KeyB]);

pub(super) const ALL: &[Control] = &[
    CURSOR_UP,
    CURSOR_DOWN,
    CURSOR_LEFT,
    CURSOR_RIGHT,
    table::CONFIRM,
    CANCEL,
    AGREE,
    REFUSE,
    TAKE_BACK,
    table::HINT,
    EARLIER_MOVE,
    LATER_MOVE,
    FIRST_MOVE,
    LATEST_MOVE,
    QUEEN,
    KNIGHT,
    ROOK,
    BISHOP,
    COPY_PGN,
    COPY_FEN,
    FLIP,
    table::NUDGE,
    table::LET_BOT_PLAY,
    table::RULES,
];
