//! The tables of `content/heroes.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Length, Speed, Steps};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroKind {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub health: u16,
    pub speed: Speed,
    pub weapon: String,
    pub gifts: BTreeMap<Stat, u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stat {
    Damage,
    Speed,
    Reach,
    Rate,
    Area,
    Storm,
    Revival,
    Health,
    Armour,
    Mending,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Passive {
    pub id: String,
    pub name: String,
    pub stat: Stat,
    pub amount: u16,
    pub ranks: Option<u8>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub action: Action,
    pub final_name: String,
    pub partner: String,
    #[serde(deserialize_with = "accumulated")]
    pub ranks: Vec<Rank>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Orbit,
    Pierce,
    Chain,
    Aura,
    Lob,
    Trail,
}

/// A figure that its weapon has no use for is 0.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rank {
    pub damage: u16,
    pub cooldown: Steps,
    pub count: u8,
    pub hits: u8,
    pub size: Length,
    pub range: Length,
    pub lasts: Steps,
}

/// Fills in what each rank leaves out from the one before.
fn accumulated<'de, D: serde::Deserializer<'de>>(written: D) -> Result<Vec<Rank>, D::Error> {
    let mut so_far = toml::Table::new();
    let whole = |changes: toml::Table| {
        so_far.extend(changes);
        so_far.clone().try_into().map_err(serde::de::Error::custom)
    };
    Vec::deserialize(written)?.into_iter().map(whole).collect()
}
