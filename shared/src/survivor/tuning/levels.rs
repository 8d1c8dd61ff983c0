//! These types hold the tables of `content/levels.toml`.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::objectives::ObjectivePlan;
use super::units::{Length, Percent, Steps};
use crate::map::Patches;
use crate::survivor::time::STEPS_PER_SECOND;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    pub map: String,
    pub length: Steps,
    pub endless: Option<Endless>,
    /// The level is a match of its own, and no part of the campaign.
    #[serde(default)]
    pub extra: bool,
    /// These are strewn over the map, by the seed.
    #[serde(default)]
    pub patches: Vec<Patches>,
    pub spawns_per_minute: Ramp,
    /// Each of these sets the spawns for ten seconds, and then they come round again.
    #[serde(default)]
    pub rhythm: Vec<Percent>,
    pub health_percent: Ramp,
    /// Enemies have this much more health for four or more heroes, and less for fewer.
    #[serde(default)]
    pub team_health_percent: u16,
    #[serde(default)]
    pub damage_percent: Percent,
    /// They deal this much more damage to such a team.
    #[serde(default)]
    pub team_damage_percent: u16,
    /// Enemies walk at this much of their speed.
    #[serde(default)]
    pub pace_percent: Percent,
    /// One kill in so many leaves a pickup.
    pub one_drop_in: NonZeroU32,
    /// A match that begins at this level starts with so many level-ups.
    pub head_start: u8,
    #[serde(default)]
    pub head_start_relics: u8,
    pub waves: Vec<Wave>,
    pub set_pieces: Vec<SetPiece>,
    #[serde(default)]
    pub objectives: ObjectivePlan,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LevelUse {
    Campaign,
    Extra,
    Endless,
}

impl Level {
    pub(crate) fn used(&self) -> LevelUse {
        if self.is_endless() {
            LevelUse::Endless
        } else if self.extra {
            LevelUse::Extra
        } else {
            LevelUse::Campaign
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.endless.is_some()
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Endless {
    /// The band in which enemies appear gets this much deeper each minute.
    #[serde(rename = "deepens")]
    pub spawn_depth_per_minute: Length,
    pub damage_percent: Ramp,
}

/// A ramp is a figure that climbs during a level. It is written as `[start, end]`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(from = "[u16; 2]")]
pub(crate) struct Ramp {
    start: u16,
    end: u16,
}

impl From<[u16; 2]> for Ramp {
    fn from([start, end]: [u16; 2]) -> Self {
        Self { start, end }
    }
}

impl Ramp {
    /// Returns the figure after `done` of `length` steps. It goes on climbing beyond the end, and
    /// never falls.
    pub(crate) fn after(self, done: u64, length: u64) -> u64 {
        let rise = u64::from(self.end.saturating_sub(self.start));
        u64::from(self.start) + rise * done / length
    }
}

/// While a wave is on, its enemy has a share of the spawns in proportion to its weight.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wave {
    pub enemy: u8,
    pub weight: u16,
    #[serde(default)]
    pub from_second: u16,
    pub until_second: Option<u16>,
}

impl Wave {
    pub(crate) fn is_on(&self, second: u32) -> bool {
        let has_ended = self.until_second.is_some_and(|end| second >= end.into());
        second >= self.from_second.into() && !has_ended
    }
}

/// A set piece is a group of enemies that comes all at once, at a set time.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetPiece {
    pub second: u16,
    #[serde(rename = "form")]
    pub kind: SetPieceKind,
    pub enemy: u8,
    pub count: u16,
    /// This is announced in place of the usual words.
    pub herald: Option<String>,
}

impl SetPiece {
    /// Returns the step of its level at which it comes.
    pub(crate) fn step(&self) -> u32 {
        u32::from(self.second) * STEPS_PER_SECOND
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SetPieceKind {
    Ring,
    Stampede,
    Elite,
    Boss,
}
