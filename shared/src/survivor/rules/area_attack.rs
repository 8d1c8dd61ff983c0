//! The attack on Space: a blast around each of the N mightiest enemies in view.

use std::cmp::Reverse;

use super::{Event, Match, Means};
use crate::games::Seat;
use crate::survivor::Input;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::tuning::Stat;

impl Match {
    pub(super) fn fire_area_attacks(&mut self, inputs: &[Input]) {
        for (seat, input) in Seat::all().zip(inputs).take(self.heroes.len()) {
            let hero = &self.heroes[seat.index()];
            if !(input.attack && hero.is_fighting() && hero.attack_cooldown == 0) {
                continue;
            }
            let tuning = &self.campaign.tuning;
            let cooldown = hero.storm_cooldown(tuning);
            let radius = hero.boosted(tuning.area_attack.radius.0, Stat::Area, tuning);
            let blow = self.blow(seat, Means::Storm, tuning.area_attack.damage);
            self.choose_targets(hero.at, hero.attack_targets.into());
            // With no target the attack is not spent.
            if !self.scratch.targets.is_empty() {
                self.heroes[seat.index()].attack_cooldown = cooldown;
            }
            for nth in 0..self.scratch.targets.len() {
                let at = self.horde.position(self.scratch.targets[nth]);
                self.events.push(Event::blast(Cause::STORM, at, radius));
                self.strike_around(at, radius, blow);
            }
        }
    }

    /// Highest maximum health first, then more health left, then nearer.
    fn choose_targets(&mut self, from: Point, count: usize) {
        let tuning = &self.campaign.tuning;
        let targets = &mut self.scratch.targets;
        targets.clear();
        targets.extend(self.horde.within(tuning.view_from(from)));
        targets.sort_unstable_by_key(|&index| {
            let enemy = self.horde.enemy(index);
            let distance = (self.horde.position(index) - from).length_squared();
            // The id leaves no ties for the sort to settle its own way.
            (
                Reverse(enemy.max_health),
                Reverse(enemy.health),
                distance,
                enemy.id,
            )
        });
        targets.truncate(count);
    }
}
