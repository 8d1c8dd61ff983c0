//! Everything that stands or flies: pickups, then the horde, then heroes, then shots on top.

use egui::Color32;
use hordehall_link::survivor::{EnemyActor, HeroActor, Scene};
use hordehall_shared::protocol::Label;
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::Camera;
use crate::art::palette::{self, ICE, INK};
use crate::art::{Art, Figure};
use crate::window::Picture;

const STEPS_PER_FRAME: f64 = 11.0;
/// A pickup blinks for this many steps before it goes.
const FADING: u32 = 240;

/// How a figure stands just now.
pub(crate) struct Pose {
    at: [i32; 2],
    frame: usize,
    bob: i32,
    faces_left: bool,
    flashing: bool,
}

impl Pose {
    pub(crate) fn walking(at: [i32; 2], tick: f64, faces_left: bool) -> Self {
        let frame = (tick / STEPS_PER_FRAME) as usize;
        Self { at, frame, bob: (frame % 2) as i32, faces_left, flashing: false }
    }

    fn standing(at: [i32; 2], faces_left: bool) -> Self {
        Self::walking(at, 0.0, faces_left)
    }

    pub(crate) fn draw(&self, picture: &mut Picture, art: &Art, figure: &Figure, tint: Color32) {
        let sprite = if self.flashing { figure.flash(self.frame) } else { figure.frame(self.frame) };
        let ([x, y], width) = (self.at, sprite.width * 3 / 4);
        let under_feet = [x - width / 2, y + sprite.height / 2 - 4];
        picture.put_stretched(art.shadow, under_feet, [width, art.shadow.height], INK.gamma_multiply(0.6));
        picture.put_centred(sprite, [x, y - self.bob], self.faces_left, tint);
    }
}

/// The figure for a kind's number, which indexes `kinds`.
pub(super) fn figure_of<'a>(art: &'a Art, kinds: &[Label], kind: u8) -> &'a Figure {
    art.figure(kinds.get(usize::from(kind)).map_or("", |label| &label.id))
}

#[derive(Default)]
pub(super) struct Actors {
    /// By seat. A hero who stops keeps facing the way it went.
    facing_left: Vec<bool>,
}

impl Actors {
    pub(super) fn draw(&mut self, picture: &mut Picture, art: &Art, scene: &Scene, camera: Camera) {
        draw_pickups(picture, art, scene, camera);
        draw_horde(picture, art, scene, camera);

        self.facing_left.resize(scene.latest.heroes.len(), false);
        let mut heroes: Vec<&HeroActor> = scene.heroes.iter().collect();
        heroes.sort_by_key(|hero| {
            (hero.view.is_fighting(), hero.seat == scene.latest.status.camera, hero.at.y)
        });
        for hero in heroes {
            let faces_left = &mut self.facing_left[hero.seat.index()];
            if hero.heading.x != 0 {
                *faces_left = hero.heading.x < 0;
            }
            draw_hero(picture, art, scene, hero, Pose::standing(camera.project(hero.at), *faces_left));
        }
        draw_shots(picture, art, scene, camera);
    }
}

fn draw_pickups(picture: &mut Picture, art: &Art, scene: &Scene, camera: Camera) {
    for pickup in
        scene.pickups.iter().filter(|pickup| pickup.steps_left > FADING || pickup.steps_left % 24 >= 6)
    {
        let (figure, at) =
            (figure_of(art, &scene.setup.pickup_kinds, pickup.kind), camera.project(pickup.at));
        picture.put_stretched(
            art.disc,
            [at[0] - 13, at[1] - 15],
            [26, 26],
            figure.colour.gamma_multiply(0.1),
        );
        let bob = ((scene.tick / 12.0).sin() * 2.0).round() as i32 + 2;
        Pose { bob, ..Pose::standing(at, false) }.draw(picture, art, figure, Color32::WHITE);
    }
}

fn draw_horde(picture: &mut Picture, art: &Art, scene: &Scene, camera: Camera) {
    let figures: Vec<&Figure> = scene.setup.enemy_kinds.iter().map(|kind| art.figure(&kind.id)).collect();
    let mut enemies: Vec<&EnemyActor> = scene.enemies.iter().collect();
    enemies.sort_by_key(|enemy| enemy.at.y);
    for enemy in enemies {
        let figure = figures.get(usize::from(enemy.kind)).copied().unwrap_or_else(|| art.figure(""));
        // A small move may be a jostle, and then the camera's hero is the likeliest goal.
        let faces_left =
            if enemy.heading.x.abs() < PIXEL { enemy.at.x > scene.camera.x } else { enemy.heading.x < 0 };
        let pose = Pose::walking(camera.project(enemy.at), scene.tick + f64::from(enemy.id % 22), faces_left);
        let bob = if enemy.heading == Point::ZERO { 0 } else { pose.bob };
        Pose { bob, flashing: enemy.hurt, ..pose }.draw(picture, art, figure, Color32::WHITE);
    }
}

fn draw_hero(picture: &mut Picture, art: &Art, scene: &Scene, hero: &HeroActor, standing: Pose) {
    let (view, [x, y]) = (hero.view, standing.at);
    let tint = if view.present { Color32::WHITE } else { Color32::WHITE.gamma_multiply(0.2) };
    if view.present {
        picture.put_centred(art.ring, [x, y + 9], false, palette::player(hero.seat));
    }
    if view.health == 0 {
        return Pose::standing([x, y + 4], false).draw(picture, art, art.figure("grave"), tint);
    }
    let pose = if hero.heading == Point::ZERO {
        standing
    } else {
        Pose::walking([x, y], scene.tick * 1.4, standing.faces_left)
    };
    // Not at full health: a new hero is shielded too, and has not been hit.
    let flashing =
        view.present && view.shielded && view.health < scene.setup.hero_health && scene.tick % 10.0 < 4.0;
    Pose { flashing, ..pose }.draw(picture, art, art.hero(hero.seat), tint);

    if view.present && view.health < scene.setup.hero_health {
        let filled = (20 * u32::from(view.health)).div_ceil(scene.setup.hero_health.into()) as i32;
        picture.put_stretched(art.dot, [x - 11, y + 16], [22, 4], INK);
        picture.put_stretched(art.dot, [x - 10, y + 17], [filled, 2], palette::RED);
    }
}

fn draw_shots(picture: &mut Picture, art: &Art, scene: &Scene, camera: Camera) {
    for shot in &scene.shots {
        if shot.hero.is_none() {
            let orb = art.figure("hex").frame((scene.tick / 6.0) as usize);
            picture.put_centred(orb, camera.project(shot.at), false, Color32::WHITE);
            continue;
        }
        for (halves_behind, size) in [(3, 1), (2, 2), (1, 3)] {
            let [x, y] = camera.project(shot.at - shot.velocity.scaled(halves_behind, 2));
            picture.put_stretched(art.dot, [x - size / 2, y - size / 2], [size; 2], ICE);
        }
        picture.put_centred(art.figure("bolt").frame(0), camera.project(shot.at), false, Color32::WHITE);
    }
}
