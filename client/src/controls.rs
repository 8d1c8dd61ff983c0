//! What a player can ask for in a match, and the keys and buttons that ask for it.

use std::collections::BTreeMap;

use ggez::winit::keyboard::KeyCode;
use serde::{Deserialize, Serialize};

use crate::window::{Button, Frame};

pub(crate) const KEYS_PER_CONTROL: usize = 2;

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

    /// Each with its title, its usual keys and its gamepad button.
    pub(crate) const ALL: [(Self, &str, &[KeyCode], Option<Button>); 11] = [
        (
            Self::Up,
            "Up",
            &[KeyCode::KeyW, KeyCode::ArrowUp],
            Some(Button::Up),
        ),
        (
            Self::Left,
            "Left",
            &[KeyCode::KeyA, KeyCode::ArrowLeft],
            Some(Button::Left),
        ),
        (
            Self::Down,
            "Down",
            &[KeyCode::KeyS, KeyCode::ArrowDown],
            Some(Button::Down),
        ),
        (
            Self::Right,
            "Right",
            &[KeyCode::KeyD, KeyCode::ArrowRight],
            Some(Button::Right),
        ),
        (Self::Storm, "Storm", &[KeyCode::Space], Some(Button::A)),
        (
            Self::FirstCard,
            "First card",
            &[KeyCode::Digit1, KeyCode::Numpad1],
            Some(Button::X),
        ),
        (
            Self::SecondCard,
            "Second card",
            &[KeyCode::Digit2, KeyCode::Numpad2],
            Some(Button::Y),
        ),
        (
            Self::ThirdCard,
            "Third card",
            &[KeyCode::Digit3, KeyCode::Numpad3],
            Some(Button::B),
        ),
        (
            Self::NextHero,
            "Next hero",
            &[KeyCode::Tab],
            Some(Button::RightBumper),
        ),
        (Self::Chat, "Chat", &[KeyCode::KeyT], None),
        (Self::Save, "Save", &[KeyCode::F5], None),
    ];

    pub(crate) fn title(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn button(self) -> Option<Button> {
        Self::ALL[self as usize].3
    }
}

/// The keys that the player has chosen. A control that is not listed has its usual ones.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Control, Vec<String>>")]
pub(crate) struct Bindings(BTreeMap<Control, Vec<KeyCode>>);

impl TryFrom<BTreeMap<Control, Vec<String>>> for Bindings {
    type Error = String;

    /// It takes keys' names as they are stored, and as Settings shows them.
    fn try_from(written: BTreeMap<Control, Vec<String>>) -> Result<Self, String> {
        let key = |name: &String| {
            let spelled = |kind| {
                toml::Value::from(format!("{kind}{name}"))
                    .try_into::<KeyCode>()
                    .ok()
            };
            let key = ["", "Key", "Digit", "Arrow"].into_iter().find_map(spelled);
            key.filter(|key| !Self::RESERVED.contains(key))
                .ok_or_else(|| {
                    format!("{name:?} is not a key that can be bound, such as \"W\" or \"Space\"")
                })
        };
        let keys = |(&control, names): (_, &Vec<String>)| {
            Ok((
                control,
                names.iter().map(key).collect::<Result<_, String>>()?,
            ))
        };
        written.iter().map(keys).collect::<Result<_, _>>().map(Self)
    }
}

impl Bindings {
    /// The window's own, in every screen.
    pub(crate) const RESERVED: [KeyCode; 3] = [KeyCode::Escape, KeyCode::F3, KeyCode::F11];

    pub(crate) fn keys(&self, control: Control) -> &[KeyCode] {
        self.0
            .get(&control)
            .map_or(Control::ALL[control as usize].2, Vec::as_slice)
    }

    /// A key does one thing. The control that had it gets the one that it replaces, if any.
    pub(crate) fn bind(&mut self, control: Control, slot: usize, key: KeyCode) {
        let replaced = self.keys(control).get(slot).copied();
        for (each, ..) in Control::ALL {
            let swapped = |(nth, &old): (usize, &KeyCode)| match old {
                _ if each == control && nth == slot => Some(key),
                _ if old == key => replaced,
                _ => Some(old),
            };
            let mut keys: Vec<KeyCode> = self
                .keys(each)
                .iter()
                .enumerate()
                .filter_map(swapped)
                .collect();
            keys.extend((each == control && replaced.is_none()).then_some(key));
            if keys != self.keys(each) {
                self.0.insert(each, keys);
            }
        }
    }
}

impl Frame<'_> {
    pub(crate) fn holds(&self, control: Control) -> bool {
        self.preferences
            .keys
            .keys(control)
            .iter()
            .any(|&key| self.keyboard.is_down(key))
            || control
                .button()
                .is_some_and(|button| self.gamepad.is_down(button))
    }

    pub(crate) fn pressed(&self, control: Control) -> bool {
        self.preferences
            .keys
            .keys(control)
            .iter()
            .any(|&key| self.keyboard.was_pressed(key))
            || control
                .button()
                .is_some_and(|button| self.gamepad.was_pressed(button))
    }

    /// Right and down, each from -1 to 1.
    pub(crate) fn direction(&self) -> egui::Vec2 {
        let [up, left, down, right] = Control::MOVES.map(|control| f32::from(self.holds(control)));
        self.gamepad
            .stick()
            .unwrap_or(egui::vec2(right - left, down - up))
    }

    /// What to press, on whichever of keyboard and gamepad was used last.
    pub(crate) fn prompt(&self, control: Control) -> String {
        match (
            control.button().filter(|_| self.gamepad.is_in_use()),
            self.preferences.keys.keys(control),
        ) {
            (Some(button), _) => button.name().into(),
            (None, [key, ..]) => self.keyboard.name(*key),
            (None, []) => "(no key)".into(),
        }
    }

    pub(crate) fn prompt_to_move(&self) -> String {
        if self.gamepad.is_in_use() {
            return "Left stick".into();
        }
        let keys = Control::MOVES.map(|control| self.prompt(control));
        keys.join(if keys.iter().all(|key| key.chars().count() == 1) {
            ""
        } else {
            " "
        })
    }

    pub(crate) fn pressed_menu(&self) -> bool {
        self.keyboard.was_pressed(KeyCode::Escape) || self.gamepad.was_pressed(Button::Start)
    }

    pub(crate) fn prompt_for_menu(&self) -> &'static str {
        if self.gamepad.is_in_use() {
            Button::Start.name()
        } else {
            "Esc"
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{ArrowUp, KeyA, KeyS, KeyW, Space};

    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_controls() {
        assert!(
            Control::ALL
                .iter()
                .enumerate()
                .all(|(nth, row)| row.0 as usize == nth)
        );
    }

    #[test]
    fn keys_are_read_as_settings_spells_them_but_not_the_windows_own() {
        let read = toml::from_str::<Bindings>;
        assert_eq!(
            read("storm = [\"W\", \"Up\"]")
                .unwrap()
                .keys(Control::Storm),
            [KeyW, ArrowUp]
        );
        assert!(
            read("storm = [\"Escape\"]")
                .unwrap_err()
                .message()
                .starts_with("\"Escape\" is not a key")
        );
    }

    #[test]
    fn a_key_that_is_taken_changes_places_with_the_one_that_it_replaces() {
        let mut keys = Bindings::default();
        keys.bind(Control::Storm, 0, KeyW);
        assert_eq!(
            (keys.keys(Control::Storm), keys.keys(Control::Up)),
            (&[KeyW][..], &[Space, ArrowUp][..])
        );
        keys.bind(Control::Up, 0, ArrowUp);
        assert_eq!(keys.keys(Control::Up), [ArrowUp, Space]);
        keys.bind(Control::Storm, 1, KeyW);
        assert_eq!(keys.keys(Control::Storm), [KeyW]);
        keys.bind(Control::Storm, 1, KeyA);
        assert_eq!(keys.keys(Control::Storm), [KeyW, KeyA]);
        assert_eq!(keys.keys(Control::Left), [KeyCode::ArrowLeft]);
        assert_eq!(keys.keys(Control::Down)[0], KeyS);
    }
}
