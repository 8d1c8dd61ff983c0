//! This module remembers which gamepad buttons are down, and where the stick is.
//!
//! All pads count as one.

use egui::{Key, KeyboardShortcut, Modifiers, Vec2};

use super::tap::tap;

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.2;
/// A stick that is pushed this far gives full speed.
const FULL_TILT: f32 = 0.8;
/// A stick that is pushed this far also presses a direction, which is called a flick.
const FLICK_TILT: f32 = 0.6;
/// A stick must come back this far before it can flick the same way again.
const FLICK_RESET_TILT: f32 = FLICK_TILT / 2.0;

/// The buttons are named as on an Xbox pad, and placed so on any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    /// While this is held, the other buttons send reactions.
    LeftTrigger,
    LeftStick,
    RightStick,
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
            Self::LeftTrigger => "LT",
            Self::LeftStick => "L3",
            Self::RightStick => "R3",
            Self::Back => "Back",
            Self::Start => "Start",
            Self::Up => "Up",
            Self::Down => "Down",
            Self::Left => "Left",
            Self::Right => "Right",
        }
    }

    /// Returns the key that does the same in a menu.
    fn menu_key(self) -> Option<KeyboardShortcut> {
        let key = match self {
            Self::A => Key::Enter,
            Self::B | Self::Start => Key::Escape,
            Self::Up => Key::ArrowUp,
            Self::Down => Key::ArrowDown,
            Self::Left => Key::ArrowLeft,
            Self::Right => Key::ArrowRight,
            Self::LeftBumper => return Some(KeyboardShortcut::new(Modifiers::SHIFT, Key::Tab)),
            Self::RightBumper => Key::Tab,
            Self::X
            | Self::Y
            | Self::Back
            | Self::LeftTrigger
            | Self::LeftStick
            | Self::RightStick => return None,
        };
        Some(KeyboardShortcut::new(Modifiers::NONE, key))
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
    Disconnected,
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
        let speed = (self.stick.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
        let is_pushed = speed > 0.0;
        is_pushed.then(|| self.stick.normalized() * speed.min(1.0))
    }

    /// Returns whether it has been touched more lately than the keyboard.
    pub(crate) fn is_in_use(&self) -> bool {
        self.in_use
    }

    pub(crate) fn note_keyboard_use(&mut self) {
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
            PadEvent::Disconnected => *self = Self::default(),
        }
        self.detect_flick();
        if !self.pressed_this_frame.is_empty() {
            self.in_use = true;
        }
    }

    fn detect_flick(&mut self) {
        let direction = nearest_direction(self.stick);
        let tilt = self.stick.abs().max_elem();

        if tilt < FLICK_RESET_TILT {
            self.flicked = None;
        } else if tilt > FLICK_TILT && self.flicked != Some(direction) {
            self.flicked = Some(direction);
            self.pressed_this_frame.push(direction);
        }
    }

    /// Returns this frame's presses as taps of the keys that do the same in a menu.
    pub(crate) fn menu_keys(&self) -> Vec<egui::Event> {
        let mut events = Vec::new();
        if self.is_down(PadButton::LeftTrigger) {
            return events;
        }
        for button in &self.pressed_this_frame {
            let Some(shortcut) = button.menu_key() else {
                continue;
            };
            events.extend(tap(shortcut.logical_key, shortcut.modifiers));
        }
        events
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed_this_frame.clear();
    }
}

fn nearest_direction(stick: Vec2) -> PadButton {
    let is_sideways = stick.x.abs() > stick.y.abs();
    if is_sideways && stick.x > 0.0 {
        PadButton::Right
    } else if is_sideways {
        PadButton::Left
    } else if stick.y > 0.0 {
        PadButton::Down
    } else {
        PadButton::Up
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

        pad.apply(PadEvent::Disconnected);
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
