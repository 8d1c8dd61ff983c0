//! A rule is what a hero, a relic or a twist changes beyond a number. It is built of a trigger,
//! conditions and effects, which `content/relics.toml` explains.

use serde::Deserialize;

use super::units::{Length, Steps};
use crate::survivor::ids::{AttackId, StatusId};
use crate::survivor::stats::Bonuses;

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rule {
    /// A rule with no trigger gives its bonuses for as long as its conditions hold.
    #[serde(rename = "on")]
    pub trigger: Option<Trigger>,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    pub target: Option<TargetCondition>,
    #[serde(rename = "chance")]
    pub chance_percent: u8,
    pub cooldown: Steps,
    #[serde(rename = "do")]
    pub effects: Vec<Effect>,
    /// Each time that it is triggered the rule gives these once more, up to `stacks` times.
    #[serde(rename = "gives")]
    pub bonuses: Bonuses,
    pub stacks: u8,
    /// The stacks go this long after the latest was gained.
    pub lasts: Option<Steps>,
    pub lost_on: Option<Trigger>,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            trigger: None,
            condition: None,
            target: None,
            chance_percent: 100,
            cooldown: Steps(0),
            effects: Vec::new(),
            bonuses: Bonuses::new(),
            stacks: 1,
            lasts: None,
            lost_on: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trigger {
    /// This comes in every step, so the rule's cooldown sets its pace.
    Timer,
    Hit,
    Critical,
    Kill,
    Hurt,
    Fall,
    Dash,
    Dashing,
    Landing,
    Storm,
    Gem,
}

/// This is something that may be true of a hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Condition {
    Still,
    Moving,
    HealthBelow(u8),
    HealthAbove(u8),
    FriendWithin(Length),
    Surrounded { by: u8, within: Length },
    NoEnemyWithin(Length),
}

/// This is something that may be true of the enemy that is hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TargetCondition {
    Status(StatusId),
    /// The enemy is an elite or a boss.
    Champion,
    Beyond(Length),
    Within(Length),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Effect {
    /// The attack comes from the enemy that was hit or killed, or else from the hero.
    Attack(AttackId),
    /// The enemy that was hit gets this status.
    Status(StatusId),
    Heal(u16),
    HealFriends {
        amount: u16,
        within: Length,
    },
    /// The hero loses health, but never its last point.
    Bleed(u16),
    Safe(Steps),
    Gold(i16),
    StormSooner(Steps),
    DashSooner(Steps),
    /// Every gem in view is collected.
    Gather,
    /// A hero who has fallen gets up, with this much of its health in percent.
    Rise(u8),
}
