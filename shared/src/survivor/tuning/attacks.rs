//! These types hold the tables of `content/weapons.toml`, and every `[[attack]]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::units::{Length, Speed, Steps};
use crate::survivor::action::{Action, Look};
use crate::survivor::ids::{StatusId, UpgradeId};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weapon {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub action: Action,
    #[serde(default)]
    pub aim: Aim,
    pub status: Option<StatusId>,
    #[serde(default)]
    pub push: i16,
    #[serde(default)]
    pub look: Look,
    pub final_name: String,
    /// The last rank is offered only to a hero who has this upgrade.
    pub partner: UpgradeId,
    #[serde(deserialize_with = "deserialize_ranks")]
    pub ranks: Vec<Figures>,
}

/// A rule or a combo fires such an attack. It is like a weapon that has one rank.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub id: String,
    pub name: String,
    /// This stands for the attack in the results, if its id names no picture.
    pub icon: Option<String>,
    pub action: Action,
    #[serde(default)]
    pub aim: Aim,
    pub status: Option<StatusId>,
    #[serde(default)]
    pub push: i16,
    #[serde(default)]
    pub look: Look,
    pub figures: Figures,
}

/// A style is what a weapon or an attack does at every rank.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Style {
    pub action: Action,
    pub aim: Aim,
    pub status: Option<StatusId>,
    /// A hit throws an enemy back by this many pixels, or draws it in if this is negative.
    pub push: i16,
}

impl Weapon {
    pub(crate) fn style(&self) -> Style {
        Style {
            action: self.action,
            aim: self.aim,
            status: self.status,
            push: self.push,
        }
    }
}

impl Attack {
    pub(super) fn style(&self) -> Style {
        Style {
            action: self.action,
            aim: self.aim,
            status: self.status,
            push: self.push,
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    #[default]
    Nearest,
    /// This is the enemy with the highest maximum health.
    Mightiest,
    /// This is the way that the hero last walked.
    Ahead,
    /// The shots are spread evenly over a whole turn.
    Around,
}

/// What each figure means depends on the [`Action`]. One that it has no use for is 0.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Figures {
    pub damage: u32,
    pub cooldown: Steps,
    pub count: u8,
    pub hits: u8,
    pub size: Length,
    pub range: Length,
    #[serde(rename = "lasts")]
    pub duration: Steps,
    pub speed: Option<Speed>,
}

/// Fills in what each rank leaves out from the one before.
fn deserialize_ranks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Figures>, D::Error> {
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
