//! This module lets enemies attack from a distance. Some have guns, and a boss marks patterns on
//! the ground, so that each of its attacks can be seen before it lands.

use rand::RngExt;

use super::Match;
use super::attack::Side;
use super::hero::fighting_positions;
use super::shots::{Flight, MAX_ENEMY_SHOTS, Shot, ShotSpec};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::{AttackShape, BossAttack, Gun};

const RING_RADIUS: i32 = 100 * PIXEL;
const SCATTER_RANGE: i32 = 150 * PIXEL;
const CROSS_ARMS: u32 = 4;
/// The circles of a row land one after another, this many steps apart.
const RIPPLE_STEPS: u32 = 3;

impl Match {
    /// Fires at the nearest hero who can see the enemy, so that no shot comes from nowhere.
    pub(super) fn fire_gun(&mut self, gun: &Gun, from: Point) {
        if self.shots.len() >= MAX_ENEMY_SHOTS {
            return;
        }
        let tuning = &self.campaign.tuning;
        let in_sight =
            fighting_positions(&self.heroes).filter(|&hero| tuning.view_from(hero).contains(from));
        let Some(target) = from.nearest(in_sight) else {
            return;
        };

        let spec = ShotSpec {
            side: Side::Horde,
            flight: Flight::Straight,
            speed: gun.speed.0,
            radius: gun.radius.0,
            range: gun.range.0,
            damage: gun.damage,
            hits: 1,
        };
        self.shots.push(Shot::new(spec, from, target - from));
    }

    /// Makes an attack on every hero or group of heroes who can see the boss.
    pub(super) fn fire_boss_attack(&mut self, attack: BossAttack, from: Point) {
        let tuning = &self.campaign.tuning;
        let targets = &mut self.scratch.hero_positions;
        targets.clear();
        for hero in &self.heroes {
            let is_covered = tuning.horde.boss_aims_apart.is_some_and(|apart| {
                targets
                    .iter()
                    .any(|target| target.is_within(apart.0, hero.at))
            });
            if hero.is_fighting() && hero.can_see(from, tuning) && !is_covered {
                targets.push(hero.at);
            }
        }
        for nth in 0..targets.len() {
            self.mark_pattern(attack, from, self.scratch.hero_positions[nth]);
        }
    }

    fn mark_pattern(&mut self, attack: BossAttack, boss: Point, hero: Point) {
        let spacing = attack.ground_attack.radius.0 * 3 / 2;
        for nth in 0..u32::from(attack.count) {
            let place_in_row = match attack.shape {
                AttackShape::Under | AttackShape::Line | AttackShape::Scattered => nth,
                AttackShape::Ring => 0,
                AttackShape::Cross => nth.div_ceil(CROSS_ARMS),
            };

            let at = match attack.shape {
                AttackShape::Under => hero,
                AttackShape::Line => {
                    let stride = (hero - boss).with_length(spacing);
                    boss + stride.times(place_in_row as i32 + 1)
                }
                AttackShape::Ring => {
                    hero + Point::on_circle(RING_RADIUS, nth.into(), attack.count.into())
                }
                AttackShape::Cross => {
                    let stride = Point::on_circle(spacing, nth.into(), CROSS_ARMS.into());
                    hero + stride.times(place_in_row as i32)
                }
                AttackShape::Scattered => {
                    let x = self.rng.random_range(-SCATTER_RANGE..=SCATTER_RANGE);
                    let y = self.rng.random_range(-SCATTER_RANGE..=SCATTER_RANGE);
                    hero + Point::new(x, y)
                }
            };
            self.start_ground_attack(at, attack.ground_attack, place_in_row * RIPPLE_STEPS);
        }
    }
}
