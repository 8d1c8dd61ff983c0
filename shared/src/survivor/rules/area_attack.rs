//! The attack on Space: a blast around each of the N mightiest enemies in view.

use std::cmp::Reverse;

use super::{Event, Match};
use crate::games::Seat;
use crate::survivor::Input;
use crate::survivor::space::{Point, Rect};

impl Match {
    pub(super) fn fire_area_attacks(&mut self, inputs: &[Input]) {
        for (seat, input) in Seat::all().zip(inputs).take(self.heroes.len()) {
            let hero = &self.heroes[seat.index()];
            if !(input.attack && hero.is_fighting() && hero.attack_cooldown == 0) {
                continue;
            }
            self.choose_targets(hero.at, hero.attack_targets.into());
            // With no target the attack is not spent.
            if !self.scratch.targets.is_empty() {
                self.heroes[seat.index()].attack_cooldown = self.campaign.tuning.area_attack.cooldown.0;
            }
            for nth in 0..self.scratch.targets.len() {
                self.blast(self.horde.position(self.scratch.targets[nth]), seat);
            }
        }
    }

    /// Highest maximum health first, then more health left, then nearer.
    fn choose_targets(&mut self, from: Point, count: usize) {
        let (tuning, targets) = (&self.campaign.tuning, &mut self.scratch.targets);
        targets.clear();
        targets.extend(self.horde.within(tuning.view_from(from)));
        targets.sort_unstable_by_key(|&index| {
            let enemy = self.horde.enemy(index);
            let distance = (self.horde.position(index) - from).length_squared();
            // The id leaves no ties for the sort to settle its own way.
            (Reverse(tuning.enemy(enemy.kind).health), Reverse(enemy.health), distance, enemy.id)
        });
        targets.truncate(count);
    }

    fn blast(&mut self, at: Point, seat: Seat) {
        let attack = &self.campaign.tuning.area_attack;
        let (radius, damage) = (attack.radius.0, attack.damage);
        let near = self.horde.within(Rect::at(at).grown(radius));
        self.scratch.victims.clear();
        self.scratch.victims.extend(near.filter(|&index| self.horde.position(index).is_within(radius, at)));
        self.events.push(Event::Blast { at });
        for nth in 0..self.scratch.victims.len() {
            self.strike(self.scratch.victims[nth], damage, seat);
        }
    }
}
