//! A refusal says why the server said no, with a number for programs and a sentence for people.

use serde::{Deserialize, Serialize};

use super::wire::WireError;
use crate::names::{ChatError, NameError, RoomCodeError};

/// A reason is a number rather than an enum, so that a new one does not break an old client.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason(pub u16);

impl Reason {
    pub const WRONG_PROTOCOL: Self = Self(1);
    pub const BAD_MESSAGE: Self = Self(2);
    pub const BAD_NAME: Self = Self(3);
    pub const NAME_TAKEN: Self = Self(4);
    /// The same player connected again from somewhere else.
    pub const REPLACED: Self = Self(5);
    pub const SERVER_STOPPING: Self = Self(6);
    pub const SERVER_FULL: Self = Self(7);
    pub const NO_SUCH_GAME: Self = Self(8);
    pub const NO_SUCH_ROOM: Self = Self(9);
    pub const ROOM_FULL: Self = Self(10);
    pub const ROOM_FAILED: Self = Self(11);
    pub const NOT_OWNER: Self = Self(12);
    /// The request makes no sense for this member, or in this phase.
    pub const NOT_NOW: Self = Self(13);
    pub const NO_SUCH_SLOT: Self = Self(14);
    pub const SLOT_EXISTS: Self = Self(15);
    pub const SLOT_UNREADABLE: Self = Self(16);
    pub const STORE_FAILED: Self = Self(17);
    /// The rules of the game do not allow it.
    pub const ILLEGAL_ACTION: Self = Self(18);
    /// The action answers a state that has passed.
    pub const OUTDATED_ACTION: Self = Self(19);
    pub const BAD_CHAT: Self = Self(21);
    /// No password was given, or not the right one.
    pub const PASSWORD: Self = Self(22);
    /// The player has been kicked or banned.
    pub const UNWELCOME: Self = Self(23);
    pub const NO_SPECTATORS: Self = Self(24);
    /// The request goes past one of the server's limits for a player or an address.
    pub const OVER_LIMIT: Self = Self(25);
    pub const TOO_SLOW: Self = Self(26);
    /// The host has been asked to let the player in, so the client should try again in a second.
    pub const HOST_ASKED: Self = Self(27);

    pub fn because(self, text: impl Into<String>) -> Refusal {
        Refusal {
            reason: self,
            text: text.into(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{text}")]
pub struct Refusal {
    pub reason: Reason,
    pub text: String,
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Self {
        Reason::BAD_NAME.because(error.to_string())
    }
}

impl From<ChatError> for Refusal {
    fn from(error: ChatError) -> Self {
        Reason::BAD_CHAT.because(error.to_string())
    }
}

impl From<WireError> for Refusal {
    fn from(error: WireError) -> Self {
        Reason::BAD_MESSAGE.because(format!("Your client sent an {error}."))
    }
}

impl From<RoomCodeError> for Refusal {
    fn from(error: RoomCodeError) -> Self {
        Reason::NO_SUCH_ROOM.because(error.to_string())
    }
}
