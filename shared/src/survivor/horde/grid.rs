//! The grid is the index of a counting sort. It says which stretch of the horde's arrays lies in
//! which cell.
//!
//! The world is far too large for a bucket a cell, so rows of cells are laid end to end and
//! wrapped round a table sized by the enemy count. Neighbours in a row stay neighbours in the
//! table. Distant cells may share a bucket, which costs a few rejected candidates.

use std::ops::Range;

use crate::survivor::space::{PIXEL, Point, Rect};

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
    #[inline(always)]
    pub(super) fn of(at: Point) -> Self {
        Self {
            column: at.x.wrapping_sub(CORNER) as u32 / CELL_SIZE as u32,
            row: at.y.wrapping_sub(CORNER) as u32 / CELL_SIZE as u32,
        }
    }
}

/// A span is some cells that follow each other in one row.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub first_bucket: u32,
    pub cells: usize,
}

/// These are the indices of the enemies in a [`Span`].
pub(super) struct SpanIndices {
    pub main: Range<usize>,
    /// This is empty unless the span runs past the end of the table and goes on at its start.
    pub wrapped: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Grid {
    /// This is a power of two, so that wrapping is a mask.
    bucket_count: usize,
    /// The next row of cells begins this many buckets further on.
    row_stride: u32,
    /// Bucket `b` holds the enemies `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
}

impl Default for Grid {
    fn default() -> Self {
        let mut grid = Self {
            bucket_count: 0,
            row_stride: 0,
            starts: Vec::new(),
        };
        grid.resize(0);
        grid
    }
}

impl Grid {
    /// Sizes the grid for so many enemies. A sort must then fill in [`Self::ends_mut`].
    pub(super) fn resize(&mut self, enemy_count: usize) {
        let wanted = enemy_count * BUCKETS_PER_ENEMY;
        self.bucket_count = wanted.next_power_of_two().max(MIN_BUCKETS);
        // An odd stride shares no factor with the table's size, so rows begin in different buckets.
        self.row_stride = self.bucket_count.isqrt() as u32 | 1;
        self.starts.resize(self.bucket_count + 1, 0);
    }

    /// Returns, for each bucket, the index after that of its last enemy.
    pub(super) fn ends_mut(&mut self) -> &mut [u32] {
        &mut self.starts[1..]
    }

    #[inline(always)]
    pub(super) fn bucket(&self, cell: Cell) -> u32 {
        let row_start = cell.row.wrapping_mul(self.row_stride);
        self.wrap(row_start.wrapping_add(cell.column))
    }

    /// Cuts an area along the rows of cells. Returns each strip, with the enemies that may be in it.
    #[inline(always)]
    pub(super) fn rows_of(&self, area: Rect) -> impl Iterator<Item = (Rect, SpanIndices)> {
        let first = Cell::of(area.min);
        let last = Cell::of(area.max);
        let cells = last.column.abs_diff(first.column) as usize + 1;

        (first.row..last.row + 1).map(move |row| {
            let top = CORNER.wrapping_add_unsigned(row * CELL_SIZE as u32);
            let mut strip = area;
            strip.min.y = area.min.y.max(top);
            strip.max.y = area.max.y.min(top.saturating_add(CELL_SIZE - 1));

            let span = Span {
                first_bucket: self.bucket(Cell { row, ..first }),
                cells,
            };
            (strip, self.enemies_in(span))
        })
    }

    /// Returns how many enemies there were at the latest sort.
    pub(super) fn enemy_count(&self) -> usize {
        self.start_of(self.bucket_count)
    }

    /// Returns three spans, one for each row, that hold all cells round the buckets `first..=last`.
    /// Where those are far apart the spans are cut short, so that they do not overlap.
    #[inline(always)]
    pub(super) fn spans_around(&self, first: u32, last: u32) -> [Span; 3] {
        // Each span has one more cell at each end.
        let left = first.wrapping_sub(1);
        let cells = (last - first) as usize + 3;
        let stride = self.row_stride;

        let above = Span {
            first_bucket: self.wrap(left.wrapping_sub(stride)),
            cells: cells.min(stride as usize),
        };
        let middle = Span {
            first_bucket: self.wrap(left),
            cells: above.cells,
        };
        let below = Span {
            first_bucket: self.wrap(left.wrapping_add(stride)),
            cells: cells.min(self.bucket_count - 2 * stride as usize),
        };
        [above, middle, below]
    }

    #[inline(always)]
    pub(super) fn enemies_in(&self, span: Span) -> SpanIndices {
        let first = span.first_bucket as usize;
        let end = first + span.cells;
        if end <= self.bucket_count {
            return SpanIndices {
                main: self.start_of(first)..self.start_of(end),
                wrapped: 0..0,
            };
        }

        // A span that is longer than the table stops where it began.
        let wrapped_end = (end - self.bucket_count).min(first);
        SpanIndices {
            main: self.start_of(first)..self.start_of(self.bucket_count),
            wrapped: 0..self.start_of(wrapped_end),
        }
    }

    #[inline(always)]
    fn start_of(&self, bucket: usize) -> usize {
        self.starts[bucket] as usize
    }

    #[inline(always)]
    fn wrap(&self, bucket: u32) -> u32 {
        bucket & (self.bucket_count as u32 - 1)
    }
}
