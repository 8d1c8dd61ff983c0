//! A match has the twists of its difficulty, perhaps that of a daily run, and that of its road.

use std::sync::Arc;

use super::Match;
use super::random::{Plan, choose};
use crate::survivor::campaign::Campaign;
use crate::survivor::horde::Speeds;
use crate::survivor::ids::TwistId;
use crate::survivor::tuning::{Percent, Twist};

impl Match {
    /// Gives the match the daily twist that its seed draws.
    pub fn with_daily_twist(mut self) -> Self {
        self.daily_twist = draw_daily_twist(&self.campaign, self.seed);
        self.apply_twists();
        self
    }

    /// Returns the name and the blurb of the daily twist that a seed draws.
    pub fn daily_twist(campaign: &Campaign, seed: u64) -> Option<(&str, &str)> {
        let twist = campaign.tuning.twist(draw_daily_twist(campaign, seed)?);
        Some((&twist.name, &twist.blurb))
    }

    pub(super) fn take_road(&mut self, road: Option<TwistId>) {
        self.road = road;
        self.apply_twists();
    }

    pub(super) fn run_twists(&self) -> impl Iterator<Item = TwistId> {
        let difficulty = &self.campaign.tuning.difficulties[self.difficulty];
        difficulty.twists.iter().copied().chain(self.daily_twist)
    }

    pub(super) fn twists(&self) -> impl Iterator<Item = &Twist> {
        self.twists.iter().map(|&id| self.campaign.tuning.twist(id))
    }

    /// Scales a figure by one of each twist's percentages.
    pub(super) fn twisted(&self, figure: u64, percent: fn(&Twist) -> Percent) -> u64 {
        let twists = self.twists();
        twists.fold(figure, |figure, twist| percent(twist).of(figure))
    }

    /// Works out again all that depends on the twists and the level.
    pub(super) fn apply_twists(&mut self) {
        self.twists = self.run_twists().chain(self.road).collect();
        let tuning = &self.campaign.tuning;
        let pace = self.level_tuning().pace_percent.0.into();
        let pace = self.twisted(pace, |twist| twist.pace);
        *self.speeds = Speeds::new(&tuning.enemies, &tuning.statuses, pace);

        for hero in &mut self.heroes {
            hero.twists.clone_from(&self.twists);
            hero.update_sheet(tuning);
        }
    }

    /// Lays out what the twists give at the start of a level.
    pub(super) fn leave_twists_pickups(&mut self) {
        let campaign = Arc::clone(&self.campaign);
        for twist in self.twists.clone() {
            let at = self.spawn_point();
            self.leave_pickups(&campaign.tuning.twist(twist).leaves, at);
        }
    }
}

fn draw_daily_twist(campaign: &Campaign, seed: u64) -> Option<TwistId> {
    let twists = campaign.tuning.daily.twists.iter().copied();
    choose(&mut Plan::DailyTwist.generator(seed, 0), twists)
}
