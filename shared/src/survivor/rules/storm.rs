//! The storm is the one attack that a player calls. It is a blast round each of the mightiest
//! enemies in view.

use std::cmp::Reverse;

use super::Match;
use super::attack::DamageSource;
use super::event::Event;
use crate::games::Seat;
use crate::survivor::movement::Input;
use crate::survivor::snapshot::Cause;
use crate::survivor::tuning::Stat;

impl Match {
    pub(super) fn fire_storms(&mut self, inputs: &[Input]) {
        for (seat, input) in self.seats().zip(inputs) {
            let hero = &self.heroes[seat.index()];
            if input.attack && hero.is_fighting() && hero.storm_cooldown == 0 {
                self.fire_storm(seat);
            }
        }
    }

    /// With no target, the storm is not spent.
    fn fire_storm(&mut self, seat: Seat) {
        self.choose_storm_targets(seat);
        if self.scratch.targets.is_empty() {
            return;
        }

        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        hero.storm_cooldown = hero.full_storm_cooldown(tuning);
        let radius = hero.boosted(tuning.storm.radius.0, Stat::Area, tuning);
        let hit = self.hit_by(seat, DamageSource::Storm, tuning.storm.damage);

        for nth in 0..self.scratch.targets.len() {
            let at = self.horde.position(self.scratch.targets[nth]);
            self.events.push(Event::blast(Cause::STORM, at, radius));
            self.hit_enemies_around(at, radius, hit);
        }
    }

    /// Prefers the highest maximum health, then more health left, and then the nearer enemy.
    fn choose_storm_targets(&mut self, seat: Seat) {
        let hero = &self.heroes[seat.index()];
        let view = self.campaign.tuning.view_from(hero.at);
        let targets = &mut self.scratch.targets;
        targets.clear();
        targets.extend(self.horde.within(view));

        targets.sort_unstable_by_key(|&index| {
            let enemy = self.horde.enemy(index);
            let distance = self.horde.position(index).distance_squared(hero.at);
            // The id leaves no ties for the sort to settle its own way.
            (
                Reverse(enemy.max_health),
                Reverse(enemy.health),
                distance,
                enemy.id,
            )
        });
        targets.truncate(hero.storm_targets.into());
    }
}
