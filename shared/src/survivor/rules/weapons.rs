//! This module fires the heroes' straight shots, and the weapons that upgrades give. Each fires by
//! itself, and one that needs a target waits for it.

use std::mem;
use std::sync::Arc;

use rand::RngExt;

use super::Match;
use super::attack::{DamageSource, Hit, Side};
use super::event::Event;
use super::shots::{Shot, ShotSpec};
use super::zones::Zone;
use crate::games::Seat;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::tuning::{Action, Tuning, WeaponRank};

const STEPS_PER_ORBIT: u64 = 108;
/// Blades are placed to this fraction of a step, so that a window can draw them between steps.
const SUBSTEPS_PER_STEP: u64 = 16;
/// Blades hit centres, so they reach this much further, for the body of a usual enemy.
const BLADE_EXTRA_REACH: i32 = 7 * PIXEL;

/// A lance flies this many world units in a step.
const LANCE_SPEED: i32 = 7 * PIXEL;
/// Each lance of a fan goes one part in this many further to the side than its neighbour.
const LANCE_SPREAD: i64 = 7;

/// This holds what any weapon needs in order to fire once.
#[derive(Clone, Copy)]
struct Volley {
    from: Point,
    rank: WeaponRank,
    hit: Hit,
}

/// A weapon's cooldown starts only if it has fired.
#[derive(PartialEq)]
enum FireResult {
    Fired,
    NoTarget,
}

/// Returns where a blade is from its hero. `sixteenths` is the match's time in sixteenths of a
/// step.
pub fn blade_offset(sixteenths: u64, nth: u8, blades: u8, radius: i32) -> Point {
    let orbit = SUBSTEPS_PER_STEP * STEPS_PER_ORBIT;
    let blades = u64::from(blades.max(1));

    // The angle is `sixteenths / orbit + nth / blades` of a turn, over a common denominator.
    let part = sixteenths % orbit * blades + u64::from(nth) * orbit;
    Point::on_circle(radius, part, orbit * blades)
}

impl Match {
    pub(super) fn fire_straight_shots(&mut self) {
        for seat in self.seats() {
            let hero = &self.heroes[seat.index()];
            if hero.is_fighting() && hero.shot_cooldown == 0 {
                self.fire_straight_shot(seat);
            }
        }
    }

    /// Fires at the nearest enemy in view, if there is one.
    fn fire_straight_shot(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &self.heroes[seat.index()];
        let in_view = self.horde.within(tuning.view_from(hero.at));
        let positions = in_view.map(|index| self.horde.position(index));
        let Some(target) = hero.at.nearest(positions) else {
            return;
        };

        let rank = &tuning.shot.ranks[usize::from(hero.shot_rank)];
        let hit = self.hit_by(seat, DamageSource::StraightShot, tuning.shot.damage);
        let spec = ShotSpec {
            side: Side::Hero(hit.attacker),
            speed: rank.speed.0,
            radius: tuning.shot.radius.0,
            range: tuning.shot.range.0,
            damage: hit.damage,
            hits: 1,
        };
        self.shots.push(Shot::new(spec, hero.at, target - hero.at));

        let cooldown = hero.cooldown_at_fire_rate(rank.cooldown.0, tuning);
        self.heroes[seat.index()].shot_cooldown = cooldown;
    }

    pub(super) fn fire_weapons(&mut self) {
        // A second handle lets the tuning be read while the match is changed.
        let campaign = Arc::clone(&self.campaign);
        for seat in self.seats() {
            for weapon in 0..campaign.tuning.weapons.len() {
                let hero = &self.heroes[seat.index()];
                if hero.is_fighting() && hero.weapon_cooldowns[weapon] == 0 {
                    self.fire_weapon(seat, weapon, &campaign.tuning);
                }
            }
        }
    }

    fn fire_weapon(&mut self, seat: Seat, weapon: usize, tuning: &Tuning) {
        let hero = &self.heroes[seat.index()];
        let Some(rank) = hero.weapon_rank(weapon, tuning) else {
            return;
        };
        let volley = Volley {
            from: hero.at,
            rank,
            hit: self.hit_by(seat, DamageSource::Weapon(weapon as u8), rank.damage),
        };

        let result = match tuning.weapons[weapon].action {
            Action::Orbit => self.fire_orbit(volley),
            Action::Pierce => self.fire_pierce(volley),
            Action::Chain => self.fire_chain(volley),
            Action::Aura => self.fire_aura(volley),
            Action::Lob => self.fire_lob(volley),
            Action::Trail => self.fire_trail(volley),
        };
        if result == FireResult::Fired {
            let hero = &mut self.heroes[seat.index()];
            hero.weapon_cooldowns[weapon] = hero.cooldown_at_fire_rate(rank.cooldown.0, tuning);
        }
    }

    /// Hits what each of the circling blades touches.
    fn fire_orbit(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        let time = u64::from(self.tick.0) * SUBSTEPS_PER_STEP;
        for nth in 0..rank.count {
            let blade = from + blade_offset(time, nth, rank.count, rank.range.0);
            self.hit_enemies_around(blade, rank.size.0 + BLADE_EXTRA_REACH, hit);
        }
        FireResult::Fired
    }

    /// Throws a fan of lances at the nearest enemy.
    fn fire_pierce(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        let Some(target) = self.nearest_enemy(from, rank.range.0, &[]) else {
            return FireResult::NoTarget;
        };
        let ahead = (self.horde.position(target) - from).with_length(LANCE_SPEED);
        let spec = ShotSpec {
            side: Side::Hero(hit.attacker),
            speed: LANCE_SPEED,
            radius: rank.size.0,
            range: rank.range.0,
            damage: hit.damage,
            hits: rank.hits,
        };

        for nth in 0..i64::from(rank.count) {
            // The first flies true, and the rest to each side in turn: 0, 1, -1, 2, -2 and so on.
            let place_in_fan = if nth % 2 == 1 {
                (nth + 1) / 2
            } else {
                -nth / 2
            };
            let aside = ahead.perpendicular().scaled(place_in_fan, LANCE_SPREAD);
            self.shots.push(Shot::new(spec, from, ahead + aside));
        }
        FireResult::Fired
    }

    /// Sends out bolts that leap from each enemy to the nearest that has not been hit yet.
    fn fire_chain(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        let mut already_hit = mem::take(&mut self.scratch.targets);
        already_hit.clear();

        for _bolt in 0..rank.count {
            let mut at = from;
            let mut reach = rank.range.0;
            for _leap in 0..rank.hits {
                let Some(index) = self.nearest_enemy(at, reach, &already_hit) else {
                    break;
                };
                let target = self.horde.position(index);
                self.events.push(Event::spark(at, target));
                self.hit_enemy(index, hit);
                already_hit.push(index);

                at = target;
                reach = rank.size.0;
            }
        }

        self.scratch.targets = already_hit;
        if self.scratch.targets.is_empty() {
            FireResult::NoTarget
        } else {
            FireResult::Fired
        }
    }

    /// Hits everything round the hero.
    fn fire_aura(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        self.hit_enemies_around(from, rank.size.0, hit);
        FireResult::Fired
    }

    /// Throws each bomb at a random enemy nearby.
    fn fire_lob(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        let in_range = self.horde.within(Rect::around_circle(from, rank.range.0));
        self.scratch.targets.clear();
        self.scratch.targets.extend(in_range);
        if self.scratch.targets.is_empty() {
            return FireResult::NoTarget;
        }

        // The draw is in 32 bits, so that it is the same on every machine.
        let target_count = self.scratch.targets.len() as u32;
        for _ in 0..rank.count {
            let drawn = self.rng.random_range(0..target_count) as usize;
            let target = self.horde.position(self.scratch.targets[drawn]);
            self.add_zone(Zone::bomb(from, target, rank, hit));
        }
        FireResult::Fired
    }

    /// Lights a fire where the hero stands.
    fn fire_trail(&mut self, Volley { from, rank, hit }: Volley) -> FireResult {
        self.add_zone(Zone::fire(from, rank, hit));
        FireResult::Fired
    }

    /// Returns the index of the nearest enemy within `reach`. The lower index wins a tie.
    fn nearest_enemy(&self, from: Point, reach: i32, except: &[usize]) -> Option<usize> {
        let reach_squared = i64::from(reach).pow(2);
        let (_, index) = self
            .horde
            .within(Rect::around_circle(from, reach))
            .map(|index| (self.horde.position(index).distance_squared(from), index))
            .filter(|(distance, index)| *distance <= reach_squared && !except.contains(index))
            .min()?;
        Some(index)
    }
}
