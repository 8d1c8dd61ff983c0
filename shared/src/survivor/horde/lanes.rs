//! The horde is moved four enemies at a time, with one enemy in each lane of a SIMD vector. These
//! types are the points and offsets of such a group.
//!
//! Floats hold offsets between points, never positions, and meet only operations whose results
//! IEEE 754 fixes. That rules out `recip_sqrt` and `mul_add`.

use wide::{f32x4, i32x4};

use crate::survivor::space::Point;

pub(super) const LANES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Points {
    pub x: i32x4,
    pub y: i32x4,
}

impl Points {
    #[inline(always)]
    pub(super) fn new(xs: [i32; LANES], ys: [i32; LANES]) -> Self {
        Self {
            x: i32x4::from_array(xs),
            y: i32x4::from_array(ys),
        }
    }

    /// Puts the same point in every lane.
    #[inline(always)]
    pub(super) fn splat(point: Point) -> Self {
        Self {
            x: i32x4::splat(point.x),
            y: i32x4::splat(point.y),
        }
    }

    /// Subtracts before it converts to floats, so the result is as exact far out as at the origin.
    #[inline(always)]
    pub(super) fn offsets_from(self, origins: Self) -> Offsets {
        Offsets {
            x: f32x4::from_i32x4(self.x - origins.x),
            y: f32x4::from_i32x4(self.y - origins.y),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Offsets {
    pub x: f32x4,
    pub y: f32x4,
}

impl Offsets {
    pub(super) const ZERO: Self = Self {
        x: f32x4::ZERO,
        y: f32x4::ZERO,
    };

    /// Takes the `[x, y]` of up to four lanes. Any other lanes are zero.
    pub(super) fn from_pairs(pairs: &[[f32; 2]]) -> Self {
        let mut xs = [0.0; LANES];
        let mut ys = [0.0; LANES];
        for (lane, &[x, y]) in pairs.iter().enumerate() {
            xs[lane] = x;
            ys[lane] = y;
        }
        Self {
            x: f32x4::from_array(xs),
            y: f32x4::from_array(ys),
        }
    }

    /// Returns the `[x, y]` of each lane.
    pub(super) fn to_pairs(self) -> [[f32; 2]; LANES] {
        let xs = self.x.to_array();
        let ys = self.y.to_array();
        std::array::from_fn(|lane| [xs[lane], ys[lane]])
    }

    #[inline(always)]
    pub(super) fn length_squared(self) -> f32x4 {
        self.x * self.x + self.y * self.y
    }

    #[inline(always)]
    pub(super) fn scaled(self, factor: f32x4) -> Self {
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }

    /// Shortens each offset that is longer than its lane's limit.
    #[inline(always)]
    pub(super) fn clamp_length(self, limit: f32x4) -> Self {
        let length = self.length_squared().fast_max(f32x4::ONE).sqrt();
        let factor = (limit / length).fast_min(f32x4::ONE);
        self.scaled(factor)
    }
}
