//! The bindings say which keys the player has given to each control.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::controls::Control;
use crate::input::KeyCode;

pub(crate) const KEYS_PER_CONTROL: usize = 2;

/// These keys are the window's own, in every screen.
const RESERVED_KEYS: [KeyCode; 3] = [KeyCode::Escape, KeyCode::F3, KeyCode::F11];

/// These are the keys that the player has chosen. A control that is not listed has its defaults.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<String>>")]
pub(crate) struct Bindings(BTreeMap<String, Vec<KeyCode>>);

impl Bindings {
    pub(crate) fn can_bind(key: KeyCode) -> bool {
        !RESERVED_KEYS.contains(&key)
    }

    pub(crate) fn keys(&self, control: Control) -> &[KeyCode] {
        match self.0.get(control.id) {
            Some(keys) => keys,
            None => control.default_keys,
        }
    }

    /// Returns the ids of the controls whose keys have been chosen.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Takes from the defaults of one game's `controls` each key that was chosen for another.
    ///
    /// That is for a file that was typed, or written by a release with fewer controls.
    pub(crate) fn prefer_chosen(&mut self, controls: &[Control]) {
        let mut chosen: Vec<KeyCode> = Vec::new();
        for &control in controls {
            let keys = self.keys(control).iter();
            chosen.extend(keys.filter(|key| !control.default_keys.contains(key)));
        }
        for control in controls {
            let mut keys = control.default_keys.to_vec();
            keys.retain(|key| !chosen.contains(key));
            if keys != control.default_keys {
                self.0.entry(control.id.into()).or_insert(keys);
            }
        }
    }

    /// Makes `key` the control's key at `index`, or a further one if it has none there.
    ///
    /// A key does one thing in a game. Whichever of the `others` had it gets the one that it
    /// replaces, if any.
    pub(crate) fn bind(
        &mut self,
        control: Control,
        index: usize,
        key: KeyCode,
        others: &[Control],
    ) {
        let replaced = self.keys(control).get(index).copied();
        let others = others.iter().filter(|&&other| other != control);
        for &other in others.chain([&control]) {
            let mut keys = self.keys(other).to_vec();
            replace_key(&mut keys, key, replaced);
            if other == control {
                match replaced {
                    Some(_) => keys[index] = key,
                    None => keys.push(key),
                }
            }

            if keys != self.keys(other) {
                self.0.insert(other.id.into(), keys);
            }
        }
    }
}

/// Puts `replacement` wherever `key` is, or removes `key` if there is no replacement.
fn replace_key(keys: &mut Vec<KeyCode>, key: KeyCode, replacement: Option<KeyCode>) {
    let Some(replacement) = replacement else {
        keys.retain(|&bound| bound != key);
        return;
    };
    for bound in keys {
        if *bound == key {
            *bound = replacement;
        }
    }
}

impl TryFrom<BTreeMap<String, Vec<String>>> for Bindings {
    type Error = String;

    /// Reads keys' names both as they are stored, and as the settings dialog shows them.
    fn try_from(written: BTreeMap<String, Vec<String>>) -> Result<Self, String> {
        let mut bindings = BTreeMap::new();
        for (control, names) in written {
            let mut keys = Vec::new();
            for name in names {
                keys.push(bindable_key(&name)?);
            }
            bindings.insert(control, keys);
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
    fn keys_are_read_as_settings_spells_them_but_not_the_windows_own() {
        let bindings: Bindings = toml::from_str("storm = [\"W\", \"Up\"]").unwrap();
        assert_eq!(bindings.keys(Control::STORM), [KeyW, ArrowUp]);

        let error = toml::from_str::<Bindings>("storm = [\"Escape\"]").unwrap_err();
        assert!(error.message().starts_with("\"Escape\" is not a key"));
    }

    #[test]
    fn a_key_that_is_taken_changes_places_with_the_one_that_it_replaces() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::STORM, 0, KeyW, &Control::MOVES);
        assert_eq!(bindings.keys(Control::STORM), [KeyW]);
        assert_eq!(bindings.keys(Control::UP), [Space, ArrowUp]);

        bindings.bind(Control::UP, 0, ArrowUp, &Control::MOVES);
        assert_eq!(bindings.keys(Control::UP), [ArrowUp, Space]);

        bindings.bind(Control::STORM, 1, KeyW, &Control::MOVES);
        assert_eq!(bindings.keys(Control::STORM), [KeyW]);

        bindings.bind(Control::STORM, 1, KeyA, &Control::MOVES);
        assert_eq!(bindings.keys(Control::STORM), [KeyW, KeyA]);
        assert_eq!(bindings.keys(Control::LEFT), [ArrowLeft]);
        assert_eq!(bindings.keys(Control::DOWN)[0], KeyS);
    }
}
