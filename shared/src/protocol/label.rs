//! A label names something both for programs and for people.

use serde::{Deserialize, Serialize};

use crate::games::GameKind;

/// An id for programs, with text to show where the id is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    pub text: String,
}

impl Label {
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
        }
    }

    /// A later release's game goes by its id.
    pub fn of_game(id: &str) -> Self {
        match GameKind::from_id(id) {
            Some(game) => game.into(),
            None => Self::new(id, id),
        }
    }
}

impl From<GameKind> for Label {
    fn from(game: GameKind) -> Self {
        Self::new(game.id(), game.title())
    }
}
