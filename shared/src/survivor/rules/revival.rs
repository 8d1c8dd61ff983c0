//! A hero who stands by a fallen friend brings them back. More helpers are quicker.

use super::Match;
use super::event::Event;
use super::hero::Hero;
use crate::games::Seat;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::stats::Stat;
use crate::survivor::tuning::Tuning;

/// A helper adds this much progress in a step, before its bonus in percent.
const PROGRESS_PER_STEP: u32 = 100;
/// A fallen hero loses this much progress in each step that nobody helps.
const DECAY_PER_STEP: u32 = 50;

impl Match {
    pub(super) fn update_revivals(&mut self) {
        for seat in self.seats() {
            if self.heroes[seat.index()].is_down() {
                self.update_revival(seat);
            }
        }
    }

    fn update_revival(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let at = self.heroes[seat.index()].at;
        let mut help = 0_u32;
        for helper in &self.heroes {
            if helper.can_revive(at, tuning) {
                help = help.saturating_add(PROGRESS_PER_STEP + helper.stat(Stat::Revival) as u32);
            }
        }

        let steps_needed = self.heroes[seat.index()].revival_steps(tuning);
        let progress = &mut self.heroes[seat.index()].revival_progress;
        if help == 0 {
            *progress = progress.saturating_sub(DECAY_PER_STEP);
        } else {
            *progress = progress.saturating_add(help);
        }

        if *progress >= steps_needed.saturating_mul(PROGRESS_PER_STEP) {
            self.revive(seat);
        }
    }

    fn revive(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let at = self.heroes[seat.index()].at;
        for helper in &mut self.heroes {
            if helper.can_revive(at, tuning) {
                helper.revives = helper.revives.saturating_add(1);
            }
        }

        let hero = &mut self.heroes[seat.index()];
        hero.rise(tuning.revival.health_percent, tuning);
        hero.tallies.revivals_in_level = hero.tallies.revivals_in_level.saturating_add(1);
        let blast = Event::blast(Cause::Revival, at, tuning.revival.reach.0);
        self.events.push(blast);
    }
}

impl Hero {
    fn can_revive(&self, fallen: Point, tuning: &Tuning) -> bool {
        self.is_fighting() && self.at.is_within(tuning.revival.reach.0, fallen)
    }

    fn revival_steps(&self, tuning: &Tuning) -> u32 {
        let earlier = u32::from(self.tallies.revivals_in_level);
        tuning.revival.time.0 + earlier * tuning.revival.longer.0
    }

    pub(super) fn revival_percent(&self, tuning: &Tuning) -> u8 {
        // Progress is in hundredths of a step, so dividing by steps leaves a percentage.
        let percent = self.revival_progress / self.revival_steps(tuning);
        percent.min(100) as u8
    }
}
