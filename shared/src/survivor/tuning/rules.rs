//! These types hold the tables of `content/rules.toml`.

use serde::Deserialize;

use super::enemies::EnemyKind;
use super::units::{Length, Percent, Speed, Steps};
use crate::survivor::ids::AttackId;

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
    /// A change of speed begins this many inputs later.
    #[serde(default)]
    pub speed_lag: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RevivalTuning {
    pub reach: Length,
    pub time: Steps,
    /// Each time that a hero is revived in a level, the next takes this much longer.
    #[serde(default)]
    pub longer: Steps,
    pub health_percent: u8,
    /// Without this, a hero who is down lies still.
    pub ghost: Option<Ghost>,
}

/// A hero who is down drifts about, gathers gems, and has an attack in place of the storm.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ghost {
    pub pace: Percent,
    pub attack: AttackId,
    pub cooldown: Steps,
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
    /// Each level-up adds this much to every attack that has no cards.
    pub damage_percent: u8,
    pub weapon_slots: u8,
    pub passive_slots: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShotTuning {
    pub damage: u32,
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
    pub damage: u32,
    pub radius: Length,
    pub targets: u8,
    pub max_targets: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DropTuning {
    pub lifetime: Steps,
    /// A drop moves towards the nearest hero until no water lies between them. Without this it moves
    /// only to the nearest ground.
    #[serde(default)]
    pub within_reach: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HordeTuning {
    pub percent_per_extra_hero: u8,
    pub damage_percent_with_friends: u8,
    /// Heroes who are this near to each other share one of a boss's attacks.
    pub boss_aims_apart: Option<Length>,
    /// No enemy has more health than this.
    #[serde(default = "sixteen_bits")]
    pub most_health: u32,
}

fn sixteen_bits() -> u32 {
    u16::MAX.into()
}

/// An elite has so many times the figures of its ordinary kind.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EliteTuning {
    pub health: u32,
    pub damage: u32,
    pub reward: u32,
    #[serde(default)]
    pub traits: u8,
    #[serde(default)]
    pub grows_with_team: bool,
    #[serde(default)]
    pub leaves: Vec<u8>,
}

impl EliteTuning {
    pub(super) fn apply_to(&self, kind: &EnemyKind) -> EnemyKind {
        EnemyKind {
            name: format!("Elite {}", kind.name.to_lowercase()),
            health: kind.health.saturating_mul(self.health),
            damage: kind.damage.saturating_mul(self.damage),
            score: kind.score.saturating_mul(self.reward),
            experience: kind.experience.saturating_mul(self.reward),
            leaves: [kind.leaves.as_slice(), &self.leaves].concat(),
            grows_with_team: self.grows_with_team,
            elite: true,
            ..kind.clone()
        }
    }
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
    // The rest are for the whole team, whoever collects them.
    Gold(u16),
    /// Every gem is collected.
    Gather,
    Chest,
    Relic,
}

impl PickupEffect {
    /// A prize never fades, and is collected when its level ends at the latest.
    pub(crate) fn is_prize(self) -> bool {
        matches!(self, Self::Chest | Self::Relic)
    }
}
