//! `--bench`: what a frame costs for hordes of several sizes.

use std::sync::Arc;
use std::time::Instant;

use hordehall_lab::bench::Samples;
use hordehall_link::survivor::{EnemyActor, HeroActor, Scene};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{Campaign, Trial};

use super::{Stage, open};
use crate::art::{Art, scatter};
use crate::preferences::Preferences;
use crate::survivor::MatchScreen;

const ENEMIES: [i32; 6] = [0, 1000, 2000, 5000, 10_000, 20_000];
const FRAMES: i32 = 30;

/// Building is all that this program does for a frame's world, up to handing it to the driver.
/// The whole frame includes the driver's drawing of it.
pub(crate) fn run() -> anyhow::Result<()> {
    let (mut ggez, _event_loop) = open::open()?;
    let art = Art::new();
    let mut stage = Stage::new(&mut ggez, &art)?;
    let mut screen = MatchScreen::default();
    let trial = Trial::new(Arc::new(Campaign::built_in()?), 1);
    let preferences = Preferences::default();
    println!("enemies  sprites  build_ms  frame_ms");
    for enemies in ENEMIES {
        let mut building = Samples::default();
        let mut whole = Samples::default();
        let mut sprites = 0;
        for number in 0..FRAMES {
            let scene = scene(&trial, enemies, number);
            whole.time(|| {
                ggez.gfx.begin_frame()?;
                building.time(|| {
                    let picture = stage.blank_picture();
                    screen.draw_world(picture, &art, &scene, &preferences, Instant::now());
                    sprites = picture.sprite_count();
                    stage.paint(&mut ggez)
                })?;
                ggez.gfx.end_frame()
            })?;
        }
        println!(
            "{enemies:>7}  {sprites:>7}  {:>8.2}  {:>8.1}",
            building.median(),
            whole.median()
        );
    }
    Ok(())
}

/// Every kind, one in a hundred an elite, all in view, and in other places each frame.
fn scene(trial: &Trial, enemies: i32, frame: i32) -> Scene {
    let setup = trial.game().setup();
    let latest = trial.game().snapshot(Seat(0), &[]);
    let view = trial.view_of(Seat(0));
    let hero = latest.heroes[0];
    let kinds = |elite| {
        (0..)
            .zip(&setup.enemy_kinds)
            .filter(|(_, kind)| kind.elite == elite)
            .map(|(nth, _)| nth)
            .collect()
    };
    let [usual, elites]: [Vec<u8>; 2] = [false, true].map(kinds);
    let enemy = |id: i32| {
        let [x, y, kind] = [0, 1, 2].map(|salt| (scatter(id, frame, salt) >> 1) as i32);
        let size = view.max - view.min;
        let kinds = if id % 100 == 0 { &elites } else { &usual };
        let kind = kinds[kind as usize % kinds.len()];
        EnemyActor {
            id: id as u32,
            kind,
            at: view.min + Point::new(x % size.x, y % size.y),
            heading: size,
            wound: 0,
        }
    };
    Scene {
        enemies: (0..enemies).map(enemy).collect(),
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
        is_fresh: true,
        effects: latest.effects.clone(),
        setup: setup.into(),
        latest: latest.into(),
    }
}
