//! This module draws the table that dice and cards are played on, which is felt in a wooden rim.

use egui::Color32;

use super::noise::hash_at;
use super::palette::{BARK, FERN, GRASS, INK, LOAM, MOSS, SOIL, TAN};
use super::pixmap::Pixmap;

const WIDTH: i32 = 436;
const HEIGHT: i32 = 212;
const CORNER_RADIUS: f32 = 70.0;
/// This many pixels of its front edge show below the top.
const THICKNESS: i32 = 6;

// These are depths, in pixels from the edge of the top.
const RIM_END: i32 = 9;
const RIM_SHADOW_END: i32 = 13;
const STITCHING: i32 = 20;

const GRAIN_SALT: u32 = 4;
const FELT_SALT: u32 = 5;

pub(super) fn picture() -> Pixmap {
    Pixmap::from_fn(WIDTH, HEIGHT + THICKNESS, colour_at).outlined()
}

fn colour_at(x: i32, y: i32) -> Option<Color32> {
    match depth_at(x, y) {
        ..0 => front_edge(x, y),
        0 => Some(TAN),
        1..RIM_END => Some(wood(x, y)),
        RIM_END => Some(INK),
        depth => Some(felt(x, y, depth)),
    }
}

fn front_edge(x: i32, y: i32) -> Option<Color32> {
    let is_below_top = depth_at(x, y - THICKNESS) >= 0;
    is_below_top.then_some(LOAM)
}

fn wood(x: i32, y: i32) -> Color32 {
    let is_grain = hash_at(x / 9, y, GRAIN_SALT).is_multiple_of(7);
    if is_grain { SOIL } else { BARK }
}

fn felt(x: i32, y: i32, depth: i32) -> Color32 {
    let is_stitch = depth == STITCHING && (x + y) / 3 % 2 == 0;
    if is_stitch {
        return FERN;
    }
    let is_dark = depth < RIM_SHADOW_END || hash_at(x, y, FELT_SALT).is_multiple_of(19);
    if is_dark { MOSS } else { GRASS }
}

/// Returns how far inside the top's edge a pixel lies, which is negative outside it.
fn depth_at(x: i32, y: i32) -> i32 {
    let across = past_corner_centre(x, WIDTH);
    let down = past_corner_centre(y, HEIGHT);
    (CORNER_RADIUS - across.hypot(down)).floor() as i32
}

/// Returns how far out a pixel lies from the centre of the nearer corner's arc, along one side.
fn past_corner_centre(at: i32, side: i32) -> f32 {
    let from_middle = (2 * at + 1 - side).abs() as f32 / 2.0;
    let half_side = side as f32 / 2.0;
    (from_middle - half_side + CORNER_RADIUS).max(0.0)
}
