//! This module draws the zones of the heroes' weapons, such as fires and bombs in flight.

use std::f32::consts::PI;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::{Cause, ZoneView};

use super::canvas::Canvas;
use super::geometry::{lerp, point_on_circle};
use crate::art::hash_at;
use crate::art::palette::{EMBER, GOLD, INK};

/// A zone of any other cause is drawn as a plain disc.
const CAUSES_WITH_A_LOOK: [Cause; 3] = [Cause::ENEMY, Cause::BOMB, Cause::FIRE];
const PLAIN_ZONE_OPACITY: f32 = 0.1;

const FIRE_GLOW_OPACITY: f32 = 0.14;
/// A new fire has a flame for every so many pixels of its radius.
const RADIUS_PER_FLAME: f32 = 4.0;
/// Flames stand within this share of the radius.
const FLAME_SPREAD: f32 = 0.8;
const STEPS_PER_FLAME_FRAME: f64 = 7.0;

/// A bomb rises this many pixels above its shadow.
const BOMB_ARC_HEIGHT: f32 = 46.0;

pub(super) fn zones_of(scene: &Scene, cause: Cause) -> impl Iterator<Item = &ZoneView> {
    scene.zones.iter().filter(move |zone| zone.cause == cause)
}

/// Returns how much of a zone's time has passed, from 0 to 1.
pub(super) fn progress(zone: &ZoneView) -> f32 {
    let share_left = zone.steps_left as f32 / zone.steps.max(1) as f32;
    1.0 - share_left.min(1.0)
}

/// Draws the zones of a later release's weapons, and of those that have no look of their own.
pub(super) fn draw_plain_zones(canvas: &mut Canvas<'_>) {
    for zone in &canvas.scene.zones {
        if !CAUSES_WITH_A_LOOK.contains(&zone.cause) {
            let centre = canvas.camera.project(zone.at);
            let colour = GOLD.gamma_multiply(PLAIN_ZONE_OPACITY);
            canvas.disc(centre, zone.radius.into(), colour);
        }
    }
}

pub(super) fn draw_fires(canvas: &mut Canvas<'_>) {
    for fire in zones_of(canvas.scene, Cause::FIRE) {
        draw_fire(canvas, fire);
    }
}

fn draw_fire(canvas: &mut Canvas<'_>, fire: &ZoneView) {
    let centre = canvas.camera.project(fire.at);
    let radius = f32::from(fire.radius);
    let life_left = 1.0 - progress(fire);

    // The glow fades in the last third of the fire's life.
    let glow = FIRE_GLOW_OPACITY * (life_left * 3.0).min(1.0);
    canvas.disc(centre, fire.radius.into(), EMBER.gamma_multiply(glow));

    let flames = (radius / RADIUS_PER_FLAME * life_left.sqrt()).ceil() as u32;
    let frames_passed = (canvas.scene.tick / STEPS_PER_FLAME_FRAME) as usize;
    for flame in 0..flames {
        let [angle, depth, first_frame, _] = hash_at(fire.at.x, fire.at.y, flame).to_le_bytes();
        let turn = f32::from(angle) / 255.0;
        // The root spreads the flames evenly over the disc.
        let distance = (f32::from(depth) / 255.0).sqrt() * radius * FLAME_SPREAD;
        let frame = usize::from(first_frame) + frames_passed;
        canvas.sprite("flame", frame, point_on_circle(centre, distance, turn));
    }
}

pub(super) fn draw_bombs(canvas: &mut Canvas<'_>) {
    for bomb in zones_of(canvas.scene, Cause::BOMB) {
        let thrown_from = canvas.camera.project(bomb.from);
        let target = canvas.camera.project(bomb.at);
        let flown = progress(bomb);
        let [x, y] = lerp(thrown_from, target, flown);
        let height = ((flown * PI).sin() * BOMB_ARC_HEIGHT) as i32;

        let shadow = INK.gamma_multiply(0.5);
        canvas.disc([x, y], 4, shadow);
        canvas.sprite("bomb", 0, [x, y - height]);
    }
}
