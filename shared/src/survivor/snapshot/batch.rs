//! The crowd is steered in batches, with one track in each lane of a SIMD vector.
//!
//! Both ends must get the very same result. So no lane depends on another, and floats meet only
//! operations whose results IEEE 754 fixes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use crate::survivor::horde::{MAX_PUSH, PERSONAL_SPACE, PUSH};

pub(super) const LANES: usize = 8;

/// A batch is a place or an offset for each lane.
#[derive(Clone, Copy)]
pub(super) struct Batch<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Batch<S> {
    /// Returns the xs and the ys of the velocities that enemies in these places would ease towards.
    #[inline(always)]
    pub(super) fn wanted_velocities(
        self,
        speeds: f32x8<S>,
        pushers: [&[[f32; 2]]; 3],
        heroes: &[[f32; 2]],
    ) -> [i32x8<S>; 2] {
        let push = self.pushes_by(pushers).clamp_length(self.splat(MAX_PUSH));
        let chase = self.ways_to_nearest(heroes).clamp_length(speeds);
        [(chase.x + push.x).to_int(), (chase.y + push.y).to_int()]
    }

    /// A pusher that is too far off adds exactly nothing, so it does not matter who shares a batch.
    #[inline(always)]
    fn pushes_by(self, runs: [&[[f32; 2]]; 3]) -> Self {
        let mut push = self.zero();
        for run in runs {
            for &[x, y] in run {
                let away = Self {
                    x: self.x - x,
                    y: self.y - y,
                };
                let falloff = (PUSH / away.length() - PUSH / PERSONAL_SPACE).max(0.0);
                push.x += away.x * falloff;
                push.y += away.y * falloff;
            }
        }
        push
    }

    /// The first of two heroes wins a tie.
    #[inline(always)]
    fn ways_to_nearest(self, heroes: &[[f32; 2]]) -> Self {
        let mut shortest = self.zero();
        let mut least = self.splat(f32::MAX);
        for &[x, y] in heroes {
            let way = Self {
                x: x - self.x,
                y: y - self.y,
            };
            let is_shorter = way.length_squared().simd_lt(least);
            least = least.min(way.length_squared());
            shortest.x = is_shorter.select(way.x, shortest.x);
            shortest.y = is_shorter.select(way.y, shortest.y);
        }
        shortest
    }

    #[inline(always)]
    fn clamp_length(self, limit: f32x8<S>) -> Self {
        let factor = (limit / self.length()).min(1.0);
        Self {
            x: self.x * factor,
            y: self.y * factor,
        }
    }

    /// This is at least 1, so that it can divide.
    #[inline(always)]
    fn length(self) -> f32x8<S> {
        self.length_squared().max(1.0).sqrt()
    }

    #[inline(always)]
    fn length_squared(self) -> f32x8<S> {
        self.x * self.x + self.y * self.y
    }

    #[inline(always)]
    fn zero(self) -> Self {
        let zero = self.splat(0.0);
        Self { x: zero, y: zero }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> f32x8<S> {
        f32x8::splat(self.x.simd, value)
    }
}
