//! The tables of `content/enemies.toml` and `content/levels.toml`.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::{Length, Speed, Steps};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyKind {
    pub id: String,
    pub name: String,
    pub health: u16,
    pub speed: Speed,
    pub radius: Length,
    pub damage: u16,
    pub score: u32,
    pub experience: u32,
    #[serde(default)]
    pub charges: bool,
    pub gun: Option<Gun>,
    pub burst: Option<Mark>,
    pub boss: Option<Boss>,
    #[serde(skip)]
    pub elite: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    pub cooldown: Steps,
    pub speed: Speed,
    pub radius: Length,
    pub range: Length,
    pub damage: u16,
}

/// A circle on the ground that is struck after a warning.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mark {
    pub radius: Length,
    pub warning: Steps,
    pub damage: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    pub cooldown: Steps,
    pub attacks: Vec<BossAttack>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossAttack {
    pub shape: Shape,
    pub count: u8,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Under,
    Line,
    Ring,
    Scattered,
    Cross,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    pub map: String,
    pub length: Steps,
    pub endless: Option<Endless>,
    pub spawns_per_minute: [u16; 2],
    pub health_percent: [u16; 2],
    pub one_drop_in: NonZeroU32,
    pub head_start: u8,
    pub waves: Vec<Wave>,
    pub set_pieces: Vec<SetPiece>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Endless {
    pub deepens: Length,
    pub damage_percent: [u16; 2],
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wave {
    pub enemy: String,
    pub weight: u16,
    pub from_second: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetPiece {
    pub second: u16,
    pub form: Form,
    pub enemy: String,
    pub count: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    Ring,
    Stampede,
    Elite,
    Boss,
}
