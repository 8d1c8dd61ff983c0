//! The table that dice and cards are played on: felt in a wooden rim.

use super::palette::*;
use super::pixmap::{Pixmap, scatter};

const WIDTH: i32 = 436;
const HEIGHT: i32 = 212;
const CORNER_RADIUS: f32 = 70.0;
/// How much of its front edge shows.
const THICKNESS: i32 = 6;

pub(super) fn picture() -> Pixmap {
    // How far inside the top's edge a point lies.
    let depth = |x: i32, y: i32| {
        let beyond = |at: i32, size: i32| {
            ((2 * at + 1 - size).abs() as f32 / 2.0 - size as f32 / 2.0 + CORNER_RADIUS).max(0.0)
        };
        (CORNER_RADIUS - beyond(x, WIDTH).hypot(beyond(y, HEIGHT))).floor() as i32
    };
    let picture = Pixmap::from_fn(WIDTH, HEIGHT + THICKNESS, |x, y| match depth(x, y) {
        ..0 => (depth(x, y - THICKNESS) >= 0).then_some(LOAM),
        0 => Some(TAN),
        1..9 if scatter(x / 9, y, 4).is_multiple_of(7) => Some(SOIL),
        1..9 => Some(BARK),
        9 => Some(INK),
        10..13 => Some(MOSS),
        20 if (x + y) / 3 % 2 == 0 => Some(FERN),
        _ if scatter(x, y, 5).is_multiple_of(19) => Some(MOSS),
        _ => Some(GRASS),
    });
    picture.outlined()
}
