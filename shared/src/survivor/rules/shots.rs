//! Shots that fly straight: the heroes', which fire by themselves, and the enemies'.

use super::Match;
use crate::games::Seat;
use crate::survivor::space::{Point, Rect};

/// Enemies hold their fire while a match has this many shots in the air.
const MAX_SHOTS: usize = 2000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    /// `None` for an enemy's shot.
    pub hero: Option<Seat>,
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    pub damage: u16,
    pub steps_left: u32,
}

impl Shot {
    /// How far along this step's flight the shot passes a circle, if it touches it.
    ///
    /// The whole stretch is tested, not its ends, so no shot is fast enough to skip anything.
    fn meets(&self, centre: Point, radius: i32) -> Option<i64> {
        let flight = self.velocity.length_squared().max(1);
        let along = (centre - self.at).dot(self.velocity).clamp(0, flight);
        let closest = self.at + self.velocity.scaled(along, flight);
        closest.is_within(self.radius + radius, centre).then_some(along)
    }
}

impl Match {
    /// Each hero whose cooldown has run out fires at the nearest enemy in view.
    pub(super) fn fire_straight_shots(&mut self) {
        for seat in Seat::all().take(self.heroes.len()) {
            let (hero, tuning) = (&mut self.heroes[seat.index()], &self.campaign.tuning);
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
            let rank = &tuning.shot.ranks[usize::from(hero.shot_rank)];
            hero.shot_cooldown = rank.cooldown.0;
            let shot = Shot {
                hero: Some(seat),
                at: hero.at,
                velocity: way.with_length(rank.speed.0),
                radius: tuning.shot.radius.0,
                damage: tuning.shot.damage,
                steps_left: steps_to_cover(tuning.shot.range.0, rank.speed.0),
            };
            self.shots.push(shot);
        }
    }

    /// An armed enemy fires only at a hero who can see it, so no shot comes from nowhere.
    pub(super) fn fire_enemy_guns(&mut self) {
        for index in 0..self.horde.len() {
            let (enemy, tuning) = (self.horde.enemy(index), &self.campaign.tuning);
            let Some(gun) = &tuning.enemy(enemy.kind).gun else {
                continue;
            };
            // The id staggers the guns, and spares every enemy a timer.
            let is_due = self.tick.0.wrapping_add(enemy.id.wrapping_mul(37)).is_multiple_of(gun.cooldown.0);
            if !is_due || enemy.health == 0 || self.shots.len() >= MAX_SHOTS {
                continue;
            }
            let at = self.horde.position(index);
            let targets = self
                .heroes
                .iter()
                .filter(|hero| hero.is_fighting() && tuning.view_from(hero.at).contains(at));
            if let Some(way) = targets.map(|hero| hero.at - at).min_by_key(|way| way.length_squared()) {
                self.shots.push(Shot {
                    hero: None,
                    at,
                    velocity: way.with_length(gun.speed.0),
                    radius: gun.radius.0,
                    damage: gun.damage,
                    steps_left: steps_to_cover(gun.range.0, gun.speed.0),
                });
            }
        }
    }

    /// A shot is spent on the first thing that it hits, or at the end of its range.
    pub(super) fn fly_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let hit = match shot.hero {
                Some(seat) => self.hit_enemy(shot, seat),
                None => self.hit_hero(shot),
            };
            shot.at += shot.velocity;
            shot.steps_left = shot.steps_left.saturating_sub(1);
            !hit && shot.steps_left > 0
        });
        self.shots = shots;
    }

    fn hit_enemy(&mut self, shot: &Shot, seat: Seat) -> bool {
        let tuning = &self.campaign.tuning;
        let flight = Rect::at(shot.at).union(Rect::at(shot.at + shot.velocity));
        let near = self.horde.within(flight.grown(shot.radius + tuning.largest_enemy_radius()));
        let hits = near.filter_map(|index| {
            let radius = tuning.enemy(self.horde.enemy(index).kind).radius.0;
            Some((shot.meets(self.horde.position(index), radius)?, index))
        });
        let first = hits.min();
        first.inspect(|&(_, index)| self.strike(index, shot.damage, seat)).is_some()
    }

    fn hit_hero(&mut self, shot: &Shot) -> bool {
        let tuning = &self.campaign.tuning;
        let fighting = self.heroes.iter_mut().filter(|hero| hero.is_fighting());
        let hits = fighting.filter_map(|hero| Some((shot.meets(hero.at, tuning.hero.radius.0)?, hero)));
        let Some((_, hero)) = hits.min_by_key(|&(along, _)| along) else {
            return false;
        };
        hero.hurt(shot.damage, tuning);
        true
    }
}

fn steps_to_cover(distance: i32, speed: i32) -> u32 {
    distance.unsigned_abs().div_ceil(speed.unsigned_abs().max(1))
}
