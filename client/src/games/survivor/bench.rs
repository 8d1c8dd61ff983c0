//! These are the frames that `--bench` times. In each, four heroes with whole builds fight in the
//! last level, under a made-up horde of a given size.

use std::time::Instant;

use hordehall_link::survivor::{EnemyActor, Scene};
use hordehall_shared::survivor::Stance;
use hordehall_shared::survivor::ids::IdSet;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::space::{Point, Rect};
use hordehall_shared::survivor::time::STEP;

use super::rehearsal::Rehearsal;
use super::show::Show;
use crate::art::{Art, hash_at};
use crate::picture::Picture;
use crate::profile::Preferences;

const HEROES: usize = 4;
const ENEMIES_PER_ELITE: i32 = 100;
/// So many of the made-up enemies are being hit, which is about what a real fight has.
const STRUCK_ONE_IN: i32 = 6;
/// The fight runs for this many frames first, so that the ground has its stains.
const SETTLING_FRAMES: u32 = 1200;

pub(crate) struct HordeBench {
    rehearsal: Rehearsal,
    show: Show,
    now: Instant,
    preferences: Preferences,
}

impl HordeBench {
    pub(crate) fn new(art: &Art) -> anyhow::Result<Self> {
        let mut rehearsal = Rehearsal::of_last_level(HEROES)?;
        let mut bench = Self {
            show: Show::new(&rehearsal.next_scene()),
            rehearsal,
            now: Instant::now(),
            preferences: Preferences::default(),
        };
        for _ in 0..SETTLING_FRAMES {
            let scene = bench.rehearsal.next_scene();
            bench.advance(art, &scene);
        }
        Ok(bench)
    }

    /// Makes one frame's scene, which is not part of what is timed.
    pub(crate) fn scene(&mut self, enemies: i32, frame: i32) -> Scene {
        let scene = self.rehearsal.next_scene();
        Scene {
            enemies: horde(&scene.setup, self.rehearsal.view(), enemies, frame),
            ..scene
        }
    }

    fn advance(&mut self, art: &Art, scene: &Scene) {
        self.now += STEP;
        self.show.advance(art, scene, &self.preferences, self.now);
    }

    pub(crate) fn draw(&mut self, picture: &mut Picture, art: &Art, scene: &Scene) {
        self.advance(art, scene);
        self.show.draw(picture, art, scene, &self.preferences);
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
            is_struck: noise(3) % STRUCK_ONE_IN == 0,
            stance: Stance::Walking,
            statuses: IdSet::default(),
        });
    }
    horde
}
