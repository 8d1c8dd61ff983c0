//! A shot flies in straight lines until it is spent, by its last hit or at the end of its range.
//! Heroes and enemies both fire them.

use std::mem;

use serde::{Deserialize, Serialize};

use super::Match;
use super::attack::{Hit, Side};
use super::hero::Harm;
use crate::games::Seat;
use crate::survivor::space::{PIXEL, Point, Rect};

/// A shot remembers more enemies than it can touch at once, in any but a heaped crowd.
const REMEMBERED_HITS: usize = 8;
/// Enemies hold their fire while a match has this many shots in the air, and weapons at the second
/// number.
pub(super) const MAX_ENEMY_SHOTS: usize = 2000;
pub(super) const MAX_SHOTS: usize = 4000;
const BOUNCE_REACH: i32 = 140 * PIXEL;

/// Saves hold this by name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Flight {
    #[default]
    Straight,
    /// At the end of its range the shot turns back to where its hero then is. On the way out its
    /// hits are not counted.
    Outbound,
    /// After each hit the shot turns to the nearest other enemy.
    Bouncing,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    pub side: Side,
    pub flight: Flight,
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    pub damage: u32,
    pub steps_left: u32,
    pub hits_left: u8,
    pub pierced: PiercedEnemies,
}

/// This describes a shot that is yet to be fired.
#[derive(Debug, Clone, Copy)]
pub(super) struct ShotSpec {
    pub side: Side,
    pub flight: Flight,
    pub speed: i32,
    pub radius: i32,
    pub range: i32,
    pub damage: u32,
    pub hits: u8,
}

/// These are the ids of the latest enemies that a shot has gone through, so that it hits none
/// twice. Ids begin at 1, so the entries that are still 0 match no enemy.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct PiercedEnemies(pub [u32; REMEMBERED_HITS]);

impl PiercedEnemies {
    fn contains(&self, id: u32) -> bool {
        self.0.contains(&id)
    }

    fn add(&mut self, id: u32) {
        self.0.rotate_right(1);
        self.0[0] = id;
    }
}

impl Shot {
    pub(super) fn new(spec: ShotSpec, from: Point, direction: Point) -> Self {
        let mut shot = Self {
            side: spec.side,
            flight: spec.flight,
            at: from,
            velocity: Point::ZERO,
            radius: spec.radius,
            damage: spec.damage,
            steps_left: 0,
            hits_left: spec.hits,
            pierced: PiercedEnemies::default(),
        };
        shot.head(direction.with_length(spec.speed), spec.range);
        shot
    }

    fn head(&mut self, velocity: Point, range: i32) {
        self.velocity = velocity;
        self.steps_left = if velocity == Point::ZERO {
            // A shot at a target on the shooter's very spot goes nowhere, but has one chance to
            // hit.
            1
        } else {
            range.unsigned_abs().div_ceil(velocity.length() as u32)
        };
    }

    /// Turns towards a place at the same speed, and flies a little way past it.
    fn turn_to(&mut self, target: Point) {
        let way = target - self.at;
        let speed = self.velocity.length() as i32;
        self.head(
            way.with_length(speed),
            (way.length() as i32).saturating_add(BOUNCE_REACH / 2),
        );
    }

    /// Returns how far along this step's flight the shot passes a circle, if it touches it. The
    /// figure serves only to compare one circle with another.
    ///
    /// The whole stretch is tested, not its ends, so no shot is fast enough to skip anything.
    fn sweep(&self, centre: Point, radius: i32) -> Option<i64> {
        let whole_flight = self.velocity.length_squared().max(1);
        let along = (centre - self.at).dot(self.velocity).clamp(0, whole_flight);
        let closest = self.at + self.velocity.scaled(along, whole_flight);

        let touches = closest.is_within(self.radius + radius, centre);
        touches.then_some(along)
    }
}

impl Match {
    pub(super) fn update_shots(&mut self) {
        // The list is taken out, so that a hit may change the rest of the match.
        let mut shots = mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            self.resolve_hits(shot);
            shot.at += shot.velocity;
            shot.steps_left = shot.steps_left.saturating_sub(1);
            if shot.steps_left == 0 {
                self.turn_back(shot);
            }
            shot.hits_left > 0 && shot.steps_left > 0
        });
        self.shots = shots;
    }

    fn turn_back(&self, shot: &mut Shot) {
        if shot.flight == Flight::Outbound
            && let Side::Hero(attacker) = shot.side
        {
            shot.flight = Flight::Straight;
            shot.pierced = PiercedEnemies::default();
            shot.turn_to(self.heroes[attacker.seat.index()].at);
        }
    }

    /// Hits what lies in the way of this step's flight, nearest first.
    fn resolve_hits(&mut self, shot: &mut Shot) {
        let damage = shot.damage;
        let most_hits = match shot.flight {
            Flight::Straight => shot.hits_left,
            Flight::Outbound => REMEMBERED_HITS as u8,
            Flight::Bouncing => shot.hits_left.min(1),
        };
        for _ in 0..most_hits {
            match shot.side {
                Side::Horde => {
                    let Some(seat) = self.first_hero_in_way(shot) else {
                        return;
                    };
                    self.hurt_hero(seat, damage, Harm::Shot);
                }
                Side::Hero(attacker) => {
                    let Some(index) = self.first_enemy_in_way(shot) else {
                        return;
                    };
                    shot.pierced.add(self.horde.enemy(index).id);
                    self.hit_enemy(index, Hit { attacker, damage }, shot.at - shot.velocity);
                    if shot.flight == Flight::Bouncing {
                        self.bounce(shot, self.horde.position(index));
                    }
                }
            }
            if shot.flight != Flight::Outbound {
                shot.hits_left -= 1;
            }
        }
    }

    fn bounce(&self, shot: &mut Shot, from: Point) {
        let is_new = |index| !shot.pierced.contains(self.horde.enemy(index).id);
        if let Some(next) = self.nearest_enemy_where(from, BOUNCE_REACH, is_new) {
            shot.at = from;
            shot.turn_to(self.horde.position(next));
            // The step's flight is added after this, and must not carry it past a near target.
            shot.at = from - shot.velocity;
        }
    }

    fn first_hero_in_way(&self, shot: &Shot) -> Option<Seat> {
        let radius = self.campaign.tuning.body.radius.0;
        let touched = Seat::all().zip(&self.heroes).filter_map(|(seat, hero)| {
            if !hero.is_fighting() {
                return None;
            }
            let along = shot.sweep(hero.at, radius)?;
            Some((along, seat))
        });
        let (_, seat) = touched.min()?;
        Some(seat)
    }

    fn first_enemy_in_way(&self, shot: &Shot) -> Option<usize> {
        let tuning = &self.campaign.tuning;
        let flight = Rect::at(shot.at).union(Rect::at(shot.at + shot.velocity));
        let area = flight.grown(shot.radius + tuning.largest_enemy_radius);

        let touched = self.horde.within(area).filter_map(|index| {
            let enemy = self.horde.enemy(index);
            let radius = tuning.enemy(enemy.kind).radius.0;
            let along = shot.sweep(self.horde.position(index), radius)?;
            if shot.pierced.contains(enemy.id) {
                return None;
            }
            Some((along, index))
        });
        let (_, index) = touched.min()?;
        Some(index)
    }
}
