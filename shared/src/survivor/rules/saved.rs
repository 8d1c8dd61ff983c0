//! A match as a save slot holds it.
//!
//! These types are a stored format, kept apart from the simulation's so that those stay free to
//! change. Fields are found by name: add new ones with `#[serde(default)]`, and never rename one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::spawning::CREDIT_PER_SPAWN;
use super::{Hero, Match, Pickup, Shot, Verdict};
use crate::games::Seat;
use crate::saving::{SavedRandom, UnsoundSave, require};
use crate::survivor::horde::{Enemy, MAX_ENEMIES};
use crate::survivor::space::{PIXEL, Point, Rect, TILE};
use crate::survivor::time::Tick;
use crate::survivor::{Campaign, MAX_HEROES};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMatch {
    tick: u32,
    level: u8,
    level_step: u32,
    won: Option<bool>,
    random: SavedRandom,
    spawn_credit: u64,
    next_id: u32,
    heroes: Vec<SavedHero>,
    enemies: Vec<SavedEnemy>,
    shots: Vec<SavedShot>,
    pickups: Vec<SavedPickup>,
}

type Pair = [i32; 2];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SavedHero {
    at: Pair,
    health: u16,
    mercy: u32,
    shot_rank: u8,
    shot_cooldown: u32,
    attack_targets: u8,
    attack_cooldown: u32,
    score: u32,
    kills: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SavedEnemy {
    id: u32,
    kind: u8,
    at: Pair,
    velocity: [i16; 2],
    health: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SavedShot {
    hero: Option<u8>,
    at: Pair,
    velocity: Pair,
    radius: i32,
    damage: u16,
    steps_left: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SavedPickup {
    kind: u8,
    at: Pair,
    steps_left: u32,
}

fn pair(point: Point) -> Pair {
    [point.x, point.y]
}

fn point([x, y]: Pair) -> Point {
    Point::new(x, y)
}

impl Match {
    /// A plain copy, cheap enough to take between two steps.
    pub fn save(&self) -> SavedMatch {
        let heroes = self.heroes.iter().map(|hero| SavedHero {
            at: pair(hero.at),
            health: hero.health,
            mercy: hero.mercy,
            shot_rank: hero.shot_rank,
            shot_cooldown: hero.shot_cooldown,
            attack_targets: hero.attack_targets,
            attack_cooldown: hero.attack_cooldown,
            score: hero.score,
            kills: hero.kills,
        });
        let enemies = self.horde.iter().map(|(at, &Enemy { id, kind, health, velocity })| SavedEnemy {
            id,
            kind,
            at: pair(at),
            velocity,
            health,
        });
        let shots = self.shots.iter().map(|&Shot { hero, at, velocity, radius, damage, steps_left }| {
            let hero = hero.map(|seat| seat.0);
            SavedShot { hero, at: pair(at), velocity: pair(velocity), radius, damage, steps_left }
        });
        let pickups = self.pickups.iter().map(|&Pickup { kind, at, steps_left }| SavedPickup {
            kind,
            at: pair(at),
            steps_left,
        });
        SavedMatch {
            tick: self.tick.0,
            level: self.level as u8,
            level_step: self.level_step,
            won: self.verdict.map(|verdict| verdict == Verdict::Won),
            random: (&self.rng).into(),
            spawn_credit: self.spawn_credit,
            next_id: self.next_id,
            heroes: heroes.collect(),
            enemies: enemies.collect(),
            shots: shots.collect(),
            pickups: pickups.collect(),
        }
    }

    /// The match at the step where it was saved, with every hero sitting out.
    pub fn load(campaign: Arc<Campaign>, saved: SavedMatch) -> Result<Self, UnsoundSave> {
        saved.check(&campaign)?;
        let heroes = saved.heroes.iter().map(|hero| Hero {
            at: point(hero.at),
            health: hero.health,
            present: false,
            mercy: hero.mercy,
            shot_rank: hero.shot_rank,
            shot_cooldown: hero.shot_cooldown,
            attack_targets: hero.attack_targets,
            attack_cooldown: hero.attack_cooldown,
            score: hero.score,
            kills: hero.kills,
        });
        let shots =
            saved.shots.iter().map(|&SavedShot { hero, at, velocity, radius, damage, steps_left }| Shot {
                hero: hero.map(Seat),
                at: point(at),
                velocity: point(velocity),
                radius,
                damage,
                steps_left,
            });
        let pickups = saved.pickups.iter().map(|&SavedPickup { kind, at, steps_left }| Pickup {
            kind,
            at: point(at),
            steps_left,
        });
        let mut loaded = Self {
            rng: saved.random.into(),
            tick: Tick(saved.tick),
            level: saved.level.into(),
            level_step: saved.level_step,
            verdict: saved.won.map(|won| if won { Verdict::Won } else { Verdict::Lost }),
            heroes: heroes.collect(),
            shots: shots.collect(),
            pickups: pickups.collect(),
            spawn_credit: saved.spawn_credit,
            next_id: saved.next_id,
            ..Self::new(campaign, 0)
        };

        for SavedEnemy { id, kind, at, velocity, health } in saved.enemies {
            loaded.horde.add(point(at), Enemy { id, kind, health, velocity });
        }
        loaded.horde.sort();
        Ok(loaded)
    }
}

impl SavedMatch {
    /// Holds every index and magnitude to what the rules rely on.
    fn check(&self, campaign: &Campaign) -> Result<(), UnsoundSave> {
        let tuning = &campaign.tuning;
        let is_place = |at: Pair| Rect::WORLD.grown(1000 * TILE).contains(point(at));
        let is_velocity = |velocity: Pair| point(velocity).is_within(1024 * PIXEL, Point::ZERO);

        let level = usize::from(self.level);
        require("level", level < campaign.maps.len() && self.level_step <= tuning.levels[level].length.0)?;
        require("clock", self.tick < u32::MAX / 2 && self.spawn_credit < CREDIT_PER_SPAWN)?;
        require("team", (1..=MAX_HEROES).contains(&self.heroes.len()))?;
        require("horde", self.enemies.len() <= MAX_ENEMIES)?;
        for hero in &self.heroes {
            require("hero", is_place(hero.at) && usize::from(hero.shot_rank) < tuning.shot.ranks.len())?;
        }
        for enemy in &self.enemies {
            let known = usize::from(enemy.kind) < tuning.enemies.len();
            require("enemy", known && is_place(enemy.at))?;
        }
        for shot in &self.shots {
            let known = shot.hero.is_none_or(|seat| usize::from(seat) < self.heroes.len());
            let sized = (0..=4096 * PIXEL).contains(&shot.radius);
            require("shot", known && sized && is_place(shot.at) && is_velocity(shot.velocity))?;
        }
        for pickup in &self.pickups {
            require("pickup", usize::from(pickup.kind) < tuning.pickups.len() && is_place(pickup.at))?;
        }
        Ok(())
    }
}
