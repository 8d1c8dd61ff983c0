//! The sound card and gamepads. On Linux they link to ALSA and udev, so there they are a feature.

#[cfg_attr(
    any(feature = "devices", not(target_os = "linux")),
    path = "present.rs"
)]
#[cfg_attr(
    not(any(feature = "devices", not(target_os = "linux"))),
    path = "absent.rs"
)]
mod backend;

pub(crate) use backend::{Pads, play};

use crate::window::Button;

#[derive(Debug, Clone, Copy)]
#[cfg_attr(
    all(target_os = "linux", not(feature = "devices")),
    expect(
        dead_code,
        reason = "a build without gamepads has nothing that reports these"
    )
)]
pub(crate) enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// The left stick, from -1 to 1: to the right, and down.
    Across(f32),
    Along(f32),
    /// Unplugged, or no longer this window's.
    Gone,
}
