//! This module draws blasts, and the particles and lightning that they are made of.

use egui::Color32;
use hordehall_shared::survivor::snapshot::{Blast, Cause};

use super::animation::Animation;
use super::canvas::Canvas;
use super::geometry::{Dots, lerp, longer_axis, point_on_circle};
use crate::art::palette::{BONE, DANGER, GOLD, ICE, LIME, ORANGE};

const MIN_SHOCKWAVE_RADIUS: u16 = 20;
const SHOCKWAVE_DOTS: Dots = Dots::still(3.0);
const FLASH_OPACITY: f32 = 0.22;

const PARTICLES: i32 = 9;
const WHITE_PARTICLE_ONE_IN: i32 = 4;

const SPARK_WIDTH: i32 = 3;
const STORM_WIDTH: i32 = 5;
const PIXELS_PER_LIGHTNING_SEGMENT: i32 = 16;

pub(super) fn draw_blast(canvas: &mut Canvas<'_>, animation: Animation, blast: Blast) {
    match blast.cause {
        Cause::SPARK => {
            let from = canvas.camera.project(blast.from);
            draw_lightning(canvas, animation, from, SPARK_WIDTH, GOLD);
        }
        Cause::STORM => draw_storm(canvas, animation, blast.radius),
        Cause::ENEMY => draw_explosion(canvas, animation, blast.radius, DANGER),
        Cause::BOMB => draw_explosion(canvas, animation, blast.radius, ORANGE),
        Cause::REVIVAL => draw_explosion(canvas, animation, blast.radius, LIME),
        _ => draw_explosion(canvas, animation, blast.radius, ICE),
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

/// Draws a shockwave that widens and fades, with a flash and particles inside it.
fn draw_explosion(canvas: &mut Canvas<'_>, animation: Animation, radius: u16, colour: Color32) {
    let centre = canvas.camera.project(animation.at);
    let opacity = 1.0 - animation.progress;
    let wave_radius = f32::from(radius.max(MIN_SHOCKWAVE_RADIUS)) * animation.eased_progress();

    let wave_colour = colour.gamma_multiply(opacity);
    canvas.circle(centre, wave_radius, SHOCKWAVE_DOTS, wave_colour);
    if canvas.allows_flashes {
        let flash_colour = colour.gamma_multiply(FLASH_OPACITY * opacity * opacity);
        canvas.disc(centre, wave_radius as i32, flash_colour);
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
    for particle in 0..PARTICLES {
        // Each flies within its own slice of the circle, so that they do not bunch.
        let turn = (particle as f32 + animation.noise(particle)) / PARTICLES as f32;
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

    let mut draw_stroke = |width: i32, colour: Color32| {
        for index in 0..segments {
            canvas.line(joint(index), joint(index + 1), width, colour);
        }
    };
    draw_stroke(width, colour);
    draw_stroke(width / 2, BONE);
}
