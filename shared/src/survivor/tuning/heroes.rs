//! These types hold the tables of `content/heroes.toml`.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::units::{Length, Speed, Steps};
use crate::protocol::Label;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroKind {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub health: u16,
    pub speed: Speed,
    /// The hero begins with the weapon that has this id.
    pub weapon: String,
    #[serde(rename = "gifts")]
    pub bonuses: BTreeMap<Stat, u16>,
}

impl HeroKind {
    pub(crate) fn label(&self) -> Label {
        Label::new(&self.id, &self.name)
    }
}

/// A bonus to health, armour or regeneration is in points. The others are in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stat {
    Damage,
    Speed,
    #[serde(rename = "reach")]
    PickupRange,
    #[serde(rename = "rate")]
    FireRate,
    Area,
    #[serde(rename = "storm")]
    StormCooldown,
    Revival,
    Health,
    Armour,
    #[serde(rename = "mending")]
    Regeneration,
}

/// Each rank of a passive adds `amount` to a stat.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Passive {
    pub id: String,
    pub name: String,
    pub stat: Stat,
    pub amount: u16,
    /// A passive with no highest rank takes no slot, and is offered only when the rest run out.
    #[serde(rename = "ranks")]
    pub max_rank: Option<u8>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub action: Action,
    pub final_name: String,
    /// The last rank is offered only to a hero who has the upgrade with this id.
    pub partner: String,
    #[serde(deserialize_with = "deserialize_ranks")]
    pub ranks: Vec<WeaponRank>,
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

/// What each figure means depends on the weapon's [`Action`]. One that it has no use for is 0.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct WeaponRank {
    pub damage: u16,
    pub cooldown: Steps,
    pub count: u8,
    pub hits: u8,
    pub size: Length,
    pub range: Length,
    #[serde(rename = "lasts")]
    pub duration: Steps,
}

/// Fills in what each rank leaves out from the one before.
fn deserialize_ranks<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<WeaponRank>, D::Error> {
    let written: Vec<toml::Table> = Vec::deserialize(deserializer)?;
    let mut figures = toml::Table::new();
    let mut ranks = Vec::new();
    for changes in written {
        figures.extend(changes);
        let rank = figures.clone().try_into().map_err(D::Error::custom)?;
        ranks.push(rank);
    }
    Ok(ranks)
}
