//! A control is something that a player can ask for in a match, by a key or a gamepad's button.

use serde::{Deserialize, Serialize};

use crate::input::{KeyCode, PadButton};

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

    pub(super) fn default_keys(self) -> &'static [KeyCode] {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_in_the_order_of_the_controls() {
        for (index, control) in Control::ALL.into_iter().enumerate() {
            assert_eq!(control as usize, index);
        }
    }
}
