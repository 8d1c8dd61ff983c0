//! These types hold the tables of `content/rules.toml`.

use serde::Deserialize;

use super::enemies::EnemyKind;
use super::units::{Length, Speed, Steps};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ViewSize {
    pub width: Length,
    pub height: Length,
}

/// All kinds of hero have these figures in common.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroBody {
    pub radius: Length,
    #[serde(rename = "mercy")]
    pub invulnerable_after_hit: Steps,
    /// A hero arrives when it joins, starts a level or is revived.
    #[serde(rename = "arrival_mercy")]
    pub invulnerable_on_arrival: Steps,
    #[serde(rename = "reach")]
    pub pickup_range: Length,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RevivalTuning {
    pub reach: Length,
    pub time: Steps,
    pub health_percent: u8,
}

/// After `n` level-ups, the next takes `first + step * n + square * n * n` points of experience.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExperienceTuning {
    pub first: u16,
    pub step: u16,
    pub square: u16,
    #[serde(rename = "first_by")]
    pub first_level_up_by: Steps,
    /// Each level-up adds this much to the straight shot and the storm.
    pub damage_percent: u8,
    pub weapon_slots: u8,
    pub passive_slots: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotTuning {
    pub damage: u16,
    pub radius: Length,
    pub range: Length,
    pub ranks: Vec<ShotRank>,
}

impl ShotTuning {
    pub(crate) fn last_rank(&self) -> u8 {
        self.ranks.len() as u8 - 1
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotRank {
    pub cooldown: Steps,
    pub speed: Speed,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StormTuning {
    pub cooldown: Steps,
    pub damage: u16,
    pub radius: Length,
    pub targets: u8,
    pub max_targets: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DropTuning {
    pub lifetime: Steps,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HordeTuning {
    pub percent_per_extra_hero: u8,
    pub damage_percent_with_friends: u8,
}

/// An elite has so many times the figures of its ordinary kind.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EliteMultipliers {
    pub health: u16,
    pub damage: u16,
    pub reward: u32,
}

impl EliteMultipliers {
    pub(super) fn apply_to(&self, kind: &EnemyKind) -> EnemyKind {
        EnemyKind {
            name: format!("Elite {}", kind.name.to_lowercase()),
            health: kind.health.saturating_mul(self.health),
            damage: kind.damage.saturating_mul(self.damage),
            score: kind.score.saturating_mul(self.reward),
            experience: kind.experience.saturating_mul(self.reward),
            elite: true,
            ..kind.clone()
        }
    }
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
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickupKind {
    pub id: String,
    pub name: String,
    pub weight: u16,
    #[serde(rename = "power")]
    pub effect: PickupEffect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PickupEffect {
    FasterShot,
    MoreTargets,
    Heal(u16),
}
