//! A shortcut is the keys and the gamepad button that do the same thing as a click.

use crate::frame::Frame;
use crate::input::{KeyCode, PadButton};

#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    /// A button's label names the key like this. Without a name, it mentions no shortcut.
    name: Option<&'static str>,
    keys: &'static [KeyCode],
    pad_button: Option<PadButton>,
}

impl Shortcut {
    pub(crate) const NONE: Self = Self::unnamed(&[]);
    pub(crate) const ENTER: Self = Self::named(
        "Enter",
        &[KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space],
    )
    .with_pad(PadButton::A);

    /// Returns a shortcut that a button's label shows, as in "Roll (R)".
    pub(crate) const fn named(name: &'static str, keys: &'static [KeyCode]) -> Self {
        Self {
            name: Some(name),
            keys,
            pad_button: None,
        }
    }

    /// Returns a shortcut that no label shows.
    pub(crate) const fn unnamed(keys: &'static [KeyCode]) -> Self {
        Self {
            name: None,
            keys,
            pad_button: None,
        }
    }

    pub(crate) const fn with_pad(mut self, button: PadButton) -> Self {
        self.pad_button = Some(button);
        self
    }

    /// Adds the shortcut's name to a text, for whichever of keyboard and gamepad was used last.
    pub(crate) fn label(self, text: &str, frame: &Frame<'_>) -> String {
        let Some(key_name) = self.name else {
            return text.into();
        };
        let name = match self.pad_button {
            Some(button) if frame.gamepad.is_in_use() => button.name(),
            _ => key_name,
        };
        format!("{text} ({name})")
    }

    pub(super) fn was_pressed(self, frame: &Frame<'_>) -> bool {
        let by_key = self.keys.iter().any(|&key| frame.keyboard.was_pressed(key));
        let by_pad = self
            .pad_button
            .is_some_and(|button| frame.gamepad.was_pressed(button));
        by_key || by_pad
    }
}
