//! A track is where both ends of a stream believe an enemy to be.
//!
//! This is dead reckoning. Each snapshot, a track moves on at the velocity that has been estimated
//! for it. A [`Correction`] then brings it back within a pixel of the truth, and improves the
//! estimate. A correction is measured from the track, so no error builds up.

use super::correction::{Correction, GRAIN};
use super::views::EnemyView;
use crate::survivor::space::{PIXEL, Point, Rect};

/// So many sixteenths of a correction go into the velocity, by its ring. A small correction is
/// mostly rounding, and a large one is a real change of course.
const GAIN_SIXTEENTHS: [i64; 4] = [0, 4, 10, 12];
/// No velocity is more than this many grains a snapshot along an axis.
const MAX_VELOCITY: i32 = 1000;

/// Enemies share their motion within squares of 32 pixels.
const SQUARE_SHIFT: u32 = (32 * PIXEL).ilog2();
/// So many squares cover a view. Positions beyond them wrap round.
const SQUARE_COLUMNS: usize = 64;
const SQUARE_ROWS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Track {
    pub enemy: EnemyView,
    /// The velocity is in grains a snapshot.
    pub velocity: Point,
}

impl Track {
    /// Starts to track an enemy that has just come into view.
    pub(super) fn new(mut enemy: EnemyView) -> Self {
        // The nearest pixel is near enough, and is shorter to send.
        enemy.at = enemy.at.in_units_of(PIXEL).times(PIXEL);
        Self {
            enemy,
            velocity: Point::ZERO,
        }
    }

    /// Moves on by one snapshot, to where the enemy is expected. `square` is the one that it
    /// leaves.
    #[inline(always)]
    pub(super) fn predict(&mut self, square: &Square) {
        // An enemy that stands still is taken to stay so, whatever its neighbours do.
        if self.velocity != Point::ZERO {
            self.velocity = square.blend(self.velocity);
        }
        self.enemy.at += self.velocity.times(GRAIN);
    }

    /// Corrects the latest prediction. `square` is the one that the prediction was made with.
    #[inline(always)]
    pub(super) fn correct(&mut self, correction: Correction, square: &mut Square) {
        self.enemy.at += correction.offset();

        let velocity_error = clamp_velocity(correction.in_grains());
        let ring = correction.ring().min(GAIN_SIXTEENTHS.len() - 1);
        let adjustment = velocity_error.scaled(GAIN_SIXTEENTHS[ring], 16);
        self.velocity = clamp_velocity(self.velocity + adjustment);
        square.correction_sum += velocity_error;
    }
}

pub(super) fn clamp_velocity(grains: Point) -> Point {
    let allowed = Rect::around(Point::ZERO, Point::new(MAX_VELOCITY, MAX_VELOCITY));
    allowed.clamp(grains)
}

/// The flow field says how the crowd moves in each square during one snapshot. Neighbours are
/// carried and shoved together, and an estimate from all of them is less noisy than each one's own.
pub(super) struct FlowField {
    squares: Vec<Square>,
}

impl FlowField {
    pub(super) fn of(tracks: &[Track]) -> Self {
        let mut field = Self {
            squares: vec![Square::default(); SQUARE_COLUMNS * SQUARE_ROWS],
        };
        for track in tracks {
            let square = field.square_at(track.enemy.at);
            square.track_count += 1;
            square.velocity_sum += track.velocity;
        }
        field
    }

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

#[derive(Default, Clone, Copy)]
pub(super) struct Square {
    track_count: i32,
    velocity_sum: Point,
    /// This sums the corrections that the square's tracks have had so far in this snapshot.
    correction_sum: Point,
}

impl Square {
    /// Draws a track's velocity towards its neighbours', and along with their corrections.
    #[inline(always)]
    fn blend(&self, velocity: Point) -> Point {
        Point {
            x: self.blend_axis(velocity.x, self.velocity_sum.x, self.correction_sum.x),
            y: self.blend_axis(velocity.y, self.velocity_sum.y, self.correction_sum.y),
        }
    }

    #[inline(always)]
    fn blend_axis(&self, velocity: i32, velocity_sum: i32, correction_sum: i32) -> i32 {
        // The more neighbours a track has, the nearer this is to five eighths of the way to their
        // mean velocity.
        let summed_differences = velocity_sum - velocity * self.track_count;
        let pull_eighths = summed_differences * 5 / (self.track_count + 3);

        // Adding a half and shifting rounds the eighths to the nearest whole grain.
        let change_eighths = pull_eighths + correction_sum;
        velocity + ((change_eighths + 4) >> 3)
    }
}
