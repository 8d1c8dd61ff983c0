//! This module is the counting sort that puts the horde in the order of its grid's buckets.
//!
//! It first finds where each enemy is to come from, and then gathers one column after another. A
//! great horde does not fit the processor's caches, and that way every write follows the last.
//!
//! Each thread counts one part of the table. It looks through all the enemies, and passes over
//! those of the other parts. They were in order a step ago, so that test is nearly free.

use std::mem;

use fearless_simd::dispatch;

use super::columns::{Columns, Enemy, Velocity};
use super::grid::{Cell, Grid};
use crate::survivor::processor::{MAX_THREADS, Processor};
use crate::survivor::space::Point;

/// The dead go in this bucket, which is in no part of the table.
const NO_BUCKET: u32 = u32::MAX;
/// A thread takes this many enemies at a time.
const ENEMIES_PER_PIECE: usize = 16 * 1024;

/// These buffers are kept, so that a sort does not allocate.
#[derive(Debug, Default, Clone)]
pub(super) struct Sorter {
    /// Each enemy has one entry.
    buckets: Vec<u32>,
    /// Each index of the sorted horde has one entry, which is that enemy's index before.
    sources: Vec<u32>,

    // A column is gathered into one of these, and then swapped with it.
    spare_coordinates: Vec<i32>,
    spare_velocities: Vec<Velocity>,
    spare_enemies: Vec<Enemy>,
    spare_marks: Vec<bool>,
}

impl Sorter {
    /// Leaves out the enemies at the indices `dead`. Those of one bucket keep their order.
    pub(super) fn sort(
        &mut self,
        columns: &mut Columns,
        dead: &[usize],
        grid: &mut Grid,
        processor: Processor,
    ) {
        let living_count = columns.len() - dead.len();
        grid.resize(living_count);
        self.assign_buckets(columns, grid, processor);
        for &index in dead {
            self.buckets[index] = NO_BUCKET;
        }
        self.sources.resize(living_count, 0);
        self.find_sources(grid, processor);

        let order = Order {
            sources: &self.sources,
            processor,
        };
        order.apply(&mut columns.xs, &mut self.spare_coordinates);
        order.apply(&mut columns.ys, &mut self.spare_coordinates);
        order.apply(&mut columns.velocities, &mut self.spare_velocities);
        order.apply(&mut columns.enemies, &mut self.spare_enemies);
        order.apply(&mut columns.marks, &mut self.spare_marks);
        columns.resize(living_count);
    }

    fn assign_buckets(&mut self, columns: &Columns, grid: &Grid, processor: Processor) {
        self.buckets.resize(columns.len(), 0);
        let xs = columns.xs.chunks(ENEMIES_PER_PIECE);
        let ys = columns.ys.chunks(ENEMIES_PER_PIECE);
        let pieces = self.buckets.chunks_mut(ENEMIES_PER_PIECE).zip(xs.zip(ys));
        processor.share_out(pieces, |(buckets, (xs, ys))| {
            dispatch!(processor.vectors, _ => find_buckets(grid, xs, ys, buckets));
        });
    }

    fn find_sources(&mut self, grid: &mut Grid, processor: Processor) {
        let buckets = &self.buckets;
        let mut parts = Part::split(grid.ends_mut(), processor.threads());
        let parts = &mut parts[..processor.threads()];
        processor.share_out(parts.iter_mut(), |part| part.count(buckets));

        let mut sources = self.sources.as_mut_slice();
        let mut first_index = 0;
        for part in parts.iter_mut() {
            part.first_index = first_index;
            (part.sources, sources) = sources.split_at_mut(part.enemy_count as usize);
            first_index += part.enemy_count;
        }
        processor.share_out(parts.iter_mut(), |part| mem::take(part).fill(buckets));
    }
}

#[inline(always)]
fn find_buckets(grid: &Grid, xs: &[i32], ys: &[i32], buckets: &mut [u32]) {
    for (bucket, (&x, &y)) in buckets.iter_mut().zip(xs.iter().zip(ys)) {
        *bucket = grid.bucket(Cell::of(Point::new(x, y)));
    }
}

/// A part is some buckets that follow each other, and the enemies that are in them.
#[derive(Default)]
struct Part<'a> {
    first_bucket: u32,
    /// Each bucket has one entry. That is first its count, then its next free index, and so at last
    /// the index at which it ends.
    entries: &'a mut [u32],
    enemy_count: u32,
    first_index: u32,
    sources: &'a mut [u32],
}

impl<'a> Part<'a> {
    /// Cuts the table into `count` parts. The rest of those returned are empty.
    fn split(table: &'a mut [u32], count: usize) -> [Self; MAX_THREADS] {
        let length = table.len().div_ceil(count);
        let mut entries = table.chunks_mut(length);
        std::array::from_fn(|nth| Self {
            first_bucket: (nth * length) as u32,
            entries: entries.next().unwrap_or_default(),
            ..Self::default()
        })
    }

    fn count(&mut self, buckets: &[u32]) {
        let entries = &mut *self.entries;
        entries.fill(0);
        let mut enemy_count = 0;
        for &bucket in buckets {
            if let Some(count) = entries.get_mut(bucket.wrapping_sub(self.first_bucket) as usize) {
                *count += 1;
                enemy_count += 1;
            }
        }
        self.enemy_count = enemy_count;
    }

    fn fill(self, buckets: &[u32]) {
        let mut next_index = self.first_index;
        for entry in &mut *self.entries {
            next_index += mem::replace(entry, next_index);
        }

        for (source, &bucket) in (0..).zip(buckets) {
            let own_bucket = bucket.wrapping_sub(self.first_bucket) as usize;
            if let Some(next) = self.entries.get_mut(own_bucket) {
                self.sources[(*next - self.first_index) as usize] = source;
                *next += 1;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Order<'a> {
    sources: &'a [u32],
    processor: Processor,
}

impl Order<'_> {
    fn apply<T: Copy + Default + Send + Sync>(self, column: &mut Vec<T>, spare: &mut Vec<T>) {
        spare.resize(self.sources.len(), T::default());
        let unsorted = column.as_slice();
        let sources = self.sources.chunks(ENEMIES_PER_PIECE);
        let pieces = spare.chunks_mut(ENEMIES_PER_PIECE).zip(sources);
        self.processor.share_out(pieces, |(sorted, sources)| {
            gather(unsorted, sources, sorted);
        });
        mem::swap(column, spare);
    }
}

fn gather<T: Copy>(unsorted: &[T], sources: &[u32], sorted: &mut [T]) {
    for (entry, &source) in sorted.iter_mut().zip(sources) {
        *entry = unsorted[source as usize];
    }
}
