//! These are the made-up frames that `--bench` times, each with a horde of a given size.

use std::sync::Arc;
use std::time::Instant;

use hordehall_link::survivor::{EnemyActor, HeroActor, Scene};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::ids::IdSet;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::space::{Point, Rect};
use hordehall_shared::survivor::{BenchMatch, Campaign, Stance};

use super::world::World;
use crate::art::{Art, hash_at};
use crate::picture::Picture;
use crate::profile::Preferences;

const ENEMIES_PER_ELITE: i32 = 100;

pub(crate) struct HordeBench {
    world: World,
    bench_match: BenchMatch,
    preferences: Preferences,
}

impl HordeBench {
    pub(crate) fn new() -> anyhow::Result<Self> {
        Ok(Self {
            world: World::default(),
            bench_match: BenchMatch::new(Arc::new(Campaign::built_in()?), 1),
            preferences: Preferences::default(),
        })
    }

    /// Makes up one frame's scene, which is not part of what is timed.
    pub(crate) fn scene(&self, enemies: i32, frame: i32) -> Scene {
        scene(&self.bench_match, enemies, frame)
    }

    pub(crate) fn draw(&mut self, picture: &mut Picture, art: &Art, scene: &Scene) {
        let preferences = &self.preferences;
        self.world.update(art, scene, preferences, Instant::now());
        self.world
            .draw(picture, art, scene, preferences, Point::ZERO);
    }
}

/// Returns a scene in which one hero stands in the middle of a horde.
fn scene(bench_match: &BenchMatch, enemies: i32, frame: i32) -> Scene {
    let setup = bench_match.game().setup();
    let latest = bench_match.game().snapshot(Seat(0), &[]);
    let view = bench_match.view_of(Seat(0));
    let hero = latest.heroes[0];
    Scene {
        enemies: horde(&setup, view, enemies, frame),
        heroes: vec![HeroActor {
            seat: Seat(0),
            at: hero.at,
            heading: Point::ZERO,
            view: hero,
        }],
        camera: hero.at,
        tick: frame.into(),
        delay: 0.0,
        shots: Vec::new(),
        pickups: Vec::new(),
        gems: Vec::new(),
        zones: Vec::new(),
        effects: latest.effects.clone(),
        setup: setup.into(),
        latest: latest.into(),
    }
}

/// Returns enemies of every kind, all in view, and in other places in each frame.
fn horde(setup: &Setup, view: Rect, enemies: i32, frame: i32) -> Vec<EnemyActor> {
    let mut plain_kinds = Vec::new();
    let mut elite_kinds = Vec::new();
    for (index, kind) in (0_u8..).zip(&setup.enemy_kinds) {
        if kind.elite {
            elite_kinds.push(index);
        } else {
            plain_kinds.push(index);
        }
    }

    let size = view.max - view.min;
    let mut horde = Vec::new();
    for id in 0..enemies {
        // The shift keeps the number from being negative.
        let noise = |salt| (hash_at(id, frame, salt) >> 1) as i32;
        let is_elite = id % ENEMIES_PER_ELITE == 0;
        let kinds = if is_elite { &elite_kinds } else { &plain_kinds };
        horde.push(EnemyActor {
            id: id as u32,
            kind: kinds[noise(2) as usize % kinds.len()],
            at: view.min + Point::new(noise(0) % size.x, noise(1) % size.y),
            heading: size,
            is_struck: false,
            stance: Stance::Walking,
            statuses: IdSet::default(),
        });
    }
    horde
}
