//! Standing by a fallen friend brings them back.

use super::{Event, Match};
use crate::survivor::snapshot::Cause;
use crate::survivor::tuning::{Stat, percent_of};

impl Match {
    /// More helpers are quicker. Left alone, the progress ebbs.
    pub(super) fn revive_the_fallen(&mut self) {
        let tuning = &self.campaign.tuning;
        for fallen in 0..self.heroes.len() {
            let at = self.heroes[fallen].at;
            let is_down = self.heroes[fallen].health == 0;
            if !is_down {
                continue;
            }
            let helps = |hero: &super::Hero| {
                hero.is_fighting() && hero.at.is_within(tuning.revival.reach.0, at)
            };
            let helpers = self.heroes.iter().filter(|hero| helps(hero));
            let help: u32 = helpers
                .map(|hero| 100 + u32::from(hero.bonus(Stat::Revival, tuning)))
                .sum();
            let revival = &mut self.heroes[fallen].revival;
            *revival = if help == 0 {
                revival.saturating_sub(50)
            } else {
                revival.saturating_add(help)
            };
            if *revival < tuning.revival.time.0 * 100 {
                continue;
            }
            for helper in self.heroes.iter_mut().filter(|hero| helps(hero)) {
                helper.revives = helper.revives.saturating_add(1);
            }
            let hero = &mut self.heroes[fallen];
            hero.health = percent_of(
                hero.max_health(tuning),
                tuning.revival.health_percent.into(),
            )
            .max(1);
            hero.revival = 0;
            hero.mercy = tuning.body.arrival_mercy.0;
            self.events
                .push(Event::blast(Cause::REVIVAL, at, tuning.revival.reach.0));
        }
    }
}
