//! Where both ends of a stream believe each enemy to be.
//!
//! A track carries on at the velocity that has been guessed for it. Each snapshot, a nudge brings it
//! back within a pixel of the truth and mends the guess. A nudge is measured from the track, so no
//! error builds up.

use super::EnemyView;
use crate::survivor::space::{PIXEL, Point, Rect};

/// Tracks keep to eighths of a pixel, which keeps keyframes small. This is one, in world units.
pub(super) const GRAIN: i32 = PIXEL / 8;
/// Nudges lead to the centres of a honeycomb, which covers the plane with a fifth fewer cells than
/// squares do. These are its widest spacings, in grains, that leave no point over a pixel from one.
const ACROSS: i32 = 14;
const DOWN: i32 = 11;
/// The sixteenths of a nudge that go into the velocity, by its ring. A small one is mostly
/// rounding, and a large one a real change of course.
const GAINS: [i32; 4] = [0, 4, 10, 12];
const MAX_VELOCITY: i32 = 1000;
/// Enemies share their motion within squares of 32 pixels, of which this many each way cover a view.
const SQUARE_SHIFT: u32 = (32 * PIXEL).ilog2();
const SQUARES: (usize, usize) = (64, 32);

/// Cells of the honeycomb: to the right, and down to the right.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Nudge(pub i32, pub i32);

impl Nudge {
    /// None if none is needed, even where another cell is nearer, as none is cheapest to send.
    pub(super) fn to_cover(miss: Point) -> Self {
        if miss.is_within(PIXEL, Point::ZERO) {
            return Self(0, 0);
        }
        let above = miss.y.div_euclid(DOWN * GRAIN);
        let [upper, lower] = [above, above + 1].map(|row| {
            let along = miss
                .x
                .wrapping_sub((row - 1).wrapping_mul(ACROSS * GRAIN / 2));
            Self(along.div_euclid(ACROSS * GRAIN), row)
        });
        let left_over = |nudge: Self| (miss - times(nudge.grains(), GRAIN)).length_squared();
        if left_over(upper) <= left_over(lower) {
            upper
        } else {
            lower
        }
    }

    /// How many cells away it leads.
    pub(super) const fn ring(self) -> usize {
        let across = self.0 as i64;
        let down = self.1 as i64;
        ((across.abs() + down.abs() + (across + down).abs()) / 2) as usize
    }

    fn grains(self) -> Point {
        times(Point::new(self.0, 0), ACROSS)
            + Point::new(self.1.wrapping_mul(ACROSS / 2), self.1.wrapping_mul(DOWN))
    }
}

/// How the crowd moves, by place, during one snapshot. Neighbours are carried and shoved together,
/// and a guess from all of them is less noisy than each one's own.
pub(super) struct Drift(Vec<Square>);

#[derive(Default, Clone, Copy)]
struct Square {
    tracks: i32,
    /// The sum of their velocities.
    flow: Point,
    /// The sum of the nudges that they have had so far.
    jolts: Point,
}

impl Drift {
    pub(super) fn of(tracks: &[Track]) -> Self {
        let mut drift = Self(vec![Square::default(); SQUARES.0 * SQUARES.1]);
        for track in tracks {
            let square = drift.at(track.enemy.at);
            square.tracks += 1;
            square.flow += track.velocity;
        }
        drift
    }

    /// A newcomer is taken to go with those round it.
    pub(super) fn welcome(&mut self, track: &mut Track) {
        let square = self.at(track.enemy.at);
        track.velocity = square.flow.scaled(1, square.tracks.max(1).into());
    }

    fn at(&mut self, at: Point) -> &mut Square {
        let [column, row] = [at.x, at.y].map(|units| (units >> SQUARE_SHIFT) as usize);
        &mut self.0[row % SQUARES.1 * SQUARES.0 + column % SQUARES.0]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Track {
    pub enemy: EnemyView,
    /// In grains a snapshot.
    pub velocity: Point,
}

impl Track {
    /// For an enemy that has just come into view. To the pixel is near enough, and shorter to send.
    pub(super) fn new(enemy: EnemyView) -> Self {
        let at = times(in_units_of(PIXEL, enemy.at), PIXEL);
        Self {
            enemy: EnemyView { at, ..enemy },
            velocity: Point::ZERO,
        }
    }

    /// Moves on by one snapshot, with the nudge that `choose` gives for the place that is expected.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        drift: &mut Drift,
        choose: impl FnOnce(Point) -> Nudge,
    ) -> Nudge {
        let square = drift.at(self.enemy.at);
        let mend = |own: i32, flow: i32, jolts: i32| {
            // In eighths. The more neighbours it has, the nearer to five eighths of the way to their mean.
            let pull = (flow - own * square.tracks) * 5 / (square.tracks + 3);
            own + ((pull + jolts + 4) >> 3)
        };
        let Point { x, y } = self.velocity;
        if self.velocity != Point::ZERO {
            self.velocity = Point::new(
                mend(x, square.flow.x, square.jolts.x),
                mend(y, square.flow.y, square.jolts.y),
            );
        }
        let expected = self.enemy.at + times(self.velocity, GRAIN);
        let nudge = choose(expected);
        self.enemy.at = expected + times(nudge.grains(), GRAIN);

        let jolt = bounded(nudge.grains());
        self.velocity = bounded(
            self.velocity + jolt.scaled(GAINS[nudge.ring().min(GAINS.len() - 1)].into(), 16),
        );
        square.jolts += jolt;
        nudge
    }
}

pub(super) fn bounded(grains: Point) -> Point {
    Rect::at(Point::ZERO).grown(MAX_VELOCITY).clamp(grains)
}

pub(super) fn in_units_of(unit: i32, point: Point) -> Point {
    let round = |units: i32| units.wrapping_add(unit / 2).div_euclid(unit);
    Point::new(round(point.x), round(point.y))
}

pub(super) fn times(point: Point, unit: i32) -> Point {
    Point::new(point.x.wrapping_mul(unit), point.y.wrapping_mul(unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_miss_has_a_nudge_that_leaves_at_most_a_pixel() {
        for miss in (-1000..1000).flat_map(|x| (-800..800).map(move |y| Point::new(x, y))) {
            assert!(
                times(Nudge::to_cover(miss).grains(), GRAIN).is_within(PIXEL, miss),
                "{miss:?}"
            );
        }
    }
}
