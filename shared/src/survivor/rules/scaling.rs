//! This module scales the horde by the time in the level, the difficulty, the twists and the size
//! of the team.

use super::Match;
use crate::survivor::time::{STEPS_PER_MINUTE, STEPS_PER_SECOND};
use crate::survivor::tuning::{Difficulty, EnemyKind, Ramp};

/// An endless level gets no harder after an hour.
const MAX_SCALING_STEPS: u32 = 60 * STEPS_PER_MINUTE;
/// No more than this many enemies come in a minute for each hero, before any other factor.
const MAX_SPAWNS_PER_MINUTE: u64 = 120_000;
const STEPS_PER_BEAT: u32 = 10 * STEPS_PER_SECOND;
/// No more heroes than this can keep their attacks on one spot, so a larger team meets more
/// enemies but no stronger ones.
const HEROES_FOR_STRONGEST: usize = 4;

impl Match {
    /// Returns how large the horde is for the heroes who are present, in percent of that for one.
    pub(super) fn team_percent(&self) -> u64 {
        let extra_heroes = self.present_hero_count().saturating_sub(1) as u64;
        100 + extra_heroes * u64::from(self.campaign.tuning.horde.percent_per_extra_hero)
    }

    /// Returns how many enemies spawn in a minute, in hundredths.
    pub(super) fn spawn_rate(&self) -> u64 {
        let for_one_hero = self.ramp_value(self.level_tuning().spawns_per_minute);
        let for_team = for_one_hero.min(MAX_SPAWNS_PER_MINUTE) * self.team_percent();
        let even = for_team * u64::from(self.difficulty().spawns_percent) / 100;

        let rhythm = &self.level_tuning().rhythm;
        let beat = (self.level_step / STEPS_PER_BEAT) as usize % rhythm.len().max(1);
        let on_beat = rhythm.get(beat).copied().unwrap_or_default().of(even);
        self.twisted(on_beat, |twist| twist.spawns)
    }

    /// Returns how much deeper than usual the band is in which enemies appear.
    pub(super) fn extra_spawn_depth(&self) -> i32 {
        let Some(endless) = self.level_tuning().endless else {
            return 0;
        };
        let per_minute = i64::from(endless.spawn_depth_per_minute.0);
        (per_minute * i64::from(self.scaling_steps()) / i64::from(STEPS_PER_MINUTE)) as i32
    }

    /// Bosses and the like do not come in greater numbers, so their health grows as a horde would.
    pub(super) fn enemy_health_percent(&self, kind: &EnemyKind) -> u64 {
        let by_time = self.ramp_value(self.level_tuning().health_percent);
        let by_difficulty = u64::from(self.difficulty().health_percent);
        let by_team = if kind.boss.is_some() || kind.grows_with_team {
            self.team_percent()
        } else {
            let for_four = self.level_tuning().team_health_percent;
            percent_for_team(self.present_hero_count(), for_four)
        };
        let percent = combine_percents(by_time, by_difficulty, by_team);
        self.twisted(percent, |twist| twist.health)
    }

    pub(super) fn enemy_damage_percent(&self) -> u64 {
        let by_time = match self.level_tuning().endless {
            Some(endless) => self.ramp_value(endless.damage_percent),
            None => self.level_tuning().damage_percent.0.into(),
        };
        let by_difficulty = u64::from(self.difficulty().damage_percent);
        let by_team = if self.present_hero_count() > 1 {
            let heroes = self.present_hero_count();
            let by_size = percent_for_team(heroes, self.level_tuning().team_damage_percent);
            by_size * u64::from(self.campaign.tuning.horde.damage_percent_with_friends) / 100
        } else {
            100
        };
        let percent = combine_percents(by_time, by_difficulty, by_team);
        self.twisted(percent, |twist| twist.damage)
    }

    /// A figure climbs evenly through a timed level, and with the square of time in an endless one.
    fn ramp_value(&self, ramp: Ramp) -> u64 {
        let level = self.level_tuning();
        let length = u64::from(level.length.0);
        let steps = u64::from(self.scaling_steps());
        if level.is_endless() {
            ramp.after(steps * steps / length, length)
        } else {
            ramp.after(steps, length)
        }
    }

    fn scaling_steps(&self) -> u32 {
        self.level_step.min(MAX_SCALING_STEPS)
    }

    fn difficulty(&self) -> &Difficulty {
        &self.campaign.tuning.difficulties[self.difficulty]
    }
}

/// Returns 100 for one hero and `for_four` more for four. It grows with the root of their number.
fn percent_for_team(heroes: usize, for_four: u16) -> u64 {
    let root_in_percent = (heroes.min(HEROES_FOR_STRONGEST) as u64 * 100 * 100).isqrt();
    100 + root_in_percent.saturating_sub(100) * u64::from(for_four) / 100
}

/// Multiplies three percentages into one, and rounds only at the end.
fn combine_percents(first: u64, second: u64, third: u64) -> u64 {
    first.saturating_mul(second).saturating_mul(third) / (100 * 100)
}
