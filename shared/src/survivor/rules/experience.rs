//! Kills drop experience as gems. The whole team shares it, whoever collects it.

use super::Match;
use crate::survivor::space::{PIXEL, Point};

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
        let at = self.drop_position(at).unwrap_or(at);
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

    pub(super) fn collect_gems(&mut self) {
        let tuning = &self.campaign.tuning;
        let mut points = 0_u32;
        for hero in self.heroes.iter().filter(|hero| hero.is_fighting()) {
            let range = hero.pickup_range(tuning);
            for gem in self
                .gems
                .extract_if(.., |gem| gem.at.is_within(range, hero.at))
            {
                points = points.saturating_add(gem.worth);
            }
        }

        let is_first_level_up_overdue =
            self.level_ups == 0 && self.tick.0 >= tuning.experience.first_level_up_by.0;
        if is_first_level_up_overdue {
            self.experience = self.experience.max(self.experience_needed());
        }
        self.gain_experience(points);
    }

    pub(super) fn collect_all_gems(&mut self) {
        let mut points = 0_u32;
        for gem in self.gems.drain(..) {
            points = points.saturating_add(gem.worth);
        }
        self.gain_experience(points);
    }

    /// A larger team meets a larger horde, so each point is worth less to it.
    pub(super) fn gain_experience(&mut self, points: u32) {
        let parts = u64::from(points) * PARTS_PER_POINT * 100 / self.team_percent();
        let parts = u32::try_from(parts).unwrap_or(u32::MAX);
        self.experience = self.experience.saturating_add(parts);

        while self.level_ups < u16::MAX && self.experience >= self.experience_needed() {
            self.experience -= self.experience_needed();
            self.level_ups += 1;
        }
    }

    /// Returns what the next level-up takes, in parts of a point.
    pub(super) fn experience_needed(&self) -> u32 {
        let curve = &self.campaign.tuning.experience;
        let level_ups = u64::from(self.level_ups);
        let points = u64::from(curve.first)
            + u64::from(curve.step) * level_ups
            + u64::from(curve.square) * level_ups * level_ups;
        (points * PARTS_PER_POINT).clamp(1, u32::MAX.into()) as u32
    }
}
