//! This module holds what the player is pressing during a frame, as plain data.
//!
//! The platform fills it from the window's events, and a test can fill it by hand.

mod gamepad;
mod key_code;
mod keyboard;
mod tap;

pub(crate) use gamepad::{Gamepad, PadButton, PadEvent};
pub(crate) use key_code::KeyCode;
pub(crate) use keyboard::Keyboard;
pub(crate) use tap::tap;
