//! This module drives the sound card and the gamepads.
//!
//! On Linux they link to ALSA and udev, so there they are a feature that a build can do without.

#[cfg_attr(
    any(feature = "devices", not(target_os = "linux")),
    path = "present.rs"
)]
#[cfg_attr(
    not(any(feature = "devices", not(target_os = "linux"))),
    path = "absent.rs"
)]
mod backend;

pub(super) use backend::{Pads, play};
