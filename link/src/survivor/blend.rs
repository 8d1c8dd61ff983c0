//! Blending finds a place between two others, for drawing between two steps or two snapshots.

use hordehall_shared::survivor::space::Point;

/// Returns the place that is `share` of the way from one point to another.
///
/// Only the offset passes through floats, so this is as exact far out as at the origin.
pub(super) fn blend(from: Point, to: Point, share: f32) -> Point {
    from + scale(to - from, share)
}

pub(super) fn scale(offset: Point, factor: f32) -> Point {
    let x = offset.x as f32 * factor;
    let y = offset.y as f32 * factor;
    Point::new(x as i32, y as i32)
}
