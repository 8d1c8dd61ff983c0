//! Experience: dropped by kills as gems, and shared by the whole team whoever collects it.

use super::Match;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::Stat;

/// Beyond this many, the oldest gem goes into the newest, so none of their worth is lost.
pub(super) const MAX_GEMS: usize = 300;
/// A drop this near a gem joins it.
const MERGE_REACH: i32 = 24 * PIXEL;
/// The team's experience is counted in so many parts of a point.
const PARTS: u64 = 1000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Gem {
    pub at: Point,
    pub worth: u32,
}

impl Match {
    pub(super) fn drop_experience(&mut self, at: Point, mut worth: u32) {
        let at = self.ground_near(at).unwrap_or(at);
        if let Some(near) = self
            .gems
            .iter_mut()
            .rfind(|gem| gem.at.is_within(MERGE_REACH, at))
        {
            near.worth = near.worth.saturating_add(worth);
            return;
        }
        if self.gems.len() >= MAX_GEMS {
            worth = worth.saturating_add(self.gems.remove(0).worth);
        }
        self.gems.push(Gem { at, worth });
    }

    pub(super) fn collect_experience(&mut self) {
        let tuning = &self.campaign.tuning;
        let mut gained = 0_u32;
        for hero in self.heroes.iter().filter(|hero| hero.is_fighting()) {
            let reach = hero.boosted(tuning.body.reach.0, Stat::Reach, tuning);
            let collected = self
                .gems
                .extract_if(.., |gem| gem.at.is_within(reach, hero.at));
            gained = collected
                .map(|gem| gem.worth)
                .fold(gained, u32::saturating_add);
        }
        if self.level_ups == 0 && self.tick.0 >= tuning.experience.first_by.0 {
            self.experience = self.experience.max(self.experience_needed());
        }
        self.gain_experience(gained);
    }

    /// A larger team meets a larger horde, so each point is worth less to it.
    pub(super) fn gain_experience(&mut self, points: u32) {
        let parts = u64::from(points) * PARTS * 100 / self.team_percent();
        self.experience = self
            .experience
            .saturating_add(parts.min(u32::MAX.into()) as u32);
        while self.level_ups < u16::MAX
            && let Some(left) = self.experience.checked_sub(self.experience_needed())
        {
            self.experience = left;
            self.level_ups += 1;
        }
    }

    /// For the next level-up, in parts.
    pub(super) fn experience_needed(&self) -> u32 {
        let rule = &self.campaign.tuning.experience;
        let had = u64::from(self.level_ups);
        let points =
            u64::from(rule.first) + u64::from(rule.step) * had + u64::from(rule.square) * had * had;
        (points * PARTS).clamp(1, u32::MAX.into()) as u32
    }
}
