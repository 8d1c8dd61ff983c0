//! These types hold the tables of `content/twists.toml`.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::enemies::Deed;
use super::levels::{SetPiece, Wave};
use super::triggers::Rule;
use super::units::{Percent, Steps};
use crate::survivor::ids::TwistId;
use crate::survivor::stats::Bonuses;

/// A twist changes a whole run, as a rank of danger or a daily run does, or one level, as a road.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Twist {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub health: Percent,
    pub damage: Percent,
    pub spawns: Percent,
    pub pace: Percent,
    pub experience: Percent,
    /// Each elite has this many more traits.
    pub traits: u8,
    pub waves: Vec<Wave>,
    pub set_pieces: Vec<SetPiece>,
    pub revenge: Option<Revenge>,
    /// These kinds of pickup lie beside the heroes when a level begins.
    pub leaves: Vec<u8>,
    /// A level does not end while a boss lives.
    pub boss_must_fall: bool,
    /// Nobody is healed between levels.
    pub no_rest: bool,
    #[serde(rename = "gifts")]
    pub bonuses: Bonuses,
    pub rules: Vec<Rule>,
}

/// One enemy in so many does this as it dies.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revenge {
    pub one_in: NonZeroU32,
    #[serde(rename = "do")]
    pub deed: Deed,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Difficulty {
    pub id: String,
    pub name: String,
    #[serde(rename = "health")]
    pub health_percent: u16,
    #[serde(rename = "damage")]
    pub damage_percent: u16,
    #[serde(rename = "spawns")]
    pub spawns_percent: u16,
    #[serde(default)]
    pub twists: Vec<TwistId>,
}

#[derive(Debug, Default, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DailyTuning {
    /// Each day has one of these.
    pub twists: Vec<TwistId>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CampTuning {
    /// A camp of several people ends after this long.
    pub lasts: Steps,
    /// No more than this is left once half of them are ready.
    pub hurry: Steps,
    /// Each hero is paid this much gold on reaching the camp.
    pub wages: u16,
    pub cards: u8,
    pub relic_price: u16,
    pub restock_price: u16,
    /// A gift of gold is this much.
    pub gift: u16,
    pub roads: Vec<TwistId>,
}
