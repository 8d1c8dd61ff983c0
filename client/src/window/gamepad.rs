//! Which gamepad buttons are down, and how they work the menus. All pads count as one.

use egui::{Key, Modifiers, Vec2};

use crate::devices::PadEvent;

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.2;
/// And one that is pushed this far gives full speed.
const FULL_TILT: f32 = 0.8;
/// Pushed this far it also presses a direction, until it is halfway back.
const FLICK: f32 = 0.6;

/// Named as on an Xbox pad, and placed so on any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Button {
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

impl Button {
    pub(crate) fn name(self) -> &'static str {
        [
            "A", "B", "X", "Y", "LB", "RB", "Back", "Start", "Up", "Down", "Left", "Right",
        ][self as usize]
    }
}

#[derive(Default)]
pub(crate) struct Gamepad {
    held: Vec<Button>,
    /// Since the last frame.
    pressed: Vec<Button>,
    stick: Vec2,
    flicked: Option<Button>,
    in_use: bool,
}

impl Gamepad {
    pub(crate) fn is_down(&self, button: Button) -> bool {
        self.held.contains(&button) || self.was_pressed(button)
    }

    pub(crate) fn was_pressed(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// Right and down, of length 1 at most. `None` at rest.
    pub(crate) fn stick(&self) -> Option<Vec2> {
        let tilt = (self.stick.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
        (tilt > 0.0).then(|| self.stick.normalized() * tilt.min(1.0))
    }

    /// Whether it has been touched more lately than the keyboard.
    pub(crate) fn is_in_use(&self) -> bool {
        self.in_use
    }

    pub(super) fn put_down(&mut self) {
        self.in_use = false;
    }

    pub(super) fn note(&mut self, event: PadEvent) {
        match event {
            PadEvent::Pressed(button) => {
                self.held.push(button);
                self.pressed.push(button);
            }
            PadEvent::Released(button) => self.held.retain(|&held| held != button),
            PadEvent::Across(right) => self.stick.x = right,
            PadEvent::Along(down) => self.stick.y = down,
            PadEvent::Gone => *self = Self::default(),
        }
        let Vec2 { x, y } = self.stick;
        let (way, tilt) = match (x.abs() > y.abs(), x > 0.0, y > 0.0) {
            (true, true, _) => (Button::Right, x),
            (true, false, _) => (Button::Left, -x),
            (false, _, true) => (Button::Down, y),
            (false, _, false) => (Button::Up, -y),
        };
        if tilt < FLICK / 2.0 {
            self.flicked = None;
        } else if tilt > FLICK && self.flicked.replace(way) != Some(way) {
            self.pressed.push(way);
        }
        self.in_use |= !self.pressed.is_empty();
    }

    /// This frame's presses, as the keys that do the same in a menu.
    pub(super) fn menu_keys(&self) -> Vec<egui::Event> {
        let key = |button: &Button| match button {
            Button::A => Some((Key::Enter, Modifiers::NONE)),
            Button::B | Button::Start => Some((Key::Escape, Modifiers::NONE)),
            Button::Up => Some((Key::ArrowUp, Modifiers::NONE)),
            Button::Down => Some((Key::ArrowDown, Modifiers::NONE)),
            Button::Left => Some((Key::ArrowLeft, Modifiers::NONE)),
            Button::Right => Some((Key::ArrowRight, Modifiers::NONE)),
            Button::LeftBumper => Some((Key::Tab, Modifiers::SHIFT)),
            Button::RightBumper => Some((Key::Tab, Modifiers::NONE)),
            Button::X | Button::Y | Button::Back => None,
        };
        let tap = |(key, modifiers)| {
            [true, false].map(|pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            })
        };
        self.pressed.iter().filter_map(key).flat_map(tap).collect()
    }

    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui;

    #[test]
    fn a_stick_at_rest_is_still_and_at_full_tilt_is_full_speed() {
        let mut pad = Gamepad::default();
        for (right, speed) in [(0.15, None), (0.5, Some(0.5)), (0.9, Some(1.0))] {
            pad.note(PadEvent::Across(right));
            assert_eq!(
                pad.stick().map(|way| (way.x * 100.0).round() / 100.0),
                speed
            );
        }
        pad.note(PadEvent::Across(1.0));
        assert_eq!(pad.pressed, [Button::Right]);
        pad.note(PadEvent::Gone);
        assert_eq!(pad.stick(), None);
    }

    #[test]
    fn a_pad_walks_past_a_field_presses_a_button_and_backs_out() {
        let egui = egui::Context::default();
        let mut pad = Gamepad::default();
        let mut done = Vec::new();
        let idle = [None; 2];
        let presses = [
            Button::Down,
            Button::Down,
            Button::Down,
            Button::A,
            Button::B,
        ];
        for press in idle
            .into_iter()
            .chain(presses.into_iter().flat_map(|button| [Some(button), None]))
        {
            if let Some(button) = press {
                pad.note(PadEvent::Pressed(button));
            }
            let mut input = egui::RawInput {
                events: pad.menu_keys(),
                ..Default::default()
            };
            ui::guide_arrows(&egui, &mut input.events);
            let _ = egui.run_ui(input, |ui| {
                ui::field(ui, &mut String::new(), "", 100.0, 9);
                done.extend(ui::proceed(ui, "Play").then_some("play"));
                done.extend(ui.button("Host").clicked().then_some("host"));
                done.extend(ui::cancel(ui, "Back").then_some("back"));
            });
            pad.end_frame();
        }
        assert_eq!(done, ["host", "back"]);
    }
}
