//! Neighbours are carried, thrown and struck together, so each tells much about the next. This
//! module keeps what both ends know of each square of the view during one frame.

use std::cell::RefCell;

use super::odds::Precedent;
use crate::survivor::space::{PIXEL, Point};

const SQUARE_SHIFT: u32 = (32 * PIXEL).ilog2();
/// So many squares cover a view. Positions beyond them wrap round.
const SQUARE_COLUMNS: usize = 64;
const SQUARE_ROWS: usize = 32;

/// Velocities and jolts are in grains a frame.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Square {
    /// These two are of all its tracks, as the frame before left them.
    track_count: i32,
    velocity_sum: Point,

    /// So many of its tracks have been moved in this frame. The rest of the fields are of those.
    pub moved_count: usize,
    /// Their velocities have changed by about this much, beyond what was expected.
    pub jolt: Point,
    pub unrest: i32,
    pub struck: Precedent,
    pub turned: Precedent,
}

impl Square {
    /// The more tracks there are, the nearer this is to `strength` times the way from `velocity`
    /// to their mean.
    #[inline(always)]
    pub(super) fn pull_on(&self, velocity: Point, strength: i32) -> Point {
        let summed_differences = self.velocity_sum - velocity.times(self.track_count);
        let Point { x, y } = summed_differences.times(strength);
        let divisor = self.track_count + 3;
        Point::new(x / divisor, y / divisor)
    }
}

/// One of these serves frame after frame. A view touches few of its squares, so only those are
/// wiped.
#[derive(Debug, Default)]
pub(super) struct FlowField {
    squares: Vec<Square>,
    /// The squares with these indices have tracks.
    used: Vec<usize>,
}

thread_local! {
    /// One field serves every stream that the thread codes, and so stays in the cache.
    static FLOW: RefCell<FlowField> = RefCell::default();
}

impl FlowField {
    pub(super) fn lend<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        FLOW.with_borrow_mut(work)
    }

    /// Begins a frame, with the position and the velocity of each track.
    pub(super) fn begin(&mut self, motions: impl Iterator<Item = (Point, Point)>) {
        self.squares
            .resize(SQUARE_COLUMNS * SQUARE_ROWS, Square::default());
        for index in self.used.drain(..) {
            self.squares[index] = Square::default();
        }

        for (at, velocity) in motions {
            let index = square_index(at);
            let square = &mut self.squares[index];
            if square.track_count == 0 {
                self.used.push(index);
            }
            square.track_count += 1;
            square.velocity_sum += velocity;
        }
    }

    /// `at` must be one of the positions that the frame began with.
    pub(super) fn square_at(&mut self, at: Point) -> &mut Square {
        &mut self.squares[square_index(at)]
    }

    /// Returns the mean velocity round a position, which is the best guess for a new track there.
    pub(super) fn velocity_at(&self, at: Point) -> Point {
        let square = &self.squares[square_index(at)];
        square
            .velocity_sum
            .scaled(1, square.track_count.max(1).into())
    }
}

fn square_index(at: Point) -> usize {
    let column = (at.x >> SQUARE_SHIFT) as usize % SQUARE_COLUMNS;
    let row = (at.y >> SQUARE_SHIFT) as usize % SQUARE_ROWS;
    row * SQUARE_COLUMNS + column
}
