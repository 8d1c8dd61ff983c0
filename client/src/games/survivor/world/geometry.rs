//! This module finds the pixels along lines and circles. An angle is a share of a whole turn.

use std::f32::consts::TAU;

const MAX_DOTS_PER_CIRCLE: f32 = 400.0;

/// This says how the dots of a circle are laid out.
#[derive(Clone, Copy)]
pub(super) struct Dots {
    /// There is a dot for every so many pixels of the rim.
    pub spacing: f32,
    /// The first dot lies at this angle.
    pub turn: f32,
}

impl Dots {
    pub(super) const fn still(spacing: f32) -> Self {
        Self { spacing, turn: 0.0 }
    }

    /// Returns dots that go round the circle once in `steps_per_turn`.
    pub(super) fn turning(spacing: f32, tick: f64, steps_per_turn: f64) -> Self {
        Self {
            spacing,
            turn: (tick / steps_per_turn).fract() as f32,
        }
    }
}

pub(super) fn points_on_circle(
    centre: [i32; 2],
    radius: f32,
    dots: Dots,
) -> impl Iterator<Item = [i32; 2]> {
    let count = (radius * TAU / dots.spacing).min(MAX_DOTS_PER_CIRCLE) as i32;
    (0..count).map(move |index| {
        let turn = index as f32 / count as f32 + dots.turn;
        point_on_circle(centre, radius, turn)
    })
}

pub(super) fn point_on_circle([x, y]: [i32; 2], radius: f32, turn: f32) -> [i32; 2] {
    let (sin, cos) = (turn * TAU).sin_cos();
    let across = (cos * radius).round() as i32;
    let down = (sin * radius).round() as i32;
    [x + across, y + down]
}

/// Returns the pixel that lies `share` of the way from one pixel to another.
pub(super) fn lerp(from: [i32; 2], to: [i32; 2], share: f32) -> [i32; 2] {
    let along = |start: i32, end: i32| start + ((end - start) as f32 * share).round() as i32;
    [along(from[0], to[0]), along(from[1], to[1])]
}

pub(super) fn distance(from: [i32; 2], to: [i32; 2]) -> f32 {
    let across = (from[0] - to[0]) as f32;
    let down = (from[1] - to[1]) as f32;
    egui::vec2(across, down).length()
}

/// Returns how far apart two pixels are across or down, whichever is more.
pub(super) fn longer_axis(from: [i32; 2], to: [i32; 2]) -> i32 {
    let across = (to[0] - from[0]).abs();
    let down = (to[1] - from[1]).abs();
    across.max(down)
}
