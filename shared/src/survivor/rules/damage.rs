//! All damage goes through this module, both the heroes' and the horde's.

use rand::RngExt;

use super::Match;
use super::attack::{Attacker, DamageSource, Hit, Target};
use super::event::Event;
use super::hero::Harm;
use super::tallies::count_one;
use crate::games::Seat;
use crate::survivor::snapshot::{Throw, Wound};
use crate::survivor::space::{Point, Rect, thrown_by};
use crate::survivor::stance::Stance;
use crate::survivor::stats::Stat;
use crate::survivor::tuning::{Movement, Trigger, percent_of};

const CRITICAL_PERCENT: u64 = 200;
/// However many rules count against a hit, it keeps this much of its damage.
const LEAST_EDGE_PERCENT: i32 = 10;
const MAX_PUSH_PIXELS: i16 = 200;

impl Match {
    /// Returns the hit that a hero deals, with its bonuses added to `base_damage`.
    pub(super) fn hit_by(&self, seat: Seat, source: DamageSource, base_damage: u32) -> Hit {
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];
        // What has no cards grows with the team instead.
        let by_team =
            u64::from(self.prizes.level_ups) * u64::from(tuning.experience.damage_percent);
        let bonus = match source {
            DamageSource::Attack(attack) if tuning.attack(attack).is_none() => {
                hero.extras[attack.index()].into()
            }
            _ => by_team,
        };
        let damage = percent_of(base_damage, hero.percent(Stat::Damage) + bonus);

        let damage = match source {
            DamageSource::StraightShot => percent_of(damage, hero.percent(Stat::ShotDamage)),
            DamageSource::Status(_) => percent_of(damage, hero.percent(Stat::Potency)),
            DamageSource::Storm | DamageSource::Attack(_) => damage,
        };
        Hit {
            attacker: Attacker { seat, source },
            damage,
        }
    }

    pub(super) fn target(&self, index: usize) -> Target {
        let enemy = self.horde.enemy(index);
        Target {
            index,
            at: self.horde.position(index),
            statuses: enemy.afflictions.statuses(),
            is_champion: self.campaign.tuning.enemy(enemy.kind).is_champion(),
        }
    }

    /// Lands a hit that came from `from` on an enemy, with all that goes with it.
    pub(super) fn hit_enemy(&mut self, index: usize, mut hit: Hit, from: Point) {
        if !self.horde.enemy(index).is_alive() {
            return;
        }
        let seat = hit.attacker.seat;
        let mut target = self.target(index);
        if let Some(attack) = hit.attacker.source.attack() {
            let style = self.campaign.tuning.style(attack);
            if let Some(status) = style.status {
                self.afflict(index, status, seat);
                target.statuses.insert(status.index());
            }
            if style.push != 0 {
                self.push_enemy(target, from, style.push);
            }
        }

        self.trigger(seat, Trigger::Hit, Some(target));
        let chance = self.heroes[seat.index()].stat(Stat::Critical) as u32;
        if chance > 0 && self.rng.random_ratio(chance, 100) {
            hit.damage = percent_of(hit.damage, CRITICAL_PERCENT);
            count_one(&mut self.heroes[seat.index()].tallies.criticals);
            self.trigger(seat, Trigger::Critical, Some(target));
        }
        self.wound_enemy(target, hit);
    }

    /// Takes health from an enemy. A kill scores for its hero, and leaves experience and more.
    pub(super) fn wound_enemy(&mut self, target: Target, hit: Hit) {
        let tuning = &self.campaign.tuning;
        let seat = hit.attacker.seat;
        let hero = &mut self.heroes[seat.index()];

        let mut percent = 100;
        for &(condition, bonus) in &hero.sheet.edges {
            if target.meets(condition, hero.at) {
                percent += bonus;
            }
        }
        let statuses = target.statuses.pick(&tuning.statuses);
        let percent = percent.max(LEAST_EDGE_PERCENT) as u64;
        let percent = statuses.fold(percent, |percent, status| status.taken.of(percent));
        let damage = percent_of(hit.damage, percent);

        let enemy = *self.horde.enemy(target.index);
        hero.record_damage(hit.attacker.source, damage.min(enemy.health), tuning);
        self.events.push(Event::Wounded {
            wound: Wound {
                at: target.at.into(),
                damage,
            },
            by: seat,
            enemy: enemy.id,
            is_blow: !matches!(hit.attacker.source, DamageSource::Status(_)),
        });
        if self.horde.wound(target.index, damage) {
            hero.record_kill(enemy.kind, tuning);
            if tuning.enemy(enemy.kind).boss.is_some() {
                self.credit_friends_of(seat, enemy.kind);
                self.end_threat();
            }
            self.trigger(seat, Trigger::Kill, Some(target));
            self.leave_remains(&enemy, target.at, seat);
        }
    }

    /// A boss counts towards everyone's quests, whoever lands the last hit.
    fn credit_friends_of(&mut self, killer: Seat, boss: u8) {
        for (seat, friend) in Seat::all().zip(&mut self.heroes) {
            if seat != killer && friend.present {
                friend.tallies.kills_by_kind.add_one(boss.into());
            }
        }
    }

    /// Only the rank and file give way, and only while they walk.
    fn push_enemy(&mut self, target: Target, from: Point, pixels: i16) {
        let enemy = self.horde.enemy(target.index);
        let kind = self.campaign.tuning.enemy(enemy.kind);
        let gives_way = kind.movement == Movement::Chase && kind.speed.0 > 0;
        if target.is_champion || !gives_way || enemy.stance != Stance::Walking {
            return;
        }
        let pixels = pixels.clamp(-MAX_PUSH_PIXELS, MAX_PUSH_PIXELS);
        self.events.push(Event::Thrown(Throw {
            enemy: enemy.id,
            tick: self.tick,
            from: from.into(),
            pixels,
        }));
        let offset = thrown_by(target.at, from, pixels);
        self.horde.throw(target.index, offset);
    }

    /// Hits every enemy whose centre is in a circle.
    pub(super) fn hit_enemies_around(&mut self, centre: Point, radius: i32, hit: Hit) {
        let area = Rect::around_circle(centre, radius);
        self.hit_enemies_where(area, |at| at.is_within(radius, centre), hit, centre);
    }

    /// Hits every enemy whose centre is in `area` and in a shape within it.
    pub(super) fn hit_enemies_where(
        &mut self,
        area: Rect,
        is_in_shape: impl Fn(Point) -> bool,
        hit: Hit,
        from: Point,
    ) {
        let victims = self
            .horde
            .within(area)
            .filter(|&index| is_in_shape(self.horde.position(index)));
        self.scratch.victims.clear();
        self.scratch.victims.extend(victims);

        for nth in 0..self.scratch.victims.len() {
            self.hit_enemy(self.scratch.victims[nth], hit, from);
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
        let area = Rect::around_circle(hero, hero_radius + tuning.largest_enemy_radius);

        let kind_of = |index| self.horde.enemy(index).kind;
        let hurts = |&index: &usize| {
            let kind = tuning.enemy(kind_of(index));
            let reach = hero_radius + kind.radius.0;
            kind.damage > 0 && self.horde.position(index).is_within(reach, hero)
        };
        let kinds = self.horde.within(area).filter(hurts).map(kind_of);
        kinds.max_by_key(|&kind| tuning.enemy(kind).damage)
    }

    pub(super) fn hurt_hero(&mut self, seat: Seat, base_damage: u32, harm: Harm) {
        let damage = percent_of(base_damage, self.enemy_damage_percent());
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];
        if !hero.take_damage(damage, harm, tuning) {
            return;
        }
        if !hero.is_down() {
            self.trigger(seat, Trigger::Hurt, None);
            return;
        }
        if tuning.revival.ghost.is_some() {
            hero.storm_cooldown = 0;
        }
        self.trigger(seat, Trigger::Fall, None);
    }
}
