//! These types hold the tables of `content/statuses.toml`.

use serde::Deserialize;

use super::units::{Percent, Steps};
use crate::survivor::ids::{AttackId, StatusId};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Status {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub colour: String,
    /// The enemy loses this much health twice a second.
    #[serde(default)]
    pub damage: u16,
    #[serde(default)]
    pub pace: Percent,
    /// The enemy takes this much of each hit.
    #[serde(default)]
    pub taken: Percent,
}

/// An enemy that has both of these statuses loses them, and the attack goes off where it stands.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Combo {
    pub statuses: [StatusId; 2],
    pub attack: AttackId,
}

#[derive(Debug, Default, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ComboTuning {
    /// A hero sets off no more than one combo in this time.
    pub cooldown: Steps,
    /// A combo deals this much if another hero gave the first status.
    pub between_friends: Percent,
}
