//! This module carries out each [`Action`], for a weapon or any other attack.

use std::cmp::Reverse;
use std::mem;

use rand::RngExt;

use super::Match;
use super::attack::{Hit, Side};
use super::event::Event;
use super::shots::{Flight, MAX_SHOTS, Shot, ShotSpec};
use super::zones::{Zone, ZoneEffect};
use crate::survivor::action::Action;
use crate::survivor::space::{PIXEL, Point, Rect, fan_out};
use crate::survivor::tuning::{Aim, Figures, Style};

const STEPS_PER_ORBIT: u64 = 108;
/// Blades are placed to this fraction of a step, so that a window can draw them between steps.
const SUBSTEPS_PER_STEP: u64 = 16;
/// Blades and beams hit centres, so they reach this much further, for the body of a usual enemy.
const BODY_REACH: i32 = 7 * PIXEL;

/// A shot flies this many world units in a step, unless its figures say otherwise.
const USUAL_SHOT_SPEED: i32 = 7 * PIXEL;
/// Each shot of a fan goes one part in this many further to the side than its neighbour.
const FAN_SPREAD: i64 = 7;
/// A sweep reaches as far round as where an enemy's offset is a quarter ahead, or 75 degrees.
const SWEEP_NARROWNESS: i64 = 4;
/// Of several things that are put down at once, each lies this far from the hero.
const PLACING_RADIUS: i32 = 34 * PIXEL;

/// This holds what any action needs in order to fire once.
#[derive(Clone, Copy)]
pub(super) struct Volley {
    pub from: Point,
    pub style: Style,
    pub figures: Figures,
    pub hit: Hit,
}

/// A weapon's cooldown starts only if it has fired.
#[derive(PartialEq)]
pub(super) enum FireResult {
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

impl Volley {
    /// Returns the direction of one of several shots that are aimed `ahead`.
    fn direction(&self, ahead: Point, nth: u8) -> Point {
        match self.style.aim {
            Aim::Around => ahead.turned(nth, self.figures.count),
            Aim::Nearest | Aim::Mightiest | Aim::Ahead => fan_out(ahead, nth, FAN_SPREAD),
        }
    }
}

impl Match {
    pub(super) fn fire_volley_of(&mut self, volley: Volley) -> FireResult {
        let fired = match volley.style.action {
            Action::Orbit => self.swing_blades(volley),
            Action::Pierce => self.shoot(volley, Flight::Straight),
            Action::Return => self.shoot(volley, Flight::Outbound),
            Action::Bounce => self.shoot(volley, Flight::Bouncing),
            Action::Chain => self.send_bolts(volley),
            Action::Aura | Action::Burst => self.hit_all_around(volley),
            Action::Sweep => self.sweep(volley),
            Action::Beam => self.shine_beams(volley),
            Action::Lob => self.throw(volley, ZoneEffect::Explode),
            Action::Pool => self.throw(volley, ZoneEffect::Burn),
            Action::Trail => self.put_down(volley, ZoneEffect::Burn),
            Action::Mine => self.put_down(volley, ZoneEffect::Trap),
            Action::Turret => self.put_down(volley, ZoneEffect::Turret),
        };
        match fired {
            Some(()) => FireResult::Fired,
            None => FireResult::NoTarget,
        }
    }

    /// Returns the way to fire, at any length, or `None` if there is no target within `reach`.
    fn aim(&self, volley: &Volley, reach: i32) -> Option<Point> {
        let from = volley.from;
        let target = match volley.style.aim {
            Aim::Ahead | Aim::Around => {
                let hero = &self.heroes[volley.hit.attacker.seat.index()];
                return Some(hero.motion.direction());
            }
            Aim::Nearest => self.nearest_enemy(from, reach, &[])?,
            Aim::Mightiest => self.mightiest_enemy(from, reach)?,
        };
        Some(self.horde.position(target) - from)
    }

    fn swing_blades(&mut self, volley: Volley) -> Option<()> {
        let Figures {
            count, range, size, ..
        } = volley.figures;
        let time = u64::from(self.tick.0) * SUBSTEPS_PER_STEP;
        for nth in 0..count {
            let blade = volley.from + blade_offset(time, nth, count, range.0);
            self.hit_enemies_around(blade, size.0 + BODY_REACH, volley.hit);
        }
        Some(())
    }

    fn shoot(&mut self, volley: Volley, flight: Flight) -> Option<()> {
        let figures = volley.figures;
        let speed = figures.speed.map_or(USUAL_SHOT_SPEED, |speed| speed.0);
        let ahead = self.aim(&volley, figures.range.0)?.with_length(speed);
        let spec = ShotSpec {
            side: Side::Hero(volley.hit.attacker),
            flight,
            speed,
            radius: figures.size.0,
            range: figures.range.0,
            damage: volley.hit.damage,
            hits: figures.hits,
        };
        for nth in 0..figures.count {
            if self.shots.len() < MAX_SHOTS {
                let direction = volley.direction(ahead, nth);
                self.shots.push(Shot::new(spec, volley.from, direction));
            }
        }
        Some(())
    }

    /// Sends out bolts that leap from each enemy to the nearest that has not been hit yet.
    fn send_bolts(&mut self, volley: Volley) -> Option<()> {
        let figures = volley.figures;
        let cause = volley.hit.attacker.cause();
        let mut already_hit = mem::take(&mut self.scratch.targets);
        already_hit.clear();

        for _bolt in 0..figures.count {
            let mut at = volley.from;
            let mut reach = figures.range.0;
            for _leap in 0..figures.hits {
                let Some(index) = self.nearest_enemy(at, reach, &already_hit) else {
                    break;
                };
                let target = self.horde.position(index);
                self.events.push(Event::stroke(cause, at, target, 0));
                self.hit_enemy(index, volley.hit, at);
                already_hit.push(index);

                at = target;
                reach = figures.size.0;
            }
        }

        self.scratch.targets = already_hit;
        self.scratch.targets.first().map(|_| ())
    }

    /// An aura is always drawn round its hero, so only a burst is shown as a blast.
    fn hit_all_around(&mut self, volley: Volley) -> Option<()> {
        let radius = volley.figures.size.0;
        if volley.style.action == Action::Burst {
            let cause = volley.hit.attacker.cause();
            self.events.push(Event::blast(cause, volley.from, radius));
        }
        self.hit_enemies_around(volley.from, radius, volley.hit);
        Some(())
    }

    /// Several swings are spread evenly round the hero.
    fn sweep(&mut self, volley: Volley) -> Option<()> {
        let Volley { from, hit, .. } = volley;
        let radius = volley.figures.size.0;
        let ahead = self.aim(&volley, radius)?.with_length(radius);
        for nth in 0..volley.figures.count {
            let way = ahead.turned(nth, volley.figures.count);
            let is_in_arc = |at: Point| {
                let offset = at - from;
                let is_ahead = SWEEP_NARROWNESS * offset.dot(way) >= offset.length() * way.length();
                at.is_within(radius, from) && (is_ahead || at.is_within(2 * BODY_REACH, from))
            };
            let stroke = Event::stroke(hit.attacker.cause(), from, from + way, radius);
            self.events.push(stroke);
            self.hit_enemies_where(Rect::around_circle(from, radius), is_in_arc, hit, from);
        }
        Some(())
    }

    fn shine_beams(&mut self, volley: Volley) -> Option<()> {
        let Volley { from, hit, .. } = volley;
        let Figures {
            count, range, size, ..
        } = volley.figures;
        let ahead = self.aim(&volley, range.0)?.with_length(range.0);
        let reach = size.0 + BODY_REACH;
        for nth in 0..count {
            let way = volley.direction(ahead, nth).with_length(range.0);
            let area = Rect::at(from).union(Rect::at(from + way)).grown(reach);
            let is_in_beam = |at: Point| at.nearest_along(from, way).is_within(reach, at);
            let stroke = Event::stroke(hit.attacker.cause(), from, from + way, size.0);
            self.events.push(stroke);
            self.hit_enemies_where(area, is_in_beam, hit, from);
        }
        Some(())
    }

    /// Throws each bomb or pool at a random enemy nearby.
    fn throw(&mut self, volley: Volley, effect: ZoneEffect) -> Option<()> {
        let area = Rect::around_circle(volley.from, volley.figures.range.0);
        self.scratch.targets.clear();
        self.scratch.targets.extend(self.horde.within(area));
        self.scratch.targets.first()?;

        // The draw is in 32 bits, so that it is the same on every machine.
        let target_count = self.scratch.targets.len() as u32;
        for _ in 0..volley.figures.count {
            let drawn = self.rng.random_range(0..target_count) as usize;
            let at = self.horde.position(self.scratch.targets[drawn]);
            let from = if effect == ZoneEffect::Explode {
                volley.from
            } else {
                at
            };
            let zone = Zone::of_hero(effect, at, volley.figures, volley.hit);
            self.add_zone(Zone { from, ..zone });
        }
        Some(())
    }

    /// Puts a fire, a trap or a turret where the hero stands, or several round it.
    fn put_down(&mut self, volley: Volley, effect: ZoneEffect) -> Option<()> {
        let count = volley.figures.count.max(1);
        let hero = &self.heroes[volley.hit.attacker.seat.index()];
        let radius = if count == 1 { 0 } else { PLACING_RADIUS };
        let behind = hero.motion.direction().with_length(-radius);
        for nth in 0..count {
            let at = volley.from + behind.turned(nth, count);
            self.add_zone(Zone::of_hero(effect, at, volley.figures, volley.hit));
        }
        Some(())
    }

    /// Returns the index of the nearest enemy within `reach`. The lower index wins a tie.
    pub(super) fn nearest_enemy(&self, from: Point, reach: i32, except: &[usize]) -> Option<usize> {
        self.nearest_enemy_where(from, reach, |index| !except.contains(&index))
    }

    pub(super) fn nearest_enemy_where(
        &self,
        from: Point,
        reach: i32,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        // In a crowd the nearest is close by, so a small search mostly spares the large one.
        let reaches = [reach / 4, reach];
        reaches.into_iter().find_map(|reach| {
            let reach_squared = i64::from(reach).pow(2);
            let (_, index) = self
                .horde
                .within(Rect::around_circle(from, reach))
                .map(|index| (self.horde.position(index).distance_squared(from), index))
                .filter(|&(distance, index)| distance <= reach_squared && is_wanted(index))
                .min()?;
            Some(index)
        })
    }

    /// Of enemies with the same maximum health, the nearest is taken.
    fn mightiest_enemy(&self, from: Point, reach: i32) -> Option<usize> {
        self.horde.within_circle(from, reach).min_by_key(|&index| {
            let distance = self.horde.position(index).distance_squared(from);
            (Reverse(self.horde.enemy(index).max_health), distance)
        })
    }
}
