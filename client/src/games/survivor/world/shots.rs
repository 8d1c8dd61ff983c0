//! This module draws the shots of heroes and of enemies.

use hordehall_shared::survivor::snapshot::ShotView;
use hordehall_shared::survivor::space::PIXEL;

use super::canvas::Canvas;
use crate::art::palette::{BONE, DANGER, ICE, INK, MIST};
use crate::games::survivor::camera::Camera;
use crate::games::survivor::looks::AttackLook;
use hordehall_shared::survivor::Action;

const LIGHT_RADIUS: i32 = 38;
const LIGHT_STRENGTH: f32 = 0.55;
const STEPS_PER_HEX_FRAME: f64 = 12.0;
const STEPS_PER_SPIN_FRAME: f64 = 3.0;

pub(super) fn draw_hero_shots(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for shot in &scene.shots {
        let Some(seat) = shot.hero else {
            continue;
        };
        canvas.fade_for(seat);
        let look = shot.attack.and_then(|id| AttackLook::of(&scene.setup, id));
        let colour = look.map_or(ICE, |look| look.colour);
        canvas.light(
            canvas.camera.project(shot.at),
            LIGHT_RADIUS,
            colour.gamma_multiply(LIGHT_STRENGTH),
        );
        match look {
            Some(look) => draw_attack_shot(canvas, shot, look),
            None => draw_straight_shot(canvas, shot),
        }
    }
}

fn draw_attack_shot(canvas: &mut Canvas<'_>, shot: &ShotView, look: AttackLook<'_>) {
    let camera = canvas.camera;
    let behind = |pixels| point_behind(camera, shot, pixels);
    match look.sprite {
        _ if look.action == Action::Turret => {
            canvas.line(behind(8), behind(0), 2, look.colour);
            canvas.dot(behind(0), 3, BONE);
        }
        Some(sprite) => {
            canvas.dot(behind(10), 2, look.colour);
            canvas.dot(behind(6), 3, look.colour);
            let frame = (canvas.scene.tick / STEPS_PER_SPIN_FRAME) as usize;
            canvas.sprite(sprite, frame, behind(0));
        }
        None => {
            canvas.line(behind(20), behind(4), 2, look.colour);
            canvas.line(behind(4), behind(1), 4, MIST);
            canvas.line(behind(3), behind(-4), 2, BONE);
        }
    }
}

pub(super) fn draw_enemy_shots(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for shot in scene.shots.iter().filter(|shot| shot.hero.is_none()) {
        let at = canvas.camera.project(shot.at);
        let frame = (scene.tick / STEPS_PER_HEX_FRAME) as usize;
        // A dark disc sets the shot apart from whatever it flies over.
        canvas.light(at, LIGHT_RADIUS, DANGER.gamma_multiply(LIGHT_STRENGTH));
        canvas.disc(at, 9, INK.gamma_multiply(0.93));
        canvas.sprite("hex", frame, at);
    }
}

/// Draws a bolt with a trail of three dots.
fn draw_straight_shot(canvas: &mut Canvas<'_>, shot: &ShotView) {
    let camera = canvas.camera;
    let behind = |pixels| point_behind(camera, shot, pixels);
    canvas.dot(behind(13), 1, ICE);
    canvas.dot(behind(9), 2, ICE);
    canvas.dot(behind(5), 3, ICE);
    canvas.sprite("bolt", 0, behind(0));
}

/// Returns the place in the picture that is so many pixels back along a shot's path.
fn point_behind(camera: Camera, shot: &ShotView, pixels: i32) -> [i32; 2] {
    camera.project(shot.at - shot.velocity.with_length(pixels * PIXEL))
}
