//! This module decides when a level ends, and whether the match then goes on, is won or is lost.

use std::sync::Arc;

use super::Match;
use super::results::Verdict;
use super::tallies::count_one;

impl Match {
    /// Moves the level's clock on. It stops one step short of the end for a boss that must fall.
    pub(super) fn advance_level_clock(&mut self) {
        let level = self.level_tuning();
        let is_last_step = !level.is_endless() && self.level_step + 1 == level.length.0;
        let awaits_boss = is_last_step
            && !self.notables.bosses.is_empty()
            && self.twists().any(|twist| twist.boss_must_fall);
        if !awaits_boss {
            self.level_step += 1;
        }
    }

    pub(super) fn check_level_end(&mut self) {
        if !self.has_fighting_hero() {
            if !self.is_defeat_put_off {
                self.verdict = Some(Verdict::Lost);
            }
            return;
        }

        let level = self.level_tuning();
        if level.is_endless() || self.level_step < level.length.0 {
            return;
        }
        self.count_level();

        if self.is_in_last_level() {
            self.verdict = Some(Verdict::Won);
            return;
        }
        self.clear_field();
        self.rest_heroes();
        match &Arc::clone(&self.campaign).tuning.camp {
            Some(camp) => self.pitch_camp(camp),
            None => self.begin_next_level(),
        }
    }

    pub(super) fn is_in_last_level(&self) -> bool {
        self.level + 1 == self.campaign.maps.len()
    }

    fn count_level(&mut self) {
        for hero in self.heroes.iter_mut().filter(|hero| hero.present) {
            let tallies = &mut hero.tallies;
            tallies.levels.add_one(self.level);
            if !tallies.is_hurt_in_level {
                count_one(&mut tallies.unhurt_levels);
            }
        }
    }

    /// The team gets the experience and the prizes that are left lying.
    fn clear_field(&mut self) {
        self.spawn_credit = 0;
        self.horde.clear();
        self.minds.clear();
        self.shots.clear();
        self.zones.clear();
        self.objective = None;
        self.collect_all_prizes();
        self.pickups.clear();
        self.collect_all_gems();
    }

    /// The fallen get up again even where a twist allows no rest.
    fn rest_heroes(&mut self) {
        let may_rest = !self.twists().any(|twist| twist.no_rest);
        let tuning = &self.campaign.tuning;
        for hero in &mut self.heroes {
            if may_rest {
                hero.health = hero.max_health(tuning);
            } else if hero.is_down() {
                hero.rise(tuning.revival.health_percent, tuning);
            }
        }
    }

    pub(super) fn begin_next_level(&mut self) {
        self.level += 1;
        self.level_step = 0;
        self.pings.clear();
        self.apply_twists();
        for seat in self.seats() {
            let at = self.start_position(seat, self.spawn_point());
            let is_last_level = self.is_in_last_level();
            let tuning = &self.campaign.tuning;
            let hero = &mut self.heroes[seat.index()];
            hero.enter_level(at, tuning);
            if is_last_level {
                hero.bar_what_is_for_camp(tuning);
                hero.mend_offer(&mut self.rng, tuning);
            }
        }
    }
}
