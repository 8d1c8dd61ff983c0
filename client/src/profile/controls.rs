//! A control is something that a player can ask for in a game, by a key or a gamepad's button.
//!
//! Those of every game and those of a match are here, and each table declares its own.

use crate::input::{KeyCode, PadButton};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Control {
    /// The settings file has its keys under this name, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub(super) default_keys: &'static [KeyCode],
    /// The player cannot change this.
    pub pad: Option<PadInput>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PadInput {
    Plain(PadButton),
    /// The button is pressed while the left trigger is held.
    WithTrigger(PadButton),
}

impl PadInput {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Plain(button) => button.name().into(),
            Self::WithTrigger(button) => {
                format!("{}+{}", PadButton::LeftTrigger.name(), button.name())
            }
        }
    }
}

impl Control {
    pub(crate) const fn new(
        id: &'static str,
        title: &'static str,
        default_keys: &'static [KeyCode],
    ) -> Self {
        Self {
            id,
            title,
            default_keys,
            pad: None,
        }
    }

    pub(crate) const fn with_pad(mut self, button: PadButton) -> Self {
        self.pad = Some(PadInput::Plain(button));
        self
    }

    const fn with_trigger(mut self, button: PadButton) -> Self {
        self.pad = Some(PadInput::WithTrigger(button));
        self
    }

    pub(crate) const CHAT: Self = Self::new("chat", "Chat", &[KeyCode::KeyT]);
    pub(crate) const SAVE: Self = Self::new("save", "Save", &[KeyCode::F5]);
    pub(crate) const PAUSE: Self =
        Self::new("pause", "Ask for a pause", &[KeyCode::KeyP]).with_trigger(PadButton::Back);
    pub(crate) const REWIND: Self =
        Self::new("rewind", "Rewind", &[KeyCode::F8]).with_trigger(PadButton::LeftStick);
    pub(crate) const CLIP: Self =
        Self::new("clip", "Save a clip", &[KeyCode::F9]).with_trigger(PadButton::RightStick);
    /// These are in the order of `Reaction::ALL`.
    pub(crate) const REACTIONS: [Self; 6] = [
        Self::new("nice", "Nice!", &[KeyCode::Digit5]).with_trigger(PadButton::A),
        Self::new("laugh", "Ha ha!", &[KeyCode::Digit6]).with_trigger(PadButton::B),
        Self::new("wow", "Wow!", &[KeyCode::Digit7]).with_trigger(PadButton::X),
        Self::new("oops", "Oops!", &[KeyCode::Digit8]).with_trigger(PadButton::Y),
        Self::new("help", "Help!", &[KeyCode::Digit9]).with_trigger(PadButton::LeftBumper),
        Self::new("good_game", "Good game", &[KeyCode::Digit0])
            .with_trigger(PadButton::RightBumper),
    ];
    pub(crate) const IN_EVERY_GAME: [Self; 11] = {
        let [nice, laugh, wow, oops, help, good_game] = Self::REACTIONS;
        [
            Self::CHAT,
            Self::SAVE,
            Self::PAUSE,
            Self::REWIND,
            Self::CLIP,
            nice,
            laugh,
            wow,
            oops,
            help,
            good_game,
        ]
    };

    pub(crate) const UP: Self =
        Self::new("up", "Up", &[KeyCode::KeyW, KeyCode::ArrowUp]).with_pad(PadButton::Up);
    pub(crate) const LEFT: Self =
        Self::new("left", "Left", &[KeyCode::KeyA, KeyCode::ArrowLeft]).with_pad(PadButton::Left);
    pub(crate) const DOWN: Self =
        Self::new("down", "Down", &[KeyCode::KeyS, KeyCode::ArrowDown]).with_pad(PadButton::Down);
    pub(crate) const RIGHT: Self =
        Self::new("right", "Right", &[KeyCode::KeyD, KeyCode::ArrowRight])
            .with_pad(PadButton::Right);
    pub(crate) const MOVES: [Self; 4] = [Self::UP, Self::LEFT, Self::DOWN, Self::RIGHT];
    pub(crate) const STORM: Self =
        Self::new("storm", "Storm", &[KeyCode::Space]).with_pad(PadButton::A);
    pub(crate) const DASH: Self =
        Self::new("dash", "Dash", &[KeyCode::ShiftLeft, KeyCode::ShiftRight])
            .with_pad(PadButton::LeftBumper);
    pub(crate) const PING: Self =
        Self::new("ping", "Ping this place", &[KeyCode::KeyE]).with_pad(PadButton::LeftStick);
    pub(crate) const BUILD: Self =
        Self::new("build", "Show the build", &[KeyCode::KeyB]).with_pad(PadButton::Back);
    pub(crate) const REROLL: Self =
        Self::new("reroll", "Reroll the cards", &[KeyCode::KeyR]).with_trigger(PadButton::Left);
    pub(crate) const SKIP: Self =
        Self::new("skip_cards", "Skip the cards", &[KeyCode::KeyZ]).with_trigger(PadButton::Down);
    pub(crate) const BANISH: Self =
        Self::new("banish", "Banish a card", &[KeyCode::KeyX]).with_trigger(PadButton::Right);
    pub(crate) const LATER: Self =
        Self::new("later", "Cards later", &[KeyCode::KeyQ]).with_pad(PadButton::RightStick);
    pub(crate) const AUTO_PICK: Self =
        Self::new("auto_pick", "Pick for me", &[KeyCode::KeyO]).with_trigger(PadButton::Up);
    pub(crate) const CARDS: [Self; 3] = [
        Self::new(
            "first_card",
            "First card",
            &[KeyCode::Digit1, KeyCode::Numpad1],
        )
        .with_pad(PadButton::X),
        Self::new(
            "second_card",
            "Second card",
            &[KeyCode::Digit2, KeyCode::Numpad2],
        )
        .with_pad(PadButton::Y),
        Self::new(
            "third_card",
            "Third card",
            &[KeyCode::Digit3, KeyCode::Numpad3],
        )
        .with_pad(PadButton::B),
    ];
    pub(crate) const NEXT_HERO: Self =
        Self::new("next_hero", "Next hero", &[KeyCode::Tab]).with_pad(PadButton::RightBumper);
}
