//! How a server treats its guests. `docs/settings.md` describes each setting.

use std::net::IpAddr;
use std::time::Duration;

use hordehall_shared::address::ServerAddress;
use hordehall_shared::names::{ChatText, PlayerName};
use hordehall_shared::protocol::MAX_FRAME_BYTES;
use serde::{Deserialize, Deserializer, de};

use crate::Tls;

#[derive(Default)]
pub struct Policy {
    /// Shown on the status page and on the LAN.
    pub name: Option<String>,
    /// What the status page tells people to join, if not the address that they asked it at.
    pub public_address: Option<ServerAddress>,
    pub password: Option<Password>,
    pub tls: Option<Tls>,
    /// Only these may say whose request they are passing on.
    pub trusted_proxies: Vec<IpAddr>,
    pub limits: Limits,
    pub pace: Pace,
    /// Makes every game's randomness repeat. Without it each game gets a fresh seed.
    pub seed: Option<u64>,
}

/// What makes a match take its next step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Sixty times a second, whatever the players do.
    #[default]
    Clock,
    /// As soon as every player has sent an input for it: for bots and tests.
    Lockstep,
}

/// It has no way to be printed, so it cannot reach a log or an error.
pub struct Password(pub(crate) String);

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(from)
            .ok()
            .filter(|typed| !typed.trim().is_empty());
        typed.map(Self).ok_or_else(|| {
            de::Error::custom("a password is some text in quotes; for none, leave the line out")
        })
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Limit<const MIN: usize = 1, const MAX: usize = 1_000_000>(pub usize);

impl<const MIN: usize, const MAX: usize> TryFrom<i64> for Limit<MIN, MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let number = usize::try_from(number)
            .ok()
            .filter(|number| (MIN..=MAX).contains(number));
        number
            .map(Self)
            .ok_or_else(|| format!("this must be from {MIN} to {MAX}"))
    }
}

/// Far below the number of codes, so that a free one is found at once.
pub type RoomLimit = Limit<0, 50_000>;

impl Limit {
    pub(crate) fn seconds(self) -> Duration {
        Duration::from_secs(self.0 as u64)
    }
}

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
    pub slots_per_player: Limit<0>,
    pub autosaves_per_player: Limit,
    pub autosave_days: Limit,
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
            slots_per_player: Limit(100),
            autosaves_per_player: Limit(5),
            autosave_days: Limit(30),
            save_megabytes: Limit(64),
            name_characters: Limit(PlayerName::MAX_CHARS),
            chat_characters: Limit(ChatText::MAX_CHARS),
        }
    }
}
