//! A zone is a circle on the ground. Enemies' ground attacks and heroes' bombs explode when their
//! time is up, and fires burn until then.

use super::Match;
use super::attack::{Hit, Side};
use super::event::Event;
use super::hero::Harm;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::tuning::{GroundAttack, WeaponRank};

/// No more zones are made while a match has this many.
pub(super) const MAX_ZONES: usize = 1000;
const STEPS_PER_BURN: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ZoneEffect {
    /// The zone deals its damage once, at its end.
    Explode,
    /// The zone deals its damage again and again.
    Burn,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Zone {
    pub side: Side,
    pub effect: ZoneEffect,
    pub at: Point,
    /// A bomb was thrown from here. For any other zone this equals `at`.
    pub from: Point,
    pub radius: i32,
    pub damage: u16,
    pub steps: u32,
    pub steps_left: u32,
}

impl Zone {
    pub(super) fn bomb(from: Point, at: Point, rank: WeaponRank, hit: Hit) -> Self {
        Self {
            side: Side::Hero(hit.attacker),
            effect: ZoneEffect::Explode,
            at,
            from,
            radius: rank.size.0,
            damage: hit.damage,
            steps: rank.duration.0,
            steps_left: rank.duration.0,
        }
    }

    pub(super) fn fire(at: Point, rank: WeaponRank, hit: Hit) -> Self {
        Self {
            effect: ZoneEffect::Burn,
            ..Self::bomb(at, at, rank, hit)
        }
    }

    pub(super) fn cause(&self) -> Cause {
        match (self.side, self.effect) {
            (Side::Horde, _) => Cause::ENEMY,
            (Side::Hero(_), ZoneEffect::Explode) => Cause::BOMB,
            (Side::Hero(_), ZoneEffect::Burn) => Cause::FIRE,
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
            side: Side::Horde,
            effect: ZoneEffect::Explode,
            at,
            from: at,
            radius: attack.radius.0,
            damage: attack.damage,
            steps,
            steps_left: steps,
        });
    }

    pub(super) fn update_zones(&mut self) {
        // This goes by index, as a kill may add a zone.
        for index in 0..self.zones.len() {
            let zone = &mut self.zones[index];
            zone.steps_left = zone.steps_left.saturating_sub(1);

            let zone = *zone;
            match zone.effect {
                ZoneEffect::Explode if zone.steps_left == 0 => {
                    let blast = Event::blast(zone.cause(), zone.at, zone.radius);
                    self.events.push(blast);
                    self.deal_zone_damage(zone);
                }
                ZoneEffect::Burn if zone.steps_left.is_multiple_of(STEPS_PER_BURN) => {
                    self.deal_zone_damage(zone);
                }
                ZoneEffect::Explode | ZoneEffect::Burn => {}
            }
        }
        self.zones.retain(|zone| zone.steps_left > 0);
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
