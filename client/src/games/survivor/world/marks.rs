//! This module draws marks, which are the zones where an enemy is about to strike.

use hordehall_shared::survivor::snapshot::Cause;

use super::canvas::Canvas;
use super::geometry::{Dots, distance, lerp, points_on_circle};
use super::zones::{progress, zones_of};
use crate::art::palette::DANGER;

const AREA_OPACITY: f32 = 0.06;
const COUNTDOWN_OPACITY: f32 = 0.12;
const RIM_DOTS: Dots = Dots::still(1.8);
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
        for point in points_on_circle(mark.centre, mark.radius, RIM_DOTS) {
            let is_covered = overlapping.iter().any(|other| other.covers(point));
            if !is_covered {
                canvas.dot(point, 2, DANGER);
            }
        }
    }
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
                canvas.dot([x + side.x as i32, y + side.y as i32], 2, DANGER);
            }
            if share <= progress(lane) {
                canvas.dot([x, y], 3, DANGER);
            }
        }
    }
}
