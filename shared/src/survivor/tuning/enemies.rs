//! These types hold the tables of `content/enemies.toml`.

use serde::Deserialize;

use super::units::{Length, Speed, Steps};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyKind {
    pub id: String,
    pub name: String,
    pub health: u16,
    pub speed: Speed,
    pub radius: Length,
    /// The enemy deals this damage by touch.
    pub damage: u16,
    pub score: u32,
    pub experience: u32,
    #[serde(default, rename = "charges")]
    pub movement: Movement,
    pub gun: Option<Gun>,
    /// The enemy leaves this attack behind when it is killed.
    #[serde(rename = "burst")]
    pub death_attack: Option<GroundAttack>,
    pub boss: Option<Boss>,
    #[serde(skip)]
    pub elite: bool,
}

/// The tuning writes this as `charges = true`, or leaves it out.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "bool")]
pub(crate) enum Movement {
    /// The enemy heads for the nearest hero, and gives way to its neighbours.
    #[default]
    Chase,
    /// The enemy keeps the velocity that it was spawned with.
    Charge,
}

impl From<bool> for Movement {
    fn from(charges: bool) -> Self {
        if charges { Self::Charge } else { Self::Chase }
    }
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

/// A ground attack marks a circle as a warning, and then hurts the heroes who are still in it.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroundAttack {
    pub radius: Length,
    pub warning: Steps,
    pub damage: u16,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    pub cooldown: Steps,
    /// The boss makes these attacks in turn.
    pub attacks: Vec<BossAttack>,
}

/// A boss's attack is `count` ground attacks, laid out in a shape.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossAttack {
    pub shape: AttackShape,
    pub count: u8,
    #[serde(rename = "mark")]
    pub ground_attack: GroundAttack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AttackShape {
    Under,
    Line,
    Ring,
    Scattered,
    Cross,
}
