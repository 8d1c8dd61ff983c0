//! This module is the counting sort that puts the horde in the order of its grid's buckets.
//!
//! Each thread takes one part of the table. It looks through all the enemies, and passes over those
//! of the other parts. They were in order a step ago, so that test is nearly free.

use fearless_simd::dispatch;

use super::columns::{Columns, Stretch};
use super::grid::{Cell, Grid};
use crate::survivor::processor::{MAX_THREADS, Processor};
use crate::survivor::space::Point;

/// The dead go in this bucket, which is in no part of the table.
const NO_BUCKET: u32 = u32::MAX;
/// A thread finds the buckets of this many enemies at a time.
const ENEMIES_PER_PIECE: usize = 16 * 1024;

/// These buffers are kept, so that a sort does not allocate.
#[derive(Debug, Default, Clone)]
pub(super) struct Sorter {
    /// A sort writes into these columns, and then swaps them with the horde's.
    spare_columns: Columns,
    /// Each enemy has one entry.
    buckets: Vec<u32>,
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

        let buckets = &self.buckets;
        let mut parts = Part::split(grid.ends_mut(), processor.threads());
        let parts = &mut parts[..processor.threads()];
        processor.share_out(parts.iter_mut(), |part| part.count(buckets));

        self.spare_columns.resize(living_count);
        let mut sorted = self.spare_columns.whole();
        let mut first_index = 0;
        for part in parts.iter_mut() {
            part.first_index = first_index;
            part.sorted = sorted.split_off(part.enemy_count as usize);
            first_index += part.enemy_count;
        }
        processor.share_out(parts.iter_mut(), |part| part.fill(columns, buckets));
        std::mem::swap(columns, &mut self.spare_columns);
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
    sorted: Stretch<'a>,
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

    fn fill(&mut self, columns: &Columns, buckets: &[u32]) {
        let Self {
            first_bucket,
            entries,
            first_index,
            mut sorted,
            ..
        } = std::mem::take(self);

        let mut next_index = first_index;
        for entry in entries.iter_mut() {
            let count = *entry;
            *entry = next_index;
            next_index += count;
        }

        let enemies = columns.iter().zip(&columns.velocities);
        for (((at, &enemy), &velocity), &bucket) in enemies.zip(buckets) {
            if let Some(next) = entries.get_mut(bucket.wrapping_sub(first_bucket) as usize) {
                sorted.set((*next - first_index) as usize, at, velocity, enemy);
                *next += 1;
            }
        }
    }
}
