//! The horde is steered in batches, with one enemy in each lane of a SIMD vector. These types are
//! the points and offsets of a batch.
//!
//! A batch fills one register, or two, or four, by the processor. No lane depends on another, so
//! the width makes no difference. Floats hold offsets between points, never positions, and meet only
//! operations whose results IEEE 754 fixes. That rules out `approximate_recip` and `mul_add`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use crate::survivor::space::Point;

pub(super) const BATCH: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd> {
    pub x: i32x16<S>,
    pub y: i32x16<S>,
}

impl<S: Simd> Points<S> {
    /// Loads the first [`BATCH`] entries of each.
    #[inline(always)]
    pub(super) fn load(simd: S, xs: &[i32], ys: &[i32]) -> Self {
        Self {
            x: i32x16::from_slice(simd, &xs[..BATCH]),
            y: i32x16::from_slice(simd, &ys[..BATCH]),
        }
    }

    /// Puts the same point in every lane.
    #[inline(always)]
    pub(super) fn splat(simd: S, point: Point) -> Self {
        Self {
            x: i32x16::splat(simd, point.x),
            y: i32x16::splat(simd, point.y),
        }
    }

    /// Subtracts before it converts to floats, so the result is as exact far out as at the origin.
    #[inline(always)]
    pub(super) fn offsets_from(self, origins: Self) -> Offsets<S> {
        Offsets {
            x: (self.x - origins.x).to_float(),
            y: (self.y - origins.y).to_float(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Offsets<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
}

impl<S: Simd> Offsets<S> {
    /// Takes the `[x, y]` of up to [`BATCH`] lanes. Any other lanes are zero.
    #[inline(always)]
    pub(super) fn from_pairs(simd: S, pairs: &[[f32; 2]]) -> Self {
        let mut xs = [0.0; BATCH];
        let mut ys = [0.0; BATCH];
        for (lane, &[x, y]) in pairs.iter().take(BATCH).enumerate() {
            xs[lane] = x;
            ys[lane] = y;
        }
        Self {
            x: f32x16::load_array(simd, xs),
            y: f32x16::load_array(simd, ys),
        }
    }

    #[inline(always)]
    pub(super) fn length_squared(self) -> f32x16<S> {
        self.x * self.x + self.y * self.y
    }

    /// Shortens each offset that is longer than its lane's limit.
    #[inline(always)]
    pub(super) fn clamp_length(self, limit: f32x16<S>) -> Self {
        let length = self.length_squared().max(1.0).sqrt();
        let factor = (limit / length).min(1.0);
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }
}
