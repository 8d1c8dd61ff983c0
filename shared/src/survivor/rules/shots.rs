//! Shots that fly straight: the heroes', which fire by themselves, and the enemies'.

use super::{Blow, Match, Means};
use crate::games::Seat;
use crate::survivor::space::{Point, Rect};
use crate::survivor::tuning::Gun;

/// Enemies hold their fire while a match has this many shots in the air.
const MAX_SHOTS: usize = 2000;
/// More than a piercing shot can touch at once, in any but a heaped crowd.
pub(super) const REMEMBERED: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    /// `None` for an enemy's shot.
    pub owner: Option<(Seat, Means)>,
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    pub damage: u16,
    pub steps_left: u32,
    pub hits_left: u8,
    /// The ids of the latest enemies that it has gone through.
    pub pierced: [u32; REMEMBERED],
}

impl Shot {
    pub(super) fn new(
        owner: Option<(Seat, Means)>,
        at: Point,
        velocity: Point,
        radius: i32,
        range: i32,
        damage: u16,
    ) -> Self {
        let steps_left = range
            .unsigned_abs()
            .div_ceil(velocity.length().max(1) as u32);
        // One with no way to go, at an enemy on its hero's very spot, still has its one chance to hit.
        let steps_left = if velocity == Point::ZERO {
            1
        } else {
            steps_left
        };
        Self {
            owner,
            at,
            velocity,
            radius,
            damage,
            steps_left,
            hits_left: 1,
            pierced: [0; REMEMBERED],
        }
    }

    /// How far along this step's flight the shot passes a circle, if it touches it.
    ///
    /// The whole stretch is tested, not its ends, so no shot is fast enough to skip anything.
    fn meets(&self, centre: Point, radius: i32) -> Option<i64> {
        let flight = self.velocity.length_squared().max(1);
        let along = (centre - self.at).dot(self.velocity).clamp(0, flight);
        let closest = self.at + self.velocity.scaled(along, flight);
        closest
            .is_within(self.radius + radius, centre)
            .then_some(along)
    }
}

impl Match {
    /// Each hero whose cooldown has run out fires at the nearest enemy in view.
    pub(super) fn fire_straight_shots(&mut self) {
        for seat in Seat::all().take(self.heroes.len()) {
            let hero = &self.heroes[seat.index()];
            let tuning = &self.campaign.tuning;
            if !hero.is_fighting() || hero.shot_cooldown > 0 {
                continue;
            }
            let ways = self
                .horde
                .within(tuning.view_from(hero.at))
                .map(|index| self.horde.position(index) - hero.at);
            let Some(way) = ways.min_by_key(|way| way.length_squared()) else {
                continue;
            };
            let shot = &tuning.shot;
            let rank = &tuning.shot.ranks[usize::from(hero.shot_rank)];
            let Blow { by, with, damage } = self.blow(seat, Means::Shot, shot.damage);
            self.shots.push(Shot::new(
                Some((by, with)),
                hero.at,
                way.with_length(rank.speed.0),
                shot.radius.0,
                shot.range.0,
                damage,
            ));
            self.heroes[seat.index()].shot_cooldown = hero.hastened(rank.cooldown.0, tuning);
        }
    }

    pub(super) fn let_enemies_attack(&mut self) {
        let campaign = self.campaign.clone();
        for index in 0..self.horde.len() {
            let enemy = self.horde.enemy(index);
            // The id staggers them, and spares every enemy a timer.
            let is_due = |cooldown: u32| {
                self.tick
                    .0
                    .wrapping_add(enemy.id.wrapping_mul(37))
                    .is_multiple_of(cooldown)
                    && enemy.health > 0
            };
            let kind = campaign.tuning.enemy(enemy.kind);
            if let Some(gun) = kind.gun.as_ref().filter(|gun| is_due(gun.cooldown.0)) {
                self.fire_gun(gun, self.horde.position(index));
            } else if let Some(boss) = kind.boss.as_ref().filter(|boss| is_due(boss.cooldown.0)) {
                self.boss_attacks(boss, self.horde.position(index));
            }
        }
    }

    /// Only at a hero who can see it, so no shot comes from nowhere.
    fn fire_gun(&mut self, gun: &Gun, at: Point) {
        let targets = self.heroes.iter().filter(|hero| {
            hero.is_fighting() && self.campaign.tuning.view_from(hero.at).contains(at)
        });
        let way = targets
            .map(|hero| hero.at - at)
            .min_by_key(|way| way.length_squared());
        if let Some(way) = way.filter(|_| self.shots.len() < MAX_SHOTS) {
            self.shots.push(Shot::new(
                None,
                at,
                way.with_length(gun.speed.0),
                gun.radius.0,
                gun.range.0,
                gun.damage,
            ));
        }
    }

    /// A shot is spent on its last hit, or at the end of its range.
    pub(super) fn fly_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            while shot.hits_left > 0 && self.hit_something(shot).is_some() {
                shot.hits_left -= 1;
            }
            shot.at += shot.velocity;
            shot.steps_left = shot.steps_left.saturating_sub(1);
            shot.hits_left > 0 && shot.steps_left > 0
        });
        self.shots = shots;
    }

    /// The first thing in its way.
    fn hit_something(&mut self, shot: &mut Shot) -> Option<()> {
        let tuning = &self.campaign.tuning;
        let Some((by, with)) = shot.owner else {
            let fighting = self
                .heroes
                .iter()
                .enumerate()
                .filter(|(_, hero)| hero.is_fighting());
            let (_, seat) = fighting
                .filter_map(|(seat, hero)| Some((shot.meets(hero.at, tuning.body.radius.0)?, seat)))
                .min()?;
            self.hurt(seat, shot.damage);
            return Some(());
        };
        let flight = Rect::at(shot.at).union(Rect::at(shot.at + shot.velocity));
        let near = self
            .horde
            .within(flight.grown(shot.radius + tuning.largest_enemy_radius()));
        let hits = near.filter_map(|index| {
            let enemy = self.horde.enemy(index);
            let along = shot.meets(
                self.horde.position(index),
                tuning.enemy(enemy.kind).radius.0,
            )?;
            (!shot.pierced.contains(&enemy.id)).then_some((along, index))
        });
        let (_, index) = hits.min()?;
        shot.pierced.rotate_right(1);
        shot.pierced[0] = self.horde.enemy(index).id;
        self.strike(
            index,
            Blow {
                by,
                with,
                damage: shot.damage,
            },
        );
        Some(())
    }
}
