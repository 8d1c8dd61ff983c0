//! How a player likes the game to look, sound and be played.

use serde::{Deserialize, Serialize};

use crate::controls::Bindings;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub hero: String,
    pub effects_volume: Percent,
    pub music_volume: Percent,
    pub full_screen: bool,
    /// Screen pixels to one of the menus' pixels. 0 is as many as fit.
    pub interface_size: u8,
    pub screen_shake: bool,
    pub flashes: bool,
    pub damage_numbers: bool,
    /// On until a first match has been through them.
    pub hints: bool,
    pub keys: Bindings,
    /// Whatever another release has written, which must survive our saving.
    #[serde(flatten)]
    others: toml::Table,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Percent(pub u8);

impl TryFrom<i64> for Percent {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        u8::try_from(number)
            .ok()
            .filter(|&number| number <= 100)
            .map(Self)
            .ok_or("a volume is from 0 to 100")
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            hero: "wizard".into(),
            effects_volume: Percent(80),
            music_volume: Percent(60),
            full_screen: false,
            interface_size: 0,
            screen_shake: true,
            flashes: true,
            damage_numbers: true,
            hints: true,
            keys: Bindings::default(),
            others: toml::Table::new(),
        }
    }
}

impl Preferences {
    pub(crate) fn are_usual(&self) -> bool {
        *self == Self::default()
    }

    /// With only what differs between `before` and `after` changed, as another window may have changed the rest.
    pub(crate) fn with_changes(&self, before: &Self, after: &Self) -> anyhow::Result<Self> {
        let mut all = toml::Table::try_from(self)?;
        let before = toml::Table::try_from(before)?;
        all.extend(
            toml::Table::try_from(after)?
                .into_iter()
                .filter(|(name, new)| before.get(name) != Some(new)),
        );
        Ok(all.try_into()?)
    }
}
