//! This module remembers which gamepad buttons are down, and where the stick is.
//!
//! All pads count as one.

use egui::{Key, Modifiers, Vec2};

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.2;
/// A stick that is pushed this far gives full speed.
const FULL_TILT: f32 = 0.8;
/// A stick that is pushed this far also presses a direction, until it is halfway back.
const FLICK_TILT: f32 = 0.6;

/// The buttons are named as on an Xbox pad, and placed so on any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    Back,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
            Self::X => "X",
            Self::Y => "Y",
            Self::LeftBumper => "LB",
            Self::RightBumper => "RB",
            Self::Back => "Back",
            Self::Start => "Start",
            Self::Up => "Up",
            Self::Down => "Down",
            Self::Left => "Left",
            Self::Right => "Right",
        }
    }

    /// Returns the key that does the same in a menu.
    fn menu_key(self) -> Option<(Key, Modifiers)> {
        match self {
            Self::A => Some((Key::Enter, Modifiers::NONE)),
            Self::B | Self::Start => Some((Key::Escape, Modifiers::NONE)),
            Self::Up => Some((Key::ArrowUp, Modifiers::NONE)),
            Self::Down => Some((Key::ArrowDown, Modifiers::NONE)),
            Self::Left => Some((Key::ArrowLeft, Modifiers::NONE)),
            Self::Right => Some((Key::ArrowRight, Modifiers::NONE)),
            Self::LeftBumper => Some((Key::Tab, Modifiers::SHIFT)),
            Self::RightBumper => Some((Key::Tab, Modifiers::NONE)),
            Self::X | Self::Y | Self::Back => None,
        }
    }
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(
    all(target_os = "linux", not(feature = "devices"), not(test)),
    expect(
        dead_code,
        reason = "a build without gamepads has nothing that reports these"
    )
)]
pub(crate) enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// The left stick is this far to the right, from -1 to 1.
    StickX(f32),
    /// The left stick is this far down, from -1 to 1.
    StickY(f32),
    /// The pad is unplugged, or is no longer this window's.
    Gone,
}

#[derive(Default)]
pub(crate) struct Gamepad {
    held: Vec<PadButton>,
    pressed_this_frame: Vec<PadButton>,
    stick: Vec2,
    /// This is the direction that the stick has pressed, until it comes back.
    flicked: Option<PadButton>,
    in_use: bool,
}

impl Gamepad {
    pub(crate) fn is_down(&self, button: PadButton) -> bool {
        self.held.contains(&button) || self.was_pressed(button)
    }

    pub(crate) fn was_pressed(&self, button: PadButton) -> bool {
        self.pressed_this_frame.contains(&button)
    }

    /// Returns how far right and down the stick points, at most 1 in all, or `None` at rest.
    pub(crate) fn stick(&self) -> Option<Vec2> {
        let tilt = (self.stick.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
        (tilt > 0.0).then(|| self.stick.normalized() * tilt.min(1.0))
    }

    /// Returns whether it has been touched more lately than the keyboard.
    pub(crate) fn is_in_use(&self) -> bool {
        self.in_use
    }

    /// Notes that the player has gone back to the keyboard.
    pub(crate) fn put_down(&mut self) {
        self.in_use = false;
    }

    pub(crate) fn apply(&mut self, event: PadEvent) {
        match event {
            PadEvent::Pressed(button) => {
                self.held.push(button);
                self.pressed_this_frame.push(button);
            }
            PadEvent::Released(button) => self.held.retain(|&held| held != button),
            PadEvent::StickX(right) => self.stick.x = right,
            PadEvent::StickY(down) => self.stick.y = down,
            PadEvent::Gone => *self = Self::default(),
        }
        self.detect_flick();
        if !self.pressed_this_frame.is_empty() {
            self.in_use = true;
        }
    }

    fn detect_flick(&mut self) {
        let Vec2 { x, y } = self.stick;
        let is_sideways = x.abs() > y.abs();
        let direction = match is_sideways {
            true if x > 0.0 => PadButton::Right,
            true => PadButton::Left,
            false if y > 0.0 => PadButton::Down,
            false => PadButton::Up,
        };
        let tilt = x.abs().max(y.abs());

        if tilt < FLICK_TILT / 2.0 {
            self.flicked = None;
        } else if tilt > FLICK_TILT && self.flicked != Some(direction) {
            self.flicked = Some(direction);
            self.pressed_this_frame.push(direction);
        }
    }

    /// Returns this frame's presses as taps of the keys that do the same in a menu.
    pub(crate) fn menu_keys(&self) -> Vec<egui::Event> {
        let mut events = Vec::new();
        for button in &self.pressed_this_frame {
            let Some((key, modifiers)) = button.menu_key() else {
                continue;
            };
            for pressed in [true, false] {
                events.push(egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                });
            }
        }
        events
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed_this_frame.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_at_rest_is_still_and_at_full_tilt_is_full_speed() {
        let mut pad = Gamepad::default();
        for (right, speed) in [(0.15, None), (0.5, Some(0.5)), (0.9, Some(1.0))] {
            pad.apply(PadEvent::StickX(right));
            let rounded = pad.stick().map(|way| (way.x * 100.0).round() / 100.0);
            assert_eq!(rounded, speed);
        }

        pad.apply(PadEvent::StickX(1.0));
        assert_eq!(pad.pressed_this_frame, [PadButton::Right]);

        pad.apply(PadEvent::Gone);
        assert_eq!(pad.stick(), None);
    }

    #[test]
    fn a_flick_presses_its_direction_for_one_frame_and_a_button_is_down_until_released() {
        let mut pad = Gamepad::default();
        pad.apply(PadEvent::StickY(-1.0));
        pad.apply(PadEvent::Pressed(PadButton::A));
        assert!(pad.was_pressed(PadButton::Up));

        pad.end_frame();
        assert!(!pad.is_down(PadButton::Up));
        assert!(pad.is_down(PadButton::A));

        pad.apply(PadEvent::Released(PadButton::A));
        assert!(!pad.is_down(PadButton::A));
    }
}
