//! This module draws the zones of the heroes' attacks, such as fires, turrets and bombs in flight.

use std::f32::consts::PI;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::Action;
use hordehall_shared::survivor::snapshot::{Cause, ZoneView};

use super::canvas::Canvas;
use super::geometry::{lerp, point_on_circle};
use crate::art::hash_at;
use crate::art::palette::INK;
use crate::games::survivor::looks::AttackLook;

const POOL_GLOW_OPACITY: f32 = 0.07;
const POOL_LIGHT: f32 = 0.7;
/// A new pool has a flame, or whatever is in it, for every so many pixels of its radius.
const RADIUS_PER_FLAME: f32 = 4.0;
/// Flames stand within this share of the radius.
const FLAME_SPREAD: f32 = 0.8;
const STEPS_PER_FRAME: f64 = 7.0;
/// What is in a pool that draws enemies in goes round once in this many steps.
const STEPS_PER_POOL_TURN: f64 = 90.0;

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

fn with_looks(scene: &Scene) -> impl Iterator<Item = (&ZoneView, AttackLook<'_>)> {
    let zones = scene.zones.iter();
    zones.filter_map(|zone| Some((zone, AttackLook::of_cause(&scene.setup, zone.cause)?)))
}

/// Draws what lies under the horde.
pub(super) fn draw_low_zones(canvas: &mut Canvas<'_>) {
    for (zone, look) in with_looks(canvas.scene) {
        if let Some(seat) = zone.cause.seat() {
            canvas.fade_for(seat);
        }
        match look.action {
            Action::Trail | Action::Pool => draw_pool(canvas, zone, look),
            Action::Mine => draw_thing(canvas, zone, look),
            _ => {}
        }
    }
}

pub(super) fn draw_high_zones(canvas: &mut Canvas<'_>) {
    for (zone, look) in with_looks(canvas.scene) {
        if let Some(seat) = zone.cause.seat() {
            canvas.fade_for(seat);
        }
        match look.action {
            Action::Lob => draw_bomb(canvas, zone, look),
            Action::Turret => draw_thing(canvas, zone, look),
            _ => {}
        }
    }
}

fn frames_passed(scene: &Scene) -> usize {
    (scene.tick / STEPS_PER_FRAME) as usize
}

fn draw_pool(canvas: &mut Canvas<'_>, pool: &ZoneView, look: AttackLook<'_>) {
    let centre = canvas.camera.project(pool.at);
    let radius = f32::from(pool.radius);
    let life_left = 1.0 - progress(pool);

    // The glow fades in the last third of the pool's life.
    let glow = (life_left * 3.0).min(1.0);
    canvas.disc(
        centre,
        pool.radius.into(),
        look.colour.gamma_multiply(POOL_GLOW_OPACITY * glow),
    );
    canvas.light(
        centre,
        2 * i32::from(pool.radius) + 10,
        look.colour.gamma_multiply(POOL_LIGHT * glow),
    );

    let spin = match look.action {
        Action::Pool => (canvas.scene.tick / STEPS_PER_POOL_TURN).fract() as f32,
        _ => 0.0,
    };
    let flames = (radius / RADIUS_PER_FLAME * life_left.sqrt()).ceil() as u32;
    for flame in 0..flames {
        let [angle, depth, first_frame, _] = hash_at(pool.at.x, pool.at.y, flame).to_le_bytes();
        let turn = f32::from(angle) / 255.0 + spin;
        // The root spreads the flames evenly over the disc.
        let distance = (f32::from(depth) / 255.0).sqrt() * radius * FLAME_SPREAD;
        let frame = usize::from(first_frame) + frames_passed(canvas.scene);
        let at = point_on_circle(centre, distance, turn);
        canvas.sprite(look.sprite.unwrap_or_default(), frame, at);
    }
}

fn draw_thing(canvas: &mut Canvas<'_>, zone: &ZoneView, look: AttackLook<'_>) {
    let at = canvas.camera.project(zone.at);
    canvas.sprite(
        look.sprite.unwrap_or_default(),
        frames_passed(canvas.scene),
        at,
    );
}

fn draw_bomb(canvas: &mut Canvas<'_>, bomb: &ZoneView, look: AttackLook<'_>) {
    let thrown_from = canvas.camera.project(bomb.from);
    let target = canvas.camera.project(bomb.at);
    let flown = progress(bomb);
    let [x, y] = lerp(thrown_from, target, flown);
    let height = ((flown * PI).sin() * BOMB_ARC_HEIGHT) as i32;

    canvas.disc([x, y], 4, INK.gamma_multiply(0.5));
    canvas.sprite(look.sprite.unwrap_or_default(), 0, [x, y - height]);
}
