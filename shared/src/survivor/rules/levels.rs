//! This module decides when a level ends, and whether the match then goes on, is won or is lost.

use super::Match;
use super::results::Verdict;

impl Match {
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

        let is_last_level = self.level + 1 == self.campaign.maps.len();
        if is_last_level {
            self.verdict = Some(Verdict::Won);
        } else {
            self.begin_next_level();
        }
    }

    /// Heroes keep their build and score, and get the experience left lying. The fallen get up
    /// again.
    fn begin_next_level(&mut self) {
        self.level += 1;
        self.level_step = 0;
        self.spawn_credit = 0;
        self.horde.clear();
        self.shots.clear();
        self.zones.clear();
        self.pickups.clear();
        self.collect_all_gems();

        for seat in self.seats() {
            let at = self.start_position(seat, self.spawn_point());
            self.heroes[seat.index()].enter_level(at, &self.campaign.tuning);
        }
    }
}
