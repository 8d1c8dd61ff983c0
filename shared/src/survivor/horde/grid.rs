//! The index of a counting sort: which stretch of the horde's arrays lies in which cell.
//!
//! The world is far too large for a bucket a cell, so rows of cells are laid end to end and
//! wrapped round a table sized by the enemy count. Neighbours in a row stay neighbours in the
//! table. Distant cells may share a bucket, which costs a few rejected candidates.

use std::ops::Range;

use crate::survivor::space::{PIXEL, Point};

pub(super) const CELL_SIZE: i32 = 20 * PIXEL;
const MIN_BUCKETS: usize = 4096;
const BUCKETS_PER_ENEMY: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    pub(super) fn of(at: Point) -> Self {
        Self { column: at.x.div_euclid(CELL_SIZE), row: at.y.div_euclid(CELL_SIZE) }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Grid {
    /// A power of two.
    buckets: usize,
    /// How many buckets further on the next row of cells begins.
    row_stride: i32,
    /// Bucket `b` holds the enemies `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
}

impl Default for Grid {
    fn default() -> Self {
        let mut grid = Self { buckets: 0, row_stride: 0, starts: Vec::new() };
        grid.rebuild(0, std::iter::empty());
        grid
    }
}

impl Grid {
    /// Counts `positions` into buckets. The caller must then ask for each one's place, in order.
    pub(super) fn rebuild(&mut self, count: usize, positions: impl Iterator<Item = Point>) -> Places<'_> {
        self.buckets = (count * BUCKETS_PER_ENEMY).next_power_of_two().max(MIN_BUCKETS);
        self.row_stride = self.buckets.isqrt() as i32 | 1;
        // Counts go two entries on. Summing moves them to starts one entry on, and handing out
        // places then moves each to the start of the next bucket, so no second table is needed.
        self.starts.clear();
        self.starts.resize(self.buckets + 2, 0);
        for at in positions {
            let bucket = self.bucket(Cell::of(at));
            self.starts[bucket + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        Places(self)
    }

    /// The enemies in some cells of one row. The second range is for a run that wraps round.
    pub(super) fn run(&self, row: i32, first_column: i32, last_column: i32) -> [Range<usize>; 2] {
        let first = self.bucket(Cell { column: first_column, row });
        let end = first + (last_column.abs_diff(first_column) as usize + 1).min(self.buckets);
        let start_of = |bucket: usize| self.starts[bucket] as usize;
        [start_of(first)..start_of(end.min(self.buckets)), 0..start_of(end.saturating_sub(self.buckets))]
    }

    fn bucket(&self, cell: Cell) -> usize {
        cell.row.wrapping_mul(self.row_stride).wrapping_add(cell.column) as usize & (self.buckets - 1)
    }
}

/// Hands out the places of a stable sort by bucket.
pub(super) struct Places<'a>(&'a mut Grid);

impl Places<'_> {
    pub(super) fn next_for(&mut self, at: Point) -> usize {
        let bucket = self.0.bucket(Cell::of(at));
        let next = &mut self.0.starts[bucket + 1];
        *next += 1;
        *next as usize - 1
    }
}
