//! A label names something both for programs and for people.

use serde::{Deserialize, Serialize};

use crate::games::GameKind;

/// Programs go by the id. The text is shown where the id is not known.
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
}

impl From<GameKind> for Label {
    fn from(game: GameKind) -> Self {
        Self::new(game.id(), game.title())
    }
}
