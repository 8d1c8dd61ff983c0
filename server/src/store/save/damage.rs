//! This module names the reasons why a save cannot be opened.

use hordehall_shared::envelope::Unopened;

/// Each message reads on from "The saved game".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("is damaged and cannot be loaded: {0}")]
    Corrupt(String),
    #[error("was saved by a newer Hordehall, so this server must be updated to load it")]
    TooNew,
    #[error("unpacks to more than the {0} MB that this server allows")]
    TooLarge(usize),
}

impl Damage {
    pub(crate) fn because(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

impl From<Unopened> for Damage {
    fn from(cause: Unopened) -> Self {
        match cause {
            Unopened::TooNew => Self::TooNew,
            Unopened::NoHeader | Unopened::WrongChecksum => Self::because(cause),
        }
    }
}
