//! This is the rule of separation as the baselines apply it, to one pair at a time.

use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{PERSONAL_SPACE, PUSH};

/// Returns how hard `other` pushes an enemy `at` a place, if it is near enough to.
#[inline(always)]
pub(super) fn push_from(other: Point, at: Point) -> Option<[f32; 2]> {
    let away = at - other;
    let x = away.x as f32;
    let y = away.y as f32;
    let squared = x * x + y * y;
    if squared == 0.0 || squared >= PERSONAL_SPACE * PERSONAL_SPACE {
        return None;
    }
    let strength = PUSH * (1.0 / squared.sqrt() - 1.0 / PERSONAL_SPACE);
    Some([x * strength, y * strength])
}
