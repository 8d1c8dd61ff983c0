//! A control is something that a player can ask for in a match, by a key or a gamepad's button.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::{KeyCode, PadButton};

pub(crate) const KEYS_PER_CONTROL: usize = 2;

/// These keys are the window's own, in every screen.
const RESERVED_KEYS: [KeyCode; 3] = [KeyCode::Escape, KeyCode::F3, KeyCode::F11];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Up,
    Left,
    Down,
    Right,
    Storm,
    FirstCard,
    SecondCard,
    ThirdCard,
    NextHero,
    Chat,
    Save,
}

impl Control {
    pub(crate) const MOVES: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    pub(crate) const CARDS: [Self; 3] = [Self::FirstCard, Self::SecondCard, Self::ThirdCard];
    pub(crate) const ALL: [Self; 11] = [
        Self::Up,
        Self::Left,
        Self::Down,
        Self::Right,
        Self::Storm,
        Self::FirstCard,
        Self::SecondCard,
        Self::ThirdCard,
        Self::NextHero,
        Self::Chat,
        Self::Save,
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Up => "Up",
            Self::Left => "Left",
            Self::Down => "Down",
            Self::Right => "Right",
            Self::Storm => "Storm",
            Self::FirstCard => "First card",
            Self::SecondCard => "Second card",
            Self::ThirdCard => "Third card",
            Self::NextHero => "Next hero",
            Self::Chat => "Chat",
            Self::Save => "Save",
        }
    }

    /// Returns its button on a gamepad, which the player cannot change.
    pub(crate) fn button(self) -> Option<PadButton> {
        match self {
            Self::Up => Some(PadButton::Up),
            Self::Left => Some(PadButton::Left),
            Self::Down => Some(PadButton::Down),
            Self::Right => Some(PadButton::Right),
            Self::Storm => Some(PadButton::A),
            Self::FirstCard => Some(PadButton::X),
            Self::SecondCard => Some(PadButton::Y),
            Self::ThirdCard => Some(PadButton::B),
            Self::NextHero => Some(PadButton::RightBumper),
            Self::Chat | Self::Save => None,
        }
    }

    fn default_keys(self) -> &'static [KeyCode] {
        match self {
            Self::Up => &[KeyCode::KeyW, KeyCode::ArrowUp],
            Self::Left => &[KeyCode::KeyA, KeyCode::ArrowLeft],
            Self::Down => &[KeyCode::KeyS, KeyCode::ArrowDown],
            Self::Right => &[KeyCode::KeyD, KeyCode::ArrowRight],
            Self::Storm => &[KeyCode::Space],
            Self::FirstCard => &[KeyCode::Digit1, KeyCode::Numpad1],
            Self::SecondCard => &[KeyCode::Digit2, KeyCode::Numpad2],
            Self::ThirdCard => &[KeyCode::Digit3, KeyCode::Numpad3],
            Self::NextHero => &[KeyCode::Tab],
            Self::Chat => &[KeyCode::KeyT],
            Self::Save => &[KeyCode::F5],
        }
    }
}

/// These are the keys that the player has chosen. A control that is not listed has its defaults.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Control, Vec<String>>")]
pub(crate) struct Bindings(BTreeMap<Control, Vec<KeyCode>>);

impl Bindings {
    pub(crate) fn can_bind(key: KeyCode) -> bool {
        !RESERVED_KEYS.contains(&key)
    }

    pub(crate) fn keys(&self, control: Control) -> &[KeyCode] {
        match self.0.get(&control) {
            Some(keys) => keys,
            None => control.default_keys(),
        }
    }

    /// Makes `key` the control's key at `index`, or a further one if it has none there.
    ///
    /// A key does one thing. The control that had it gets the one that it replaces, if any.
    pub(crate) fn bind(&mut self, control: Control, index: usize, key: KeyCode) {
        let replaced = self.keys(control).get(index).copied();
        for other in Control::ALL {
            let mut keys = Vec::new();
            for (other_index, &old) in self.keys(other).iter().enumerate() {
                if other == control && other_index == index {
                    keys.push(key);
                } else if old != key {
                    keys.push(old);
                } else if let Some(replaced) = replaced {
                    keys.push(replaced);
                }
            }
            if other == control && replaced.is_none() {
                keys.push(key);
            }

            if keys != self.keys(other) {
                self.0.insert(other, keys);
            }
        }
    }
}

impl TryFrom<BTreeMap<Control, Vec<String>>> for Bindings {
    type Error = String;

    /// Reads keys' names both as they are stored, and as the settings dialog shows them.
    fn try_from(written: BTreeMap<Control, Vec<String>>) -> Result<Self, String> {
        let mut bindings = BTreeMap::new();
        for (control, names) in written {
            let keys: Result<_, _> = names.iter().map(|name| bindable_key(name)).collect();
            bindings.insert(control, keys?);
        }
        Ok(Self(bindings))
    }
}

fn bindable_key(name: &str) -> Result<KeyCode, String> {
    match KeyCode::from_name(name) {
        Some(key) if Bindings::can_bind(key) => Ok(key),
        _ => Err(format!(
            "{name:?} is not a key that can be bound, such as \"W\" or \"Space\""
        )),
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{ArrowLeft, ArrowUp, KeyA, KeyS, KeyW, Space};

    use super::*;

    #[test]
    fn the_list_is_in_the_order_of_the_controls() {
        for (index, control) in Control::ALL.into_iter().enumerate() {
            assert_eq!(control as usize, index);
        }
    }

    #[test]
    fn keys_are_read_as_settings_spells_them_but_not_the_windows_own() {
        let bindings: Bindings = toml::from_str("storm = [\"W\", \"Up\"]").unwrap();
        assert_eq!(bindings.keys(Control::Storm), [KeyW, ArrowUp]);

        let error = toml::from_str::<Bindings>("storm = [\"Escape\"]").unwrap_err();
        assert!(error.message().starts_with("\"Escape\" is not a key"));
    }

    #[test]
    fn a_key_that_is_taken_changes_places_with_the_one_that_it_replaces() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Storm, 0, KeyW);
        assert_eq!(bindings.keys(Control::Storm), [KeyW]);
        assert_eq!(bindings.keys(Control::Up), [Space, ArrowUp]);

        bindings.bind(Control::Up, 0, ArrowUp);
        assert_eq!(bindings.keys(Control::Up), [ArrowUp, Space]);

        bindings.bind(Control::Storm, 1, KeyW);
        assert_eq!(bindings.keys(Control::Storm), [KeyW]);

        bindings.bind(Control::Storm, 1, KeyA);
        assert_eq!(bindings.keys(Control::Storm), [KeyW, KeyA]);
        assert_eq!(bindings.keys(Control::Left), [ArrowLeft]);
        assert_eq!(bindings.keys(Control::Down)[0], KeyS);
    }
}
