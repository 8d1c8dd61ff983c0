//! An option is something that a room's owner picks before the start.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::label::Label;
use crate::map::Map;

/// The map and the difficulty are options, for example.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOption {
    pub label: Label,
    pub choices: Vec<Label>,
    /// This is the id of one of `choices`, or else what has been typed.
    pub chosen: String,
    /// The owner may type any text, which the server then checks. Typing nothing is the first
    /// choice.
    pub takes_text: bool,
}

impl RoomOption {
    pub const MAX_TYPED_CHARS: usize = 400;
    /// A game that has a journal has an option of this id, with this among its choices.
    pub const UNLOCKS: &str = "unlocks";
    pub const ALL_UNLOCKED: &str = "all";

    /// Makes an option from pairs of id and text. The first choice is the default.
    pub fn new((id, text): (&str, &str), choices: &[(&str, &str)]) -> Self {
        let choices = choices.iter().map(|&(id, text)| Label::new(id, text));
        Self::among(Label::new(id, text), choices.collect())
    }

    /// Makes an option whose default is the first of `choices`.
    pub fn among(label: Label, choices: Vec<Label>) -> Self {
        let chosen = match choices.first() {
            Some(first) => first.id.clone(),
            None => String::new(),
        };
        Self {
            label,
            choices,
            chosen,
            takes_text: false,
        }
    }

    /// Makes an option that takes any text. `usual` says what it means to type nothing.
    pub fn typed(label: Label, usual: &str) -> Self {
        Self {
            takes_text: true,
            ..Self::among(label, vec![Label::new("", usual)])
        }
    }

    /// Returns whether `choice` is on offer. If it is not, nothing changes.
    pub fn choose(&mut self, choice: &str) -> bool {
        if !self.offers(choice) {
            return false;
        }
        self.chosen = choice.into();
        true
    }

    fn offers(&self, choice: &str) -> bool {
        let is_listed = self.choices.iter().any(|listed| listed.id == choice);
        let is_short = choice.chars().count() <= Self::MAX_TYPED_CHARS;
        let is_printable = !choice.contains(char::is_control);
        is_listed || (self.takes_text && is_short && is_printable)
    }
}

/// A card shows a mode or a map to those who choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapCard {
    /// The text may have a second line, which describes the mode.
    pub label: Label,
    pub levels: u8,
    /// The size is in tiles. Like the thumbnail, it is that of the first level.
    pub size: [u32; 2],
    pub thumbnail: Map,
}

/// These are a room's options as the owner has set them.
#[derive(Debug, Default, Clone, Copy)]
pub struct Choices<'a>(pub &'a [RoomOption]);

impl<'a> Choices<'a> {
    /// Returns the id of what is chosen, or `None` if there is no such option.
    pub fn get(self, option: &str) -> Option<&'a str> {
        let found = self.0.iter().find(|each| each.label.id == option)?;
        Some(&found.chosen)
    }

    /// Returns whether a game that has a journal is to be played with nothing locked.
    pub fn unlocks_everything(self) -> bool {
        self.get(RoomOption::UNLOCKS) == Some(RoomOption::ALL_UNLOCKED)
    }

    /// Returns what is chosen, if it is a number.
    pub fn number<N: FromStr>(self, option: &str) -> Option<N> {
        self.get(option)?.parse().ok()
    }
}
