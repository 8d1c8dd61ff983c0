//! This module works out how hard each enemy is pushed by its neighbours. It is the hottest loop of
//! the game.
//!
//! Four enemies that follow each other in the sorted arrays are side by side in the world, so all
//! their neighbours are in three runs of those arrays. Two neighbours are tried against all four at
//! once. One that is too far off pushes by nothing, so nothing need be picked out or masked.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, i32x4, i32x8};

use super::columns::Enemy;
use super::grid::{CELL_SIZE, Cell, Grid};
use super::lanes::{BATCH, Offsets};
use crate::survivor::space::{PIXEL, Point};

/// Enemies nearer than this, in world units, push each other. It is one cell.
pub const PERSONAL_SPACE: f32 = CELL_SIZE as f32;
/// A neighbour at no distance gives this speed, in units a step. It falls evenly to nothing.
pub const PUSH: f32 = 3.0 * PIXEL as f32;

/// So many enemies share their neighbours. In a pile that changes the pushes, so it is a rule.
const GROUP: usize = 4;
const GROUPS_PER_BATCH: usize = BATCH / GROUP;
/// Only so many neighbours of a run count, or a pile's cost would grow with its size squared.
const MAX_RUN: usize = 192;
/// Each of the three runs may wrap round the table, and so be two.
const MAX_NEIGHBOURS: usize = 6 * MAX_RUN;
/// This is far beyond the world's edge, so a neighbour here pushes nobody.
const NOWHERE: i32 = i32::MIN;

/// This is as much of the sorted horde as pushing and steering read.
#[derive(Clone, Copy)]
pub(super) struct Crowd<'a> {
    pub xs: &'a [i32],
    pub ys: &'a [i32],
    pub enemies: &'a [Enemy],
    pub grid: &'a Grid,
}

/// This holds the neighbours of each group of a batch. Gathered in one list, a group's runs need
/// one loop, and the end of a loop is what a processor cannot predict.
pub(super) struct Neighbourhoods([Neighbours; GROUPS_PER_BATCH]);

#[derive(Clone, Copy)]
struct Neighbours {
    count: usize,
    xs: [i32; MAX_NEIGHBOURS + BATCH],
    ys: [i32; MAX_NEIGHBOURS + BATCH],
}

thread_local! {
    /// One of these serves every match that the thread steps, and so stays in the cache.
    static NEIGHBOURHOODS: RefCell<Box<Neighbourhoods>> = {
        let empty = Neighbours {
            count: 0,
            xs: [0; _],
            ys: [0; _],
        };
        RefCell::new(Box::new(Neighbourhoods([empty; _])))
    };
}

impl Neighbourhoods {
    pub(super) fn lend(work: impl FnOnce(&mut Self)) {
        NEIGHBOURHOODS.with_borrow_mut(|neighbourhoods| work(neighbourhoods));
    }

    /// Returns the push on each enemy of the batch that begins at `first`.
    #[inline(always)]
    pub(super) fn pushes<S: Simd>(&mut self, simd: S, crowd: Crowd, first: usize) -> Offsets<S> {
        for (group, neighbours) in self.0.iter_mut().enumerate() {
            neighbours.gather(crowd, first + group * GROUP);
        }

        let mut xs = [0.0; BATCH];
        let mut ys = [0.0; BATCH];
        for (group, neighbours) in self.0.iter().enumerate() {
            let lanes = group * GROUP..(group + 1) * GROUP;
            let [x, y] = neighbours.pushes_on_group(simd, crowd, first + lanes.start);
            x.store_slice(&mut xs[lanes.clone()]);
            y.store_slice(&mut ys[lanes]);
        }
        Offsets {
            x: f32x16::load_array(simd, xs),
            y: f32x16::load_array(simd, ys),
        }
    }
}

impl Neighbours {
    /// Lists all who may push the group that begins at `first`, its own members too.
    #[inline(always)]
    fn gather(&mut self, crowd: Crowd, first: usize) {
        self.count = 0;
        if first >= crowd.enemies.len() {
            return;
        }
        let last = (first + GROUP).min(crowd.enemies.len()) - 1;
        let first_bucket = crowd.bucket_of(first);
        let last_bucket = crowd.bucket_of(last);
        for span in crowd.grid.spans_around(first_bucket, last_bucket) {
            let run = crowd.grid.enemies_in(span);
            self.add(crowd, run.main, first);
            if !run.wrapped.is_empty() {
                self.add(crowd, run.wrapped, first);
            }
        }

        // They are taken in pairs, and an odd one needs a partner.
        self.xs[self.count] = NOWHERE;
        self.ys[self.count] = NOWHERE;
    }

    #[inline(always)]
    fn add(&mut self, crowd: Crowd, mut run: Range<usize>, first_of_group: usize) {
        if run.len() > MAX_RUN {
            // Each group takes another stretch, so that a pile is not all pushed one way.
            run.start += first_of_group % (run.len() - MAX_RUN);
            run.end = run.start + MAX_RUN;
        }

        // Copying a fixed length is quickest. What is too much is written over next, or never read.
        let mut from = run.start;
        let mut to = self.count;
        self.count += run.len();
        loop {
            self.xs[to..to + BATCH].copy_from_slice(&crowd.xs[from..from + BATCH]);
            self.ys[to..to + BATCH].copy_from_slice(&crowd.ys[from..from + BATCH]);
            from += BATCH;
            to += BATCH;
            if from >= run.end {
                return;
            }
        }
    }

    /// Returns the pushes across and the pushes down.
    #[inline(always)]
    fn pushes_on_group<S: Simd>(&self, simd: S, crowd: Crowd, first: usize) -> [f32x4<S>; 2] {
        let own_x = i32x8::block_splat(i32x4::from_slice(simd, &crowd.xs[first..first + GROUP]));
        let own_y = i32x8::block_splat(i32x4::from_slice(simd, &crowd.ys[first..first + GROUP]));
        let mut push_x = f32x4::splat(simd, 0.0);
        let mut push_y = f32x4::splat(simd, 0.0);
        let mut on_same_spot = f32x8::splat(simd, 0.0);

        let even_count = self.count.next_multiple_of(2);
        let (x_pairs, _) = self.xs[..even_count].as_chunks();
        let (y_pairs, _) = self.ys[..even_count].as_chunks();
        for (&xs, &ys) in x_pairs.iter().zip(y_pairs) {
            let away_x: f32x8<S> = (own_x - one_to_each_half(simd, xs)).to_float();
            let away_y: f32x8<S> = (own_y - one_to_each_half(simd, ys)).to_float();

            // Two different spots are at least 1 apart. So this raises only a distance of 0, which
            // has no offset to push along, and what it adds counts those neighbours.
            let exact_squared = away_x * away_x + away_y * away_y;
            let distance_squared = exact_squared.max(1.0);
            on_same_spot += distance_squared - exact_squared;

            // An offset times this has the length `1 - distance / PERSONAL_SPACE`.
            let falloff = (1.0 / distance_squared.sqrt() - 1.0 / PERSONAL_SPACE).max(0.0);
            push_x = add_halves(push_x, away_x * falloff);
            push_y = add_halves(push_y, away_y * falloff);
        }

        let mut pushes = [push_x * PUSH, push_y * PUSH];
        // Each enemy has been counted on its own spot.
        let sharing = add_halves(f32x4::splat(simd, 0.0), on_same_spot);
        if sharing.simd_gt(1.0).any_true() {
            for (lane, enemy) in crowd.enemies[first..].iter().take(GROUP).enumerate() {
                if sharing[lane] > 1.0 {
                    let [x, y] = tie_breaking_push(enemy.id);
                    pushes[0][lane] += x;
                    pushes[1][lane] += y;
                }
            }
        }
        pushes
    }
}

impl Crowd<'_> {
    #[inline(always)]
    fn bucket_of(&self, index: usize) -> u32 {
        let at = Point::new(self.xs[index], self.ys[index]);
        self.grid.bucket(Cell::of(at))
    }
}

#[inline(always)]
fn one_to_each_half<S: Simd>(simd: S, [first, second]: [i32; 2]) -> i32x8<S> {
    i32x4::splat(simd, first).combine(i32x4::splat(simd, second))
}

/// Adds one half and then the other, as a sum of floats depends on its order.
#[inline(always)]
fn add_halves<S: Simd>(sum: f32x4<S>, terms: f32x8<S>) -> f32x4<S> {
    let (first, second) = terms.split();
    sum + first + second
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
