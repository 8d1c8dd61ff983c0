//! A correction moves an enemy's predicted position to within a pixel of the true one.
//!
//! Corrections lead to the centres of a hexagonal grid, which covers the plane with a fifth fewer
//! cells than squares do. Fewer cells means fewer bits to say which one is meant.

use crate::survivor::space::{PIXEL, Point};

/// A grain is an eighth of a pixel. Tracks keep to whole grains, which keeps keyframes small.
pub const GRAIN: i32 = PIXEL / 8;
/// These are the widest spacings, in grains, that leave no point over a pixel from a cell's centre.
const COLUMN_SPACING: i32 = 14;
const ROW_SPACING: i32 = 11;

/// A correction is a cell of the hexagonal grid, in axial coordinates.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Correction {
    /// It leads this many cells to the right.
    pub across: i32,
    /// It leads this many cells down, each of which is also half a cell to the right.
    pub down: i32,
}

impl Correction {
    pub(super) const ZERO: Self = Self { across: 0, down: 0 };

    /// Returns a correction that leaves at most a pixel of a prediction's error.
    #[inline(always)]
    pub(super) fn for_error(error: Point) -> Self {
        // Zero is the cheapest to send, so it is preferred even where another cell is nearer.
        if error.is_within(PIXEL, Point::ZERO) {
            return Self::ZERO;
        }

        let row_above = error.y.div_euclid(ROW_SPACING * GRAIN);
        let upper = Self::nearest_in_row(row_above, error.x);
        let lower = Self::nearest_in_row(row_above + 1, error.x);
        if error.distance_squared(upper.offset()) <= error.distance_squared(lower.offset()) {
            upper
        } else {
            lower
        }
    }

    fn nearest_in_row(row: i32, x: i32) -> Self {
        const CELL_WIDTH: i32 = COLUMN_SPACING * GRAIN;
        // Each row is shifted by half a cell, and a cell begins half a cell before its centre.
        let first_cell_start = (row - 1).wrapping_mul(CELL_WIDTH / 2);
        Self {
            across: x.wrapping_sub(first_cell_start).div_euclid(CELL_WIDTH),
            down: row,
        }
    }

    fn in_grains(self) -> Point {
        let across = Point::new(COLUMN_SPACING, 0).times(self.across);
        let down = Point::new(COLUMN_SPACING / 2, ROW_SPACING).times(self.down);
        across + down
    }

    /// Returns how far it leads, in world units.
    pub(super) fn offset(self) -> Point {
        self.in_grains().times(GRAIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_error_has_a_correction_that_leaves_at_most_a_pixel() {
        for x in -1000..1000 {
            for y in -800..800 {
                let error = Point::new(x, y);
                let correction = Correction::for_error(error);
                assert!(correction.offset().is_within(PIXEL, error), "{error:?}");
            }
        }
    }
}
