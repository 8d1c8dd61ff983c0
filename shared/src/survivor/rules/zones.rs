//! A zone is a circle on the ground that does something now and then, or when its time is up.

use serde::{Deserialize, Serialize};

use super::Match;
use super::attack::{Hit, Side};
use super::event::Event;
use super::hero::Harm;
use super::shots::{Flight, MAX_SHOTS, Shot, ShotSpec};
use crate::survivor::snapshot::Cause;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::{Figures, GroundAttack, Steps};

/// No more zones are made while a match has this many.
pub(super) const MAX_ZONES: usize = 1000;
/// Fires burn and turrets shoot this often.
const STEPS_PER_PULSE: u32 = 20;
/// A trap looks for an enemy this often, and within this part of its radius.
const STEPS_PER_TRAP_CHECK: u32 = 6;
const TRAP_SENSITIVITY: i32 = 2;
const TURRET_SHOT_SPEED: i32 = 8 * PIXEL;
const TURRET_SHOT_RADIUS: i32 = 5 * PIXEL;
const LANE_HALF_WIDTH: i32 = 12 * PIXEL;

/// Saves hold this by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ZoneEffect {
    /// The zone deals its damage once, at its end.
    Explode,
    /// The zone deals its damage again and again.
    Burn,
    /// The zone explodes when an enemy comes near, or else at its end.
    Trap,
    /// The zone shoots at the nearest enemy in it.
    Turret,
    /// The zone only shows where an enemy will rush.
    Lane,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Zone {
    pub side: Side,
    pub effect: ZoneEffect,
    pub at: Point,
    /// A bomb was thrown from here, or a lane begins here. For any other zone this equals `at`.
    pub from: Point,
    pub radius: i32,
    pub damage: u32,
    /// Each shot of a turret hits this many enemies.
    pub hits: u8,
    pub steps: u32,
    pub steps_left: u32,
}

impl Zone {
    fn of_horde(effect: ZoneEffect, at: Point, radius: i32, steps: u32) -> Self {
        Self {
            side: Side::Horde,
            effect,
            at,
            from: at,
            radius,
            damage: 0,
            hits: 0,
            steps,
            steps_left: steps,
        }
    }

    pub(super) fn of_hero(effect: ZoneEffect, at: Point, figures: Figures, hit: Hit) -> Self {
        Self {
            side: Side::Hero(hit.attacker),
            damage: hit.damage,
            hits: figures.hits,
            ..Self::of_horde(effect, at, figures.size.0, figures.duration.0)
        }
    }

    pub(super) fn lane(from: Point, to: Point, warning: Steps) -> Self {
        Self {
            from,
            ..Self::of_horde(ZoneEffect::Lane, to, LANE_HALF_WIDTH, warning.0)
        }
    }

    pub(super) fn cause(&self) -> Cause {
        match self.side {
            Side::Hero(attacker) => attacker.cause(),
            Side::Horde if self.effect == ZoneEffect::Lane => Cause::Lunge,
            Side::Horde => Cause::Enemy,
        }
    }
}

impl Match {
    pub(super) fn add_zone(&mut self, zone: Zone) {
        if self.zones.len() < MAX_ZONES {
            self.zones.push(zone);
        }
    }

    /// Marks an enemy's attack on the ground. It lands `delay` steps after its warning is up.
    pub(super) fn start_ground_attack(&mut self, at: Point, attack: GroundAttack, delay: u32) {
        let steps = attack.warning.0 + delay;
        self.add_zone(Zone {
            damage: attack.damage,
            ..Zone::of_horde(ZoneEffect::Explode, at, attack.radius.0, steps)
        });
    }

    pub(super) fn update_zones(&mut self) {
        // This goes by index, as a kill may add a zone.
        for index in 0..self.zones.len() {
            let zone = &mut self.zones[index];
            zone.steps_left = zone.steps_left.saturating_sub(1);

            let zone = *zone;
            let is_pulse = zone.steps_left.is_multiple_of(STEPS_PER_PULSE);
            match zone.effect {
                ZoneEffect::Explode | ZoneEffect::Trap if zone.steps_left == 0 => {
                    self.explode(zone);
                }
                ZoneEffect::Trap if self.is_sprung(zone) => {
                    self.zones[index].steps_left = 0;
                    self.explode(zone);
                }
                ZoneEffect::Burn if is_pulse => self.deal_zone_damage(zone),
                ZoneEffect::Turret if is_pulse => self.fire_turret(zone),
                _ => {}
            }
        }
        self.zones.retain(|zone| zone.steps_left > 0);
    }

    fn is_sprung(&self, trap: Zone) -> bool {
        let reach = trap.radius / TRAP_SENSITIVITY;
        trap.steps_left.is_multiple_of(STEPS_PER_TRAP_CHECK)
            && self.nearest_enemy(trap.at, reach, &[]).is_some()
    }

    fn explode(&mut self, zone: Zone) {
        let blast = Event::blast(zone.cause(), zone.at, zone.radius);
        self.events.push(blast);
        self.deal_zone_damage(zone);
    }

    fn fire_turret(&mut self, turret: Zone) {
        let Some(target) = self.nearest_enemy(turret.at, turret.radius, &[]) else {
            return;
        };
        let spec = ShotSpec {
            side: turret.side,
            flight: Flight::Straight,
            speed: TURRET_SHOT_SPEED,
            radius: TURRET_SHOT_RADIUS,
            range: turret.radius * 3 / 2,
            damage: turret.damage,
            hits: turret.hits,
        };
        if self.shots.len() < MAX_SHOTS {
            let way = self.horde.position(target) - turret.at;
            self.shots.push(Shot::new(spec, turret.at, way));
        }
    }

    fn deal_zone_damage(&mut self, zone: Zone) {
        let damage = zone.damage;
        match zone.side {
            Side::Hero(attacker) => {
                self.hit_enemies_around(zone.at, zone.radius, Hit { attacker, damage });
            }
            Side::Horde => {
                for seat in self.seats() {
                    if self.heroes[seat.index()].at.is_within(zone.radius, zone.at) {
                        self.hurt_hero(seat, damage, Harm::Blast);
                    }
                }
            }
        }
    }
}
