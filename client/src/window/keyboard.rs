//! Which keys are down, by their place on the keyboard, so WASD is the same four keys on any layout.

use std::collections::BTreeMap;

use ggez::winit::event::WindowEvent;
use ggez::winit::keyboard::{Key, KeyCode, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<KeyCode>,
    /// Since the last frame.
    pressed: Vec<KeyCode>,
    /// The letters on the keys, which only a press reveals.
    letters: BTreeMap<KeyCode, String>,
}

impl Keyboard {
    /// A tap that began and ended between two frames counts for one frame.
    pub(crate) fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub(crate) fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    pub(crate) fn first_pressed(&self) -> Option<KeyCode> {
        self.pressed.first().copied()
    }

    /// Its letter on this keyboard if we have seen it, or else its name on a US one.
    pub(crate) fn name(&self, key: KeyCode) -> String {
        let usual = || {
            ["Key", "Digit", "Arrow"]
                .iter()
                .fold(format!("{key:?}"), |name, kind| name.replace(kind, ""))
        };
        self.letters.get(&key).cloned().unwrap_or_else(usual)
    }

    pub(super) fn note(&mut self, event: &WindowEvent) {
        match event {
            // We would never hear of their release.
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                let PhysicalKey::Code(key) = event.physical_key else {
                    return;
                };
                if let Key::Character(letter) = event.key_without_modifiers()
                    && letter.chars().all(char::is_alphabetic)
                    && !format!("{key:?}").starts_with("Digit")
                {
                    self.letters.insert(key, letter.to_uppercase());
                }
                self.held.retain(|&held| held != key);
                if event.state.is_pressed() {
                    self.held.push(key);
                    // A synthetic press is a key that was down already, such as Tab after Alt-Tab.
                    if !event.repeat && !is_synthetic {
                        self.pressed.push(key);
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
    }
}
