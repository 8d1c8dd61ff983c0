//! All damage goes through this module, both the heroes' and the horde's.

use super::Match;
use super::attack::{Attacker, DamageSource, Hit};
use super::event::Event;
use super::hero::Harm;
use crate::games::Seat;
use crate::survivor::snapshot::Death;
use crate::survivor::space::{Point, Rect};
use crate::survivor::tuning::{Stat, percent_of};

impl Match {
    /// Returns the hit that a hero deals, with its bonuses added to `base_damage`.
    pub(super) fn hit_by(&self, seat: Seat, source: DamageSource, base_damage: u16) -> Hit {
        let tuning = &self.campaign.tuning;
        let own_bonus = self.heroes[seat.index()].bonus(Stat::Damage, tuning);
        // The straight shot and the storm have no cards, so they grow with the team instead.
        let team_bonus = match source {
            DamageSource::StraightShot | DamageSource::Storm => {
                u64::from(self.level_ups) * u64::from(tuning.experience.damage_percent)
            }
            DamageSource::Weapon(_) => 0,
        };
        Hit {
            attacker: Attacker { seat, source },
            damage: percent_of(base_damage, 100 + team_bonus + u64::from(own_bonus)),
        }
    }

    /// Damages an enemy. A kill scores for its hero, and leaves experience and perhaps more.
    pub(super) fn hit_enemy(&mut self, index: usize, hit: Hit) {
        let enemy = *self.horde.enemy(index);
        let hero = &mut self.heroes[hit.attacker.seat.index()];
        hero.record_damage_dealt(hit.attacker.source, hit.damage.min(enemy.health));

        let killed = self.horde.wound(index, hit.damage);
        if !killed {
            return;
        }

        hero.record_kill(self.campaign.tuning.enemy(enemy.kind).score);
        let at = self.horde.position(index);
        self.events.push(Event::Death(Death {
            at: at.into(),
            kind: enemy.kind,
            damage: hit.damage,
        }));
        self.leave_remains(enemy.kind, at);
    }

    fn leave_remains(&mut self, kind: u8, at: Point) {
        let kind = self.campaign.tuning.enemy(kind);
        let experience = kind.experience;
        let always_drops = kind.elite || kind.boss.is_some();
        let death_attack = kind.death_attack;

        self.drop_gem(at, experience);
        self.maybe_drop_pickup(at, always_drops);
        if let Some(attack) = death_attack {
            self.start_ground_attack(at, attack, 0);
        }
    }

    /// Hits every enemy whose centre is in a circle.
    pub(super) fn hit_enemies_around(&mut self, centre: Point, radius: i32, hit: Hit) {
        let victims = self
            .horde
            .within(Rect::around_circle(centre, radius))
            .filter(|&index| self.horde.position(index).is_within(radius, centre));
        self.scratch.victims.clear();
        self.scratch.victims.extend(victims);

        for nth in 0..self.scratch.victims.len() {
            self.hit_enemy(self.scratch.victims[nth], hit);
        }
    }

    pub(super) fn deal_contact_damage(&mut self) {
        for seat in self.seats() {
            if let Some(kind) = self.hardest_hitter_at(self.heroes[seat.index()].at) {
                let damage = self.campaign.tuning.enemy(kind).damage;
                self.hurt_hero(seat, damage, Harm::Enemy(kind));
            }
        }
    }

    /// Of all the enemies that touch a hero, only the one that hits hardest counts.
    fn hardest_hitter_at(&self, hero: Point) -> Option<u8> {
        let tuning = &self.campaign.tuning;
        let hero_radius = tuning.body.radius.0;
        let area = Rect::around_circle(hero, hero_radius + tuning.largest_enemy_radius());

        let kind_of = |index| self.horde.enemy(index).kind;
        let touches = |&index: &usize| {
            let reach = hero_radius + tuning.enemy(kind_of(index)).radius.0;
            self.horde.position(index).is_within(reach, hero)
        };
        let kinds = self.horde.within(area).filter(touches).map(kind_of);
        kinds.max_by_key(|&kind| tuning.enemy(kind).damage)
    }

    pub(super) fn hurt_hero(&mut self, seat: Seat, base_damage: u16, harm: Harm) {
        let damage = percent_of(base_damage, self.enemy_damage_percent());
        self.heroes[seat.index()].take_damage(damage, harm, &self.campaign.tuning);
    }
}
