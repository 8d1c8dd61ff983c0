//! These are the values of a server's settings. `docs/settings.md` describes each.

use std::time::Duration;

use hordehall_shared::names::{ChatText, PlayerName};
use hordehall_shared::protocol::MAX_FRAME_BYTES;
use serde::{Deserialize, Deserializer, de};

/// The pace says what makes a game that runs in steps take its next one.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It steps sixty times a second, whatever the players do.
    #[default]
    Clock,
    /// It steps as soon as every player has sent an input, which suits bots and tests.
    Lockstep,
}

/// A password has no way to be printed, so it cannot reach a log or an error.
#[derive(Clone)]
pub struct Password(String);

impl Password {
    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The deserializer's own error is dropped, as it could quote the password.
        match String::deserialize(deserializer) {
            Ok(typed) if !typed.trim().is_empty() => Ok(Self(typed)),
            _ => Err(de::Error::custom(
                "a password is some text in quotes; for none, leave the line out",
            )),
        }
    }
}

/// A limit is a whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Limit<const MIN: usize = 1, const MAX: usize = 1_000_000>(pub usize);

impl<const MIN: usize, const MAX: usize> TryFrom<i64> for Limit<MIN, MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match usize::try_from(number) {
            Ok(number) if (MIN..=MAX).contains(&number) => Ok(Self(number)),
            _ => Err(format!("this must be from {MIN} to {MAX}")),
        }
    }
}

impl<const MIN: usize, const MAX: usize> Limit<MIN, MAX> {
    pub(crate) const LARGEST: Self = Self(MAX);
}

impl Limit {
    pub(crate) fn seconds(self) -> Duration {
        Duration::from_secs(self.0 as u64)
    }
}

pub type RoomLimit = Limit<0, 50_000>;

/// Each field is a key of the settings file's `[limits]`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub message_bytes: Limit<1000, MAX_FRAME_BYTES>,
    pub messages_per_second: Limit<100>,
    pub connections: Limit,
    pub connections_per_address: Limit,
    pub hello_seconds: Limit,
    pub wrong_guesses_per_minute: Limit,
    pub rooms: RoomLimit,
    pub rooms_per_address: Limit,
    pub abandoned_seconds: Limit,
    pub recovered_seconds: Limit,
    pub names_per_key: Limit,
    pub names_per_address: Limit,
    pub slots_per_player: Limit<0>,
    pub autosaves_per_player: Limit,
    pub autosave_days: Limit,
    pub megabytes_per_player: Limit,
    pub megabytes_per_address: Limit,
    pub megabytes_in_all: Limit,
    pub save_megabytes: Limit<1, 1024>,
    pub name_characters: Limit<1, { PlayerName::MAX_CHARS }>,
    pub chat_characters: Limit<1, { ChatText::MAX_CHARS }>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: Limit(MAX_FRAME_BYTES),
            messages_per_second: Limit(1000),
            connections: Limit(4000),
            connections_per_address: Limit(200),
            hello_seconds: Limit(10),
            wrong_guesses_per_minute: Limit(40),
            rooms: Limit(500),
            rooms_per_address: Limit(60),
            abandoned_seconds: Limit(120),
            recovered_seconds: Limit(900),
            names_per_key: Limit(50),
            names_per_address: Limit(300),
            slots_per_player: Limit(100),
            autosaves_per_player: Limit(5),
            autosave_days: Limit(30),
            megabytes_per_player: Limit(200),
            megabytes_per_address: Limit(1000),
            megabytes_in_all: Limit(8000),
            save_megabytes: Limit(64),
            name_characters: Limit(PlayerName::MAX_CHARS),
            chat_characters: Limit(ChatText::MAX_CHARS),
        }
    }
}
