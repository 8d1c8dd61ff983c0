//! These are Uno's keys and gamepad buttons.

use crate::games::table;
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

pub(super) const DRAW: Control = Control::new(
    "uno_draw",
    "Draw, or keep it",
    &[KeyCode::KeyD, KeyCode::KeyK],
)
.with_pad(PadButton::X);
pub(super) const CHALLENGE: Control =
    Control::new("uno_challenge", "Challenge", &[KeyCode::KeyC]).with_pad(PadButton::Y);
pub(super) const CALL: Control =
    Control::new("uno_call", "Call Uno", &[KeyCode::KeyU]).with_pad(PadButton::RightBumper);
pub(super) const CATCH: Control =
    Control::new("uno_catch", "Catch", &[KeyCode::KeyX]).with_pad(PadButton::LeftBumper);
pub(super) const JUMP_IN: Control =
    Control::new("uno_jump_in", "Jump in", &[KeyCode::KeyJ]).with_pad(PadButton::Up);
/// These are in the order of `Colour::ALL`.
pub(super) const COLOURS: [Control; 4] = [
    Control::new("uno_red", "Red", &[KeyCode::Digit1, KeyCode::KeyR]).with_pad(PadButton::B),
    Control::new("uno_yellow", "Yellow", &[KeyCode::Digit2, KeyCode::KeyY]).with_pad(PadButton::Y),
    Control::new("uno_green", "Green", &[KeyCode::Digit3, KeyCode::KeyG]).with_pad(PadButton::A),
    Control::new("uno_blue", "Blue", &[KeyCode::Digit4, KeyCode::KeyB]).with_pad(PadButton::X),
];

pub(super) const ALL: &[Control] = &[
    table::PREVIOUS,
    table::NEXT,
    table::CONFIRM,
    DRAW,
    CALL,
    CATCH,
    CHALLENGE,
    JUMP_IN,
    COLOURS[0],
    COLOURS[1],
    COLOURS[2],
    COLOURS[3],
    table::NUDGE,
    table::LET_BOT_PLAY,
    table::RULES,
];
