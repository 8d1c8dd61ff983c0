//! Kills drop experience as gems. The whole team shares it, whoever collects it.

use super::Match;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::tuning::Trigger;

/// Beyond this many, the oldest gem goes into the newest, so none of their worth is lost.
pub(super) const MAX_GEMS: usize = 300;
/// A drop this near a gem joins it.
const MERGE_RANGE: i32 = 24 * PIXEL;
/// The team's experience is counted in so many parts of a point.
const PARTS_PER_POINT: u64 = 1000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Gem {
    pub at: Point,
    pub worth: u32,
}

impl Match {
    pub(super) fn drop_gem(&mut self, at: Point, mut worth: u32) {
        let mut newest_first = self.gems.iter_mut().rev();
        if let Some(near) = newest_first.find(|gem| gem.at.is_within(MERGE_RANGE, at)) {
            near.worth = near.worth.saturating_add(worth);
            return;
        }

        if self.gems.len() >= MAX_GEMS {
            let oldest = self.gems.remove(0);
            worth = worth.saturating_add(oldest.worth);
        }
        self.gems.push(Gem { at, worth });
    }

    /// A ghost gathers gems too.
    pub(super) fn collect_gems(&mut self) {
        let mut points = 0;
        for seat in self.seats() {
            let tuning = &self.campaign.tuning;
            let hero = &self.heroes[seat.index()];
            if !hero.is_active(tuning) {
                continue;
            }
            let range = hero.pickup_range(tuning);
            let found = take_gems(&mut self.gems, |at| at.is_within(range, hero.at));
            points += found;
            if found > 0 && hero.is_fighting() {
                self.trigger(seat, Trigger::Gem, None);
            }
        }

        let first_level_up_by = self.campaign.tuning.experience.first_level_up_by;
        if self.prizes.level_ups == 0 && self.tick.0 >= first_level_up_by.0 {
            self.experience = self.experience.max(self.experience_needed());
        }
        self.gain_experience(points);
    }

    pub(super) fn collect_gems_in(&mut self, area: Rect) {
        let points = take_gems(&mut self.gems, |at| area.contains(at));
        self.gain_experience(points);
    }

    pub(super) fn collect_all_gems(&mut self) {
        let points = take_gems(&mut self.gems, |_| true);
        self.gain_experience(points);
    }

    /// A larger team meets a larger horde, so each point is worth less to it.
    pub(super) fn gain_experience(&mut self, points: u64) {
        let parts = points.saturating_mul(PARTS_PER_POINT * 100) / self.team_percent();
        let parts = self.twisted(parts, |twist| twist.experience);
        self.experience = self.experience.saturating_add(parts);

        while self.prizes.level_ups < u16::MAX && self.experience >= self.experience_needed() {
            self.experience -= self.experience_needed();
            self.prizes.level_ups += 1;
        }
    }

    /// Returns what the next level-up takes, in parts of a point.
    pub(super) fn experience_needed(&self) -> u64 {
        let curve = &self.campaign.tuning.experience;
        let level_ups = u64::from(self.prizes.level_ups);
        let points = u64::from(curve.first)
            + u64::from(curve.step) * level_ups
            + u64::from(curve.square) * level_ups * level_ups;
        (points * PARTS_PER_POINT).max(1)
    }
}

/// Removes the gems that lie in some places, and returns their worth.
fn take_gems(gems: &mut Vec<Gem>, is_taken: impl Fn(Point) -> bool) -> u64 {
    let taken = gems.extract_if(.., |gem| is_taken(gem.at));
    taken.map(|gem| u64::from(gem.worth)).sum()
}
