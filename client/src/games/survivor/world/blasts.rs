//! This module draws blasts, and the particles and lightning that they are made of.

use std::f32::consts::{PI, TAU};

use egui::Color32;
use hordehall_shared::survivor::Action;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::snapshot::{Blast, Cause};

use super::animation::Animation;
use super::canvas::Canvas;
use super::geometry::{Dots, distance, lerp, longer_axis, point_on_circle};
use crate::art::palette::{BLUE, BONE, DANGER, ICE, LIME};
use crate::games::survivor::looks::AttackLook;

const MIN_SHOCKWAVE_RADIUS: u16 = 20;
const SHOCKWAVE_DOTS: Dots = Dots::still(3.0);
const FLASH_OPACITY: f32 = 0.5;
/// This also takes the white core out of lightning and beams.
const OPACITY_WITHOUT_FLASHES: f32 = 0.4;
const LIGHT_STRENGTH: f32 = 0.65;

const PARTICLES: i32 = 9;
const WHITE_PARTICLE_ONE_IN: i32 = 4;

const SWEEP_DOTS: i32 = 70;
/// A sweep covers this share of a whole turn.
const SWEEP_TURN: f32 = 5.0 / 12.0;

const SPARK_WIDTH: i32 = 3;
const STORM_WIDTH: i32 = 5;
const PIXELS_PER_LIGHTNING_SEGMENT: i32 = 16;

pub(super) fn draw_blast(canvas: &mut Canvas<'_>, animation: Animation, blast: Blast) {
    canvas.opacity = 1.0;
    if let Some(seat) = blast.cause.seat() {
        canvas.fade_for(seat);
    }
    if !canvas.allows_flashes {
        canvas.opacity *= OPACITY_WITHOUT_FLASHES;
    }
    let radius = blast.radius;
    match blast.cause {
        Cause::Storm(_) => draw_storm(canvas, animation, radius),
        Cause::Enemy | Cause::Lunge => draw_explosion(canvas, animation, radius, DANGER),
        Cause::Revival => draw_explosion(canvas, animation, radius, LIME),
        Cause::Mending => draw_shockwave(canvas, animation, radius, LIME),
        Cause::Blessing => draw_shockwave(canvas, animation, radius, BLUE),
        Cause::Attack(..) => draw_attack(canvas, animation, blast),
    }
}

/// Returns whether a blast of this cause leaves the ground black.
pub(super) fn scorches(setup: &Setup, cause: Cause) -> bool {
    let is_bomb = AttackLook::of_cause(setup, cause).is_some_and(|look| look.action == Action::Lob);
    is_bomb || matches!(cause, Cause::Storm(_) | Cause::Enemy)
}

/// The light swells and dies away, so that a run of blasts is a glow and not a flicker.
fn add_light(canvas: &mut Canvas<'_>, animation: Animation, radius: i32, colour: Color32) {
    let swell = (animation.progress * PI).sin().max(0.0).sqrt();
    let centre = canvas.camera.project(animation.at);
    canvas.light(
        centre,
        radius,
        colour.gamma_multiply(LIGHT_STRENGTH * swell * canvas.strength),
    );
}

fn draw_attack(canvas: &mut Canvas<'_>, animation: Animation, blast: Blast) {
    let Some(look) = AttackLook::of_cause(&canvas.scene.setup, blast.cause) else {
        return;
    };
    let from = canvas.camera.project(blast.from);
    match look.action {
        Action::Chain => draw_lightning(canvas, animation, from, SPARK_WIDTH, look.colour),
        Action::Sweep => draw_sweep(canvas, animation, from, look.colour),
        Action::Beam => {
            let to = canvas.camera.project(blast.at);
            let width = (f32::from(blast.radius) * (1.0 - animation.progress)) as i32 + 2;
            if canvas.is_bold() {
                canvas.line(from, to, width, look.colour);
                canvas.line(from, to, (width / 2).max(2), BONE);
            } else {
                canvas.line(from, to, (width / 3).max(2), look.colour);
            }
        }
        _ => draw_explosion(canvas, animation, blast.radius, look.colour),
    }
}

/// Draws a blade's arc round `centre`, with its middle at the animation's place.
fn draw_sweep(canvas: &mut Canvas<'_>, animation: Animation, centre: [i32; 2], colour: Color32) {
    let tip = canvas.camera.project(animation.at);
    let radius = distance(centre, tip);
    let middle = ((tip[1] - centre[1]) as f32).atan2((tip[0] - centre[0]) as f32) / TAU;
    let colour = colour.gamma_multiply(1.0 - animation.progress * animation.progress);
    let swung = (animation.progress * 2.5 + 0.3).min(1.0);

    for dot in 0..(SWEEP_DOTS as f32 * swung) as i32 {
        let along = dot as f32 / SWEEP_DOTS as f32;
        let turn = middle + (along - 0.5) * SWEEP_TURN;
        // The arc is thickest in its middle, like a crescent.
        let thickness = 1.0 + 4.0 * (along * PI).sin();
        canvas.dot(
            point_on_circle(centre, radius - thickness, turn),
            thickness as i32,
            colour,
        );
        if dot % 2 == 0 && canvas.is_bold() {
            canvas.dot(point_on_circle(centre, radius * 0.7, turn), 2, colour);
        }
    }
}

/// Draws an explosion, with lightning from the sky for the first half of it.
fn draw_storm(canvas: &mut Canvas<'_>, animation: Animation, radius: u16) {
    draw_explosion(canvas, animation, radius, ICE);
    if animation.progress < 0.5 {
        let [x, y] = canvas.camera.project(animation.at);
        let sky = [x + 20, y - 150];
        draw_lightning(canvas, animation, sky, STORM_WIDTH, ICE);
    }
}

/// Draws a ring that widens and fades.
fn draw_shockwave(canvas: &mut Canvas<'_>, animation: Animation, radius: u16, colour: Color32) {
    let centre = canvas.camera.project(animation.at);
    let colour = colour.gamma_multiply(1.0 - animation.progress);
    canvas.circle(
        centre,
        wave_radius(animation, radius),
        SHOCKWAVE_DOTS,
        colour,
    );
}

fn wave_radius(animation: Animation, radius: u16) -> f32 {
    f32::from(radius.max(MIN_SHOCKWAVE_RADIUS)) * animation.eased_progress()
}

/// Draws a shockwave, with a flash and particles inside it.
fn draw_explosion(canvas: &mut Canvas<'_>, animation: Animation, radius: u16, colour: Color32) {
    draw_shockwave(canvas, animation, radius, colour);
    add_light(canvas, animation, i32::from(radius) * 3 / 2 + 30, colour);
    if canvas.is_flashing {
        let centre = canvas.camera.project(animation.at);
        let fresh = (1.0 - animation.progress).powi(2) * canvas.strength;
        let side = 2 * i32::from(radius);
        canvas.haze(
            centre,
            [side; 2],
            colour.gamma_multiply(FLASH_OPACITY * fresh),
        );
    }
    draw_particles(canvas, animation, radius.into(), colour);
}

/// Draws dots that shrink as they fly outwards, by up to `reach` pixels.
pub(super) fn draw_particles(
    canvas: &mut Canvas<'_>,
    animation: Animation,
    reach: f32,
    colour: Color32,
) {
    let centre = canvas.camera.project(animation.at);
    let size = 4 - (animation.progress * 4.0) as i32;
    let count = (PARTICLES as f32 * canvas.strength * canvas.opacity).round() as i32;
    for particle in 0..count {
        // Each flies within its own slice of the circle, so that they do not bunch.
        let turn = (particle as f32 + animation.noise(particle)) / count as f32;
        let share_of_reach = 0.35 + 0.65 * animation.noise(particle + PARTICLES);
        let distance = reach * share_of_reach * animation.eased_progress();

        let is_white = particle % WHITE_PARTICLE_ONE_IN == 0;
        let colour = if is_white { BONE } else { colour };
        canvas.dot(point_on_circle(centre, distance, turn), size, colour);
    }
}

/// Draws a jagged line with a white core, which ends at the animation's place.
fn draw_lightning(
    canvas: &mut Canvas<'_>,
    animation: Animation,
    from: [i32; 2],
    width: i32,
    colour: Color32,
) {
    let to = canvas.camera.project(animation.at);
    let segments = (longer_axis(from, to) / PIXELS_PER_LIGHTNING_SEGMENT).clamp(2, 12);
    let joint = |index: i32| {
        let on_line = lerp(from, to, index as f32 / segments as f32);
        let is_end = index == 0 || index == segments;
        let stray = if is_end { 0.0 } else { 2.0 + width as f32 };
        point_on_circle(on_line, stray, animation.noise(index))
    };

    add_light(canvas, animation, 36, colour);
    let has_core = canvas.is_bold();
    let mut draw_stroke = |width: i32, colour: Color32| {
        for index in 0..segments {
            canvas.line(joint(index), joint(index + 1), width, colour);
        }
    };
    draw_stroke(width, colour);
    if has_core {
        draw_stroke(width / 2, BONE);
    }
}
