//! A deed is something that an enemy does by an ability, at a change of phase, or as it dies.

use super::Match;
use super::attack::Side;
use super::event::Event;
use super::hero::fighting_positions;
use super::minds::{MAX_MINDS, Manoeuvre, Mind};
use super::shots::{Flight, MAX_ENEMY_SHOTS, Shot, ShotSpec};
use super::zones::Zone;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::{PIXEL, Point, fan_out};
use crate::survivor::tuning::{Deed, Volley, percent_of};

const VOLLEY_SHOT_RADIUS: i32 = 4 * PIXEL;
const VOLLEY_RANGE: i32 = 480 * PIXEL;
/// Each shot of a fan goes one part in this many further to the side than its neighbour.
const FAN_SPREAD: i64 = 4;
/// Summoned enemies appear this far from their summoner.
const SUMMONING_RADIUS: i32 = 14 * PIXEL;
/// A step calls up no more enemies than this.
const MAX_BIRTHS_PER_STEP: usize = 600;

impl Match {
    /// An enemy that has died has no `mind`, and so makes no manoeuvre.
    pub(super) fn do_deed(&mut self, deed: Deed, at: Point, mind: Option<&mut Mind>) {
        let Some(hero) = at.nearest(fighting_positions(&self.heroes)) else {
            return;
        };
        match deed {
            Deed::Mark(attack) => self.start_ground_attack(at, attack, 0),
            Deed::Fan(volley) => {
                self.fire_volley(volley, at, |nth| fan_out(hero - at, nth, FAN_SPREAD));
            }
            Deed::Circle(volley) => {
                let ahead = hero - at;
                self.fire_volley(volley, at, |nth| ahead.turned(nth, volley.count));
            }
            Deed::Summon { enemy, count } => self.summon(enemy, count, at),
            Deed::Heal { radius, percent } => {
                self.find_followers(at, radius.0, Cause::Mending);
                for &index in &self.scratch.victims {
                    let amount = percent_of(self.horde.enemy(index).max_health, percent.into());
                    self.horde.heal(index, amount);
                }
            }
            Deed::Bless { radius, status } => {
                self.find_followers(at, radius.0, Cause::Blessing);
                for &index in &self.scratch.victims {
                    self.horde.afflictions_mut(index).add(status);
                }
            }
            Deed::Lunge { .. } | Deed::Burrow { .. } => {
                if let Some(mind) = mind
                    && self.minds.all().len() < MAX_MINDS
                {
                    mind.manoeuvre = self.begin_manoeuvre(deed, at, hero);
                }
            }
        }
    }

    fn begin_manoeuvre(&mut self, deed: Deed, at: Point, hero: Point) -> Option<Manoeuvre> {
        match deed {
            Deed::Lunge {
                warning,
                distance,
                speed,
            } => {
                let way = hero - at;
                self.add_zone(Zone::lane(at, at + way.with_length(distance.0), warning));
                Some(Manoeuvre::Lunge {
                    warning: warning.0,
                    steps: (distance.0 / speed.0.max(1)) as u32,
                    velocity: way.with_length(speed.0),
                })
            }
            Deed::Burrow { lasts, speed, mark } => Some(Manoeuvre::Tunnel {
                steps: lasts.0,
                speed: speed.0,
                radius: mark.radius.0,
                warning: mark.warning.0,
                damage: mark.damage,
            }),
            _ => None,
        }
    }

    fn fire_volley(&mut self, volley: Volley, from: Point, direction: impl Fn(u8) -> Point) {
        if self.shots.len() >= MAX_ENEMY_SHOTS {
            return;
        }
        let spec = ShotSpec {
            side: Side::Horde,
            flight: Flight::Straight,
            speed: volley.speed.0,
            radius: VOLLEY_SHOT_RADIUS,
            range: VOLLEY_RANGE,
            damage: volley.damage,
            hits: 1,
        };
        for nth in 0..volley.count {
            self.shots.push(Shot::new(spec, from, direction(nth)));
        }
    }

    /// The newcomers wait until the horde has moved, as the grid must stay true until then.
    fn summon(&mut self, kind: u8, count: u8, centre: Point) {
        for nth in 0..count {
            if self.scratch.births.len() < MAX_BIRTHS_PER_STEP {
                let offset = Point::on_circle(SUMMONING_RADIUS, nth.into(), count.into());
                self.scratch.births.push((kind, centre + offset));
            }
        }
    }

    /// Lists the plain enemies round a helper as the victims. Those that act get no help, so that
    /// two helpers cannot keep each other alive.
    fn find_followers(&mut self, centre: Point, radius: i32, cause: Cause) {
        let tuning = &self.campaign.tuning;
        let followers = self
            .horde
            .within_circle(centre, radius)
            .filter(|&index| !tuning.acting_kinds[usize::from(self.horde.enemy(index).kind)]);
        self.scratch.victims.clear();
        self.scratch.victims.extend(followers);
        self.events.push(Event::blast(cause, centre, radius));
    }
}
