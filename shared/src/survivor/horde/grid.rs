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

/// Cells count from here, beyond the world's corner, as division is cheapest with no sign.
const CORNER: i32 = i32::MIN / CELL_SIZE * CELL_SIZE;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub column: u32,
    pub row: u32,
}

impl Cell {
    pub(super) fn of(at: Point) -> Self {
        let [column, row] =
            [at.x, at.y].map(|units| units.wrapping_sub(CORNER) as u32 / CELL_SIZE as u32);
        Self { column, row }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Grid {
    /// A power of two.
    buckets: usize,
    /// How many buckets further on the next row of cells begins.
    row_stride: u32,
    /// Bucket `b` holds the enemies `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
}

impl Default for Grid {
    fn default() -> Self {
        let mut grid = Self {
            buckets: 0,
            row_stride: 0,
            starts: Vec::new(),
        };
        grid.reset(0);
        grid
    }
}

impl Grid {
    /// Empties it, at the size for so many enemies.
    pub(super) fn reset(&mut self, enemies: usize) {
        self.buckets = (enemies * BUCKETS_PER_ENEMY)
            .next_power_of_two()
            .max(MIN_BUCKETS);
        self.row_stride = self.buckets.isqrt() as u32 | 1;
        self.starts.clear();
        self.starts.resize(self.buckets + 3, 0);
    }

    /// Counts enemies into their buckets. The caller must then ask for each one's place, in order.
    pub(super) fn count(&mut self, buckets: impl Iterator<Item = u32>) -> Places<'_> {
        // Counts go two entries on. Summing moves them to starts one entry on, and handing out
        // places then moves each to the start of the next bucket, so no second table is needed.
        for bucket in buckets {
            self.starts[bucket as usize + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        Places(&mut self.starts[1..])
    }

    /// One past the last, where no search looks.
    pub(super) fn discards(&self) -> u32 {
        self.buckets as u32
    }

    pub(super) fn bucket(&self, cell: Cell) -> u32 {
        self.wrapped(
            cell.row
                .wrapping_mul(self.row_stride)
                .wrapping_add(cell.column),
        )
    }

    /// The first bucket and the length of three runs that hold all cells round the buckets
    /// `from..=to`. Where those are far apart the runs are cut short, so that they do not overlap.
    #[inline(always)]
    pub(super) fn rows_around(&self, from: u32, to: u32) -> [(u32, usize); 3] {
        let left = from.wrapping_sub(1);
        let cells = (to - from) as usize + 3;
        let stride = self.row_stride;
        let short = cells.min(stride as usize);
        [
            (self.wrapped(left.wrapping_sub(stride)), short),
            (self.wrapped(left), short),
            (
                self.wrapped(left.wrapping_add(stride)),
                cells.min(self.buckets - 2 * stride as usize),
            ),
        ]
    }

    /// The enemies in some cells of one row. The second range is for a run that wraps round.
    #[inline(always)]
    pub(super) fn run(&self, first: u32, cells: usize) -> [Range<usize>; 2] {
        let first = first as usize;
        let start_of = |bucket: usize| self.starts[bucket] as usize;
        let end = first + cells;
        if end <= self.buckets {
            return [start_of(first)..start_of(end), 0..0];
        }
        [
            start_of(first)..start_of(self.buckets),
            0..start_of((end - self.buckets).min(first)),
        ]
    }

    fn wrapped(&self, bucket: u32) -> u32 {
        bucket & (self.buckets as u32 - 1)
    }
}

/// Hands out the places of a stable sort by bucket.
pub(super) struct Places<'a>(&'a mut [u32]);

impl Places<'_> {
    pub(super) fn next_in(&mut self, bucket: u32) -> usize {
        let next = &mut self.0[bucket as usize];
        *next += 1;
        *next as usize - 1
    }
}
