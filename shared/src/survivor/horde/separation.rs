//! This module works out how hard each enemy is pushed by its neighbours. It is the hottest loop of
//! the game.
//!
//! Four enemies that follow each other in the sorted arrays are side by side in the world, so all
//! their neighbours are in three runs of those arrays. Each neighbour is tried against all four at
//! once. One that is too far off pushes by nothing, so nothing need be picked out or masked.

use std::ops::Range;

use wide::f32x4;

use super::columns::Columns;
use super::grid::{CELL_SIZE, Cell, Grid};
use super::lanes::{LANES, Offsets, Points};
use crate::survivor::space::{PIXEL, Point};

/// Enemies nearer than this, in world units, push each other. It is one cell.
pub const PERSONAL_SPACE: f32 = CELL_SIZE as f32;
/// A neighbour at no distance gives this speed, in units a step. It falls evenly to nothing.
pub const PUSH: f32 = 3.0 * PIXEL as f32;
/// Only so many neighbours of a run count, or a pile's cost would grow with its size squared.
const MAX_RUN: usize = 192;

/// A group is four enemies that follow each other, with what has been summed for each so far.
struct Group {
    first: usize,
    positions: Points,
    /// These are in multiples of [`PUSH`].
    pushes: Offsets,
    /// This counts the enemies on each one's very spot, itself included.
    on_same_spot: f32x4,
}

/// Fills `pushes` with one entry for each group of four enemies.
pub(super) fn compute_pushes(columns: &Columns, grid: &Grid, pushes: &mut Vec<Offsets>) {
    let group_starts = (0..columns.enemies.len()).step_by(LANES);
    pushes.clear();
    pushes.extend(group_starts.map(|first| pushes_on_group(columns, grid, first)));
}

#[inline(always)]
fn pushes_on_group(columns: &Columns, grid: &Grid, first: usize) -> Offsets {
    let last = (first + LANES).min(columns.enemies.len()) - 1;
    let mut group = Group {
        first,
        positions: columns.positions_from(first),
        pushes: Offsets::ZERO,
        on_same_spot: f32x4::ZERO,
    };

    let first_bucket = grid.bucket(Cell::of(columns.position(first)));
    let last_bucket = grid.bucket(Cell::of(columns.position(last)));
    for span in grid.spans_around(first_bucket, last_bucket) {
        let neighbours = grid.enemies_in(span);
        group.add_neighbours(columns, neighbours.main);
        if !neighbours.wrapped.is_empty() {
            group.add_neighbours(columns, neighbours.wrapped);
        }
    }

    let pushes = group.pushes.scaled(f32x4::splat(PUSH));
    if !group.on_same_spot.simd_gt(f32x4::ONE).any() {
        return pushes;
    }

    let mut pushes = pushes.to_pairs();
    for (lane, sharing) in group.on_same_spot.to_array().into_iter().enumerate() {
        if sharing > 1.0 {
            // The last group may have lanes with no enemy of their own.
            let enemy = &columns.enemies[(first + lane).min(last)];
            let [x, y] = tie_breaking_push(enemy.id);
            pushes[lane][0] += x;
            pushes[lane][1] += y;
        }
    }
    Offsets::from_pairs(&pushes)
}

impl Group {
    #[inline(always)]
    fn add_neighbours(&mut self, columns: &Columns, mut run: Range<usize>) {
        if run.len() > MAX_RUN {
            // Each group takes another stretch, so that a pile is not all pushed one way.
            run.start += self.first % (run.len() - MAX_RUN);
            run.end = run.start + MAX_RUN;
        }

        let xs = &columns.xs[run.clone()];
        let ys = &columns.ys[run];
        for (&x, &y) in xs.iter().zip(ys) {
            let neighbour = Points::splat(Point::new(x, y));
            let away = self.positions.offsets_from(neighbour);

            // Two different spots are at least 1 apart. So this raises only a distance of 0, which
            // has no offset to push along, and what it adds counts those neighbours.
            let exact_squared = away.length_squared();
            let distance_squared = exact_squared.fast_max(f32x4::ONE);
            self.on_same_spot += distance_squared - exact_squared;

            // `away` times this has the length `1 - distance / PERSONAL_SPACE`.
            let falloff = f32x4::ONE / distance_squared.sqrt() - f32x4::splat(1.0 / PERSONAL_SPACE);
            let push = away.scaled(falloff.fast_max(f32x4::ZERO));
            self.pushes.x += push.x;
            self.pushes.y += push.y;
        }
    }
}

/// Returns a push for an enemy that shares its very spot, where no neighbour says which way is
/// away.
///
/// It comes from a hash of the id, so it differs between enemies and needs no random draw.
fn tie_breaking_push(id: u32) -> [f32; 2] {
    let mixed = id.wrapping_mul(0x9e37_79b9) ^ (id >> 3);
    let hash = mixed.wrapping_mul(0x85eb_ca6b);
    let [x, y, ..] = hash.to_be_bytes();
    [byte_to_push(x), byte_to_push(y)]
}

/// Spreads the values of a byte evenly from `-PUSH` to `PUSH`.
fn byte_to_push(byte: u8) -> f32 {
    const MIDDLE: f32 = u8::MAX as f32 / 2.0;
    (f32::from(byte) - MIDDLE) / MIDDLE * PUSH
}
