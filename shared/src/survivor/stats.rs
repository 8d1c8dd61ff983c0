//! A stat is one of the figures that a hero's kind, passives and relics add to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// `content/passives.toml` says what each stat does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Damage,
    #[serde(rename = "rate")]
    FireRate,
    Area,
    Count,
    Duration,
    Critical,
    Potency,
    #[serde(rename = "shot")]
    ShotDamage,
    #[serde(rename = "pierce")]
    ShotHits,
    #[serde(rename = "storm")]
    StormCooldown,
    Speed,
    #[serde(rename = "dash")]
    DashCooldown,
    Health,
    #[serde(rename = "vigour")]
    HealthPercent,
    Armour,
    #[serde(rename = "taken")]
    DamageTaken,
    #[serde(rename = "mending")]
    Regeneration,
    Healing,
    Revival,
    #[serde(rename = "reach")]
    PickupRange,
    Luck,
    Gold,
}

/// These are amounts to add to some stats, as the tuning writes them.
pub(super) type Bonuses = BTreeMap<Stat, i16>;

impl Stat {
    pub const ALL: [Self; 22] = [
        Self::Damage,
        Self::FireRate,
        Self::Area,
        Self::Count,
        Self::Duration,
        Self::Critical,
        Self::Potency,
        Self::ShotDamage,
        Self::ShotHits,
        Self::StormCooldown,
        Self::Speed,
        Self::DashCooldown,
        Self::Health,
        Self::HealthPercent,
        Self::Armour,
        Self::DamageTaken,
        Self::Regeneration,
        Self::Healing,
        Self::Revival,
        Self::PickupRange,
        Self::Luck,
        Self::Gold,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Damage => "Damage",
            Self::FireRate => "Fire rate",
            Self::Area => "Area",
            Self::Count => "Extra shots",
            Self::Duration => "Duration",
            Self::Critical => "Critical hits",
            Self::Potency => "Status damage",
            Self::ShotDamage => "Straight shot",
            Self::ShotHits => "Shot pierces",
            Self::StormCooldown => "Storm sooner",
            Self::Speed => "Speed",
            Self::DashCooldown => "Dash sooner",
            Self::Health | Self::HealthPercent => "Max health",
            Self::Armour => "Damage blocked",
            Self::DamageTaken => "Damage taken",
            Self::Regeneration => "Healing per 5 s",
            Self::Healing => "Hearts, herbs",
            Self::Revival => "Reviving",
            Self::PickupRange => "Pickup range",
            Self::Luck => "Luck",
            Self::Gold => "Gold found",
        }
    }

    /// Writes an amount with its sign and its unit, such as `+12%`.
    pub fn amount_text(self, amount: i32) -> String {
        match self {
            Self::Count | Self::ShotHits | Self::Health | Self::Armour | Self::Regeneration => {
                format!("{amount:+}")
            }
            _ => format!("{amount:+}%"),
        }
    }

    /// Returns the amounts that count. A build's sheet marks a stat that is at its most, and no
    /// card is offered that would only add to such a stat.
    pub fn limits(self) -> RangeInclusive<i32> {
        match self {
            Self::Area | Self::Speed | Self::PickupRange | Self::Duration => -75..=300,
            Self::StormCooldown => -300..=90,
            Self::DashCooldown => -300..=75,
            Self::Critical => 0..=100,
            Self::Count | Self::ShotHits => 0..=20,
            Self::Healing | Self::Gold | Self::Luck | Self::Armour => -100..=i32::MAX,
            Self::Health => i32::MIN..=i32::MAX,
            Self::Regeneration | Self::Revival => 0..=i32::MAX,
            Self::Damage
            | Self::FireRate
            | Self::Potency
            | Self::ShotDamage
            | Self::HealthPercent
            | Self::DamageTaken => -75..=i32::MAX,
        }
    }
}

/// This holds what is added to each stat.
///
/// Replays hold it as a list. So a new stat goes last, and must be read as 0 from a shorter one.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats([i32; Stat::ALL.len()]);

impl Stats {
    /// Returns as much of a stat as counts.
    pub fn get(&self, stat: Stat) -> i32 {
        let limits = stat.limits();
        self.0[stat as usize].clamp(*limits.start(), *limits.end())
    }

    pub fn is_at_most(&self, stat: Stat) -> bool {
        self.get(stat) == *stat.limits().end()
    }

    /// Returns 100 and a stat, for one that is in percent.
    pub(super) fn percent(&self, stat: Stat) -> u64 {
        (100 + i64::from(self.get(stat))).max(0) as u64
    }

    pub(super) fn add(&mut self, stat: Stat, amount: i32) {
        let total = &mut self.0[stat as usize];
        *total = total.saturating_add(amount);
    }

    pub(super) fn add_all(&mut self, bonuses: &Bonuses, times: u8) {
        for (&stat, &amount) in bonuses {
            self.add(stat, i32::from(amount) * i32::from(times));
        }
    }
}
