//! These controls do the same at every table that has a use for them.

use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

pub(crate) const CONFIRM: Control = Control::new(
    "table_confirm",
    "Play or pick",
    &[KeyCode::Enter, KeyCode::Space, KeyCode::NumpadEnter],
)
.with_pad(PadButton::A);
pub(crate) const PREVIOUS: Control =
    Control::new("table_previous", "Previous", &[KeyCode::ArrowLeft]).with_pad(PadButton::Left);
pub(crate) const NEXT: Control =
    Control::new("table_next", "Next", &[KeyCode::ArrowRight, KeyCode::Tab])
        .with_pad(PadButton::Right);
pub(crate) const HINT: Control =
    Control::new("table_hint", "Hint", &[KeyCode::KeyH]).with_pad(PadButton::RightStick);
pub(crate) const RULES: Control =
    Control::new("table_rules", "Rules", &[KeyCode::F1]).with_pad(PadButton::Back);
pub(crate) const NUDGE: Control =
    Control::new("table_nudge", "Nudge", &[KeyCode::KeyZ]).with_pad(PadButton::LeftStick);
/// A gamepad's nudge does this instead, once it is allowed.
pub(crate) const LET_BOT_PLAY: Control =
    Control::new("table_stand_in", "Let a bot play", &[KeyCode::KeyL])
        .with_pad(PadButton::LeftStick);
