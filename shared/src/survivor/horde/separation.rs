//! How hard each enemy is pushed by its neighbours: the hottest loop of the game.
//!
//! Four enemies that follow each other in the sorted arrays are side by side in the world, so all
//! their neighbours are in three runs of those arrays. Each of those is tried against all four at
//! once. One that is too far off pushes by nothing, so nothing need be picked out or masked.
//!
//! Floats here are offsets between points, never positions, and meet only operations whose results
//! IEEE 754 fixes. That rules out `recip_sqrt` and `mul_add`.

use std::ops::Range;

use wide::{f32x4, i32x4};

use super::grid::{CELL_SIZE, Cell};
use super::{Columns, Horde, LANES, lanes};
use crate::survivor::space::PIXEL;

/// Enemies nearer than this, in world units, push each other. It is one cell.
pub const PERSONAL_SPACE: f32 = CELL_SIZE as f32;
/// The speed, in units a step, that a neighbour gives at no distance. It falls evenly to nothing.
pub const PUSH: f32 = 3.0 * PIXEL as f32;
/// In a pile, only so many of a run are heeded, or its cost would grow with its size squared.
const MAX_RUN: usize = 192;

/// The sums for four enemies, one in each lane.
struct Sums {
    own: (i32x4, i32x4),
    x: f32x4,
    y: f32x4,
    /// How many enemies are on each one's very spot, itself included.
    on_the_spot: f32x4,
}

impl Horde {
    pub(super) fn work_out_pushes(&mut self) {
        let count = self.len();
        let columns = &self.columns;
        let grid = &self.grid;
        self.pushes.clear();
        self.pushes.extend((0..count).step_by(LANES).map(|first| {
            let last = (first + LANES).min(count) - 1;
            let own = (lanes(&columns.xs, first), lanes(&columns.ys, first));
            let mut sums = Sums {
                own,
                x: f32x4::ZERO,
                y: f32x4::ZERO,
                on_the_spot: f32x4::ZERO,
            };
            let [from, to] =
                [first, last].map(|index| grid.bucket(Cell::of(columns.position(index))));
            for (start, cells) in grid.rows_around(from, to) {
                let [run, wrapped] = grid.run(start, cells);
                sums.add(columns, run, first);
                if !wrapped.is_empty() {
                    sums.add(columns, wrapped, first);
                }
            }
            let mut pushes = [sums.x, sums.y].map(|sum| (sum * PUSH).to_array());
            if sums.on_the_spot.simd_gt(f32x4::ONE).any() {
                for (lane, _) in sums
                    .on_the_spot
                    .to_array()
                    .into_iter()
                    .enumerate()
                    .filter(|&(_, sharing)| sharing > 1.0)
                {
                    let [x, y] = way_out(columns.enemies[(first + lane).min(last)].id);
                    pushes[0][lane] += x;
                    pushes[1][lane] += y;
                }
            }
            pushes.map(f32x4::from_array)
        }));
    }
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, columns: &Columns, mut run: Range<usize>, first: usize) {
        if run.len() > MAX_RUN {
            // Each four heed another stretch, so that a pile is not all pushed one way.
            run.start += first % (run.len() - MAX_RUN);
            run.end = run.start + MAX_RUN;
        }
        for (&x, &y) in columns.xs[run.clone()].iter().zip(&columns.ys[run]) {
            let dx = f32x4::from_i32x4(self.own.0 - i32x4::splat(x));
            let dy = f32x4::from_i32x4(self.own.1 - i32x4::splat(y));
            // Two spots are at least 1 apart, so this changes only what has no offset to push along.
            let exact = dx * dx + dy * dy;
            let squared = exact.fast_max(f32x4::ONE);
            self.on_the_spot += squared - exact;
            let strength = (f32x4::ONE / squared.sqrt() - f32x4::splat(1.0 / PERSONAL_SPACE))
                .fast_max(f32x4::ZERO);
            self.x += dx * strength;
            self.y += dy * strength;
        }
    }
}

/// A push for an enemy that shares its very spot, where no neighbour says which way is away.
fn way_out(id: u32) -> [f32; 2] {
    let scrambled = (id.wrapping_mul(0x9e37_79b9) ^ id >> 3).wrapping_mul(0x85eb_ca6b);
    let [x, y, ..] = scrambled
        .to_be_bytes()
        .map(|byte| (f32::from(byte) - 127.5) / 127.5 * PUSH);
    [x, y]
}
