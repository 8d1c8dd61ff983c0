//! The storm is the one attack that a player calls. It is a blast round each of the mightiest
//! enemies in view.

use std::cmp::Reverse;

use super::Match;
use super::attack::DamageSource;
use super::event::Event;
use super::tallies::count_one;
use crate::games::Seat;
use crate::survivor::movement::Input;
use crate::survivor::snapshot::Cause;
use crate::survivor::stats::Stat;
use crate::survivor::tuning::Trigger;

impl Match {
    /// A ghost has its wail in place of the storm.
    pub(super) fn fire_storms(&mut self, inputs: &[Option<Input>]) {
        for (seat, input) in self.seats().zip(inputs) {
            let hero = &mut self.heroes[seat.index()];
            let is_called = input.is_some_and(|input| input.attack);
            if !is_called || !hero.present || hero.storm_cooldown > 0 {
                continue;
            }
            if !hero.is_down() {
                self.fire_storm(seat);
            } else if let Some(ghost) = self.campaign.tuning.revival.ghost {
                hero.storm_cooldown = ghost.cooldown.0;
                let at = hero.at;
                self.fire(seat, ghost.attack, at, 100);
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
        let radius = hero.boosted(tuning.storm.radius.0, Stat::Area);
        count_one(&mut hero.tallies.storms);
        let hit = self.hit_by(seat, DamageSource::Storm, tuning.storm.damage);

        for nth in 0..self.scratch.targets.len() {
            let at = self.horde.position(self.scratch.targets[nth]);
            self.events
                .push(Event::blast(Cause::Storm(seat), at, radius));
            self.hit_enemies_around(at, radius, hit);
        }
        self.trigger(seat, Trigger::Storm, None);
    }

    /// Prefers the highest maximum health, then more health left, and then the nearer enemy.
    fn choose_storm_targets(&mut self, seat: Seat) {
        let hero = &self.heroes[seat.index()];
        let view = self.campaign.tuning.view_from(hero.at);
        let targets = &mut self.scratch.targets;
        targets.clear();
        targets.extend(self.horde.within(view));

        let rank = |&index: &usize| {
            let enemy = self.horde.enemy(index);
            let distance = self.horde.position(index).distance_squared(hero.at);
            // The id leaves no ties for the sort to settle its own way.
            (
                Reverse(enemy.max_health),
                Reverse(enemy.health),
                distance,
                enemy.id,
            )
        };
        let count = usize::from(hero.storm_targets);
        if count < targets.len() {
            targets.select_nth_unstable_by_key(count, rank);
            targets.truncate(count);
        }
        targets.sort_unstable_by_key(rank);
    }
}
