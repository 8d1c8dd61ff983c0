//! These types hold the tables of `content/heroes.toml`.

use serde::Deserialize;

use super::triggers::Rule;
use super::units::{Length, Speed, Steps};
use crate::protocol::Label;
use crate::survivor::ids::UpgradeId;
use crate::survivor::stats::Bonuses;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroKind {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub health: u16,
    pub speed: Speed,
    /// The hero begins with this weapon.
    pub weapon: UpgradeId,
    #[serde(default, rename = "gifts")]
    pub bonuses: Bonuses,
    pub dash: Option<DashKind>,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

impl HeroKind {
    pub(crate) fn label(&self) -> Label {
        Label::new(&self.id, &self.name)
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DashKind {
    pub name: String,
    pub blurb: String,
    /// A dash with no distance is made on the spot.
    #[serde(default)]
    pub distance: Length,
    pub lasts: Steps,
    /// Nothing hurts the hero for this long from its beginning.
    #[serde(default)]
    pub safe: Steps,
    pub cooldown: Steps,
}
