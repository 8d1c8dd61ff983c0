//! This module draws marks, which are the zones where an enemy is about to strike.

use hordehall_shared::survivor::snapshot::Cause;

use super::canvas::Canvas;
use super::geometry::{Dots, distance, lerp, points_on_circle};
use super::zones::{progress, zones_of};
use crate::art::palette::{BONE, DANGER, INK};

const AREA_OPACITY: f32 = 0.06;
const COUNTDOWN_OPACITY: f32 = 0.12;
const RIM_DOTS: Dots = Dots::still(1.8);
const SHADE_DOTS: Dots = Dots::still(3.5);
const TOOTH_DOTS: Dots = Dots::still(16.0);
const TOOTH_LENGTH: f32 = 6.0;
const LANE_DOTS_PER_TOOTH: i32 = 4;
const LANE_DOT_SPACING: f32 = 5.0;
const MAX_LANE_DOTS: f32 = 200.0;

/// This is a mark's place in the picture.
struct Circle {
    centre: [i32; 2],
    radius: f32,
}

impl Circle {
    fn overlaps(&self, other: &Self) -> bool {
        distance(self.centre, other.centre) < self.radius + other.radius
    }

    /// The outermost pixel is not covered, so that a circle does not hide its own rim.
    fn covers(&self, point: [i32; 2]) -> bool {
        distance(point, self.centre) <= self.radius - 1.0
    }
}

pub(super) fn draw_fills(canvas: &mut Canvas<'_>) {
    for mark in zones_of(canvas.scene, Cause::Enemy) {
        let centre = canvas.camera.project(mark.at);
        let area_colour = DANGER.gamma_multiply(AREA_OPACITY);
        canvas.disc(centre, mark.radius.into(), area_colour);

        // The enemy strikes when this inner disc reaches the rim.
        let countdown_radius = (f32::from(mark.radius) * progress(mark)) as i32;
        let countdown_colour = DANGER.gamma_multiply(COUNTDOWN_OPACITY);
        canvas.disc(centre, countdown_radius, countdown_colour);
    }
}

/// Marks that overlap get one rim between them, so that the way out is plain.
pub(super) fn draw_rims(canvas: &mut Canvas<'_>) {
    let marks: Vec<Circle> = zones_of(canvas.scene, Cause::Enemy)
        .map(|mark| Circle {
            centre: canvas.camera.project(mark.at),
            radius: mark.radius.into(),
        })
        .collect();

    for mark in &marks {
        let overlapping: Vec<&Circle> = marks.iter().filter(|other| mark.overlaps(other)).collect();
        let is_open = |point: &[i32; 2]| !overlapping.iter().any(|other| other.covers(*point));
        let rim = |dots| points_on_circle(mark.centre, mark.radius, dots).filter(is_open);
        for point in rim(SHADE_DOTS) {
            canvas.dot(point, 4, INK);
        }
        for point in rim(RIM_DOTS) {
            canvas.dot(point, 2, DANGER);
        }
        for point in rim(TOOTH_DOTS) {
            draw_tooth(
                canvas,
                point,
                lerp(
                    point,
                    mark.centre,
                    TOOTH_LENGTH / mark.radius.max(TOOTH_LENGTH),
                ),
            );
        }
    }
}

/// Teeth with white tips say that an edge is dangerous, whatever colours a player can see.
fn draw_tooth(canvas: &mut Canvas<'_>, root: [i32; 2], tip: [i32; 2]) {
    canvas.dot(lerp(root, tip, 0.25), 4, DANGER);
    canvas.dot(lerp(root, tip, 0.6), 3, BONE);
    canvas.dot(tip, 1, BONE);
}

/// Draws the two edges of each lane that an enemy is about to rush down. A line runs along its
/// middle, and the enemy sets off when that reaches the end.
pub(super) fn draw_lanes(canvas: &mut Canvas<'_>) {
    for lane in zones_of(canvas.scene, Cause::Lunge) {
        let from = canvas.camera.project(lane.from);
        let to = canvas.camera.project(lane.at);
        let way = egui::vec2((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        let aside = way.normalized().rot90() * f32::from(lane.radius);
        let dots = (way.length() / LANE_DOT_SPACING).min(MAX_LANE_DOTS) as i32;

        for dot in 0..=dots {
            let share = dot as f32 / dots.max(1) as f32;
            let [x, y] = lerp(from, to, share);
            for side in [aside, -aside] {
                let edge = [x + side.x as i32, y + side.y as i32];
                canvas.dot(edge, 4, INK);
                canvas.dot(edge, 2, DANGER);
                if dot % LANE_DOTS_PER_TOOTH == 0 {
                    let share = TOOTH_LENGTH / f32::from(lane.radius).max(TOOTH_LENGTH);
                    draw_tooth(canvas, edge, lerp(edge, [x, y], share));
                }
            }
            if share <= progress(lane) {
                canvas.dot([x, y], 3, DANGER);
            }
        }
    }
}
