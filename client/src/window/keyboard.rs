//! Which keys are down, by their place on the keyboard, so WASD is the same four keys on any layout.

use ggez::winit::event::WindowEvent;
use ggez::winit::keyboard::{KeyCode, PhysicalKey};

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<KeyCode>,
    /// Since the last frame.
    pressed: Vec<KeyCode>,
}

impl Keyboard {
    /// A tap that began and ended between two frames counts for one frame.
    pub(crate) fn is_down(&self, key: KeyCode) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub(crate) fn was_pressed(&self, key: KeyCode) -> bool {
        self.pressed.contains(&key)
    }

    pub(super) fn note(&mut self, event: &WindowEvent) {
        match event {
            // We would never hear of their release.
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else {
                    return;
                };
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
