//! A track is where both ends of a stream believe an enemy to be.
//!
//! This is dead reckoning. Each snapshot, a track moves on at the velocity that has been estimated
//! for it. A [`Correction`] then brings it back within a pixel of the truth, and improves the
//! estimate. A correction is measured from the track, so no error builds up.

use super::alphabet::Report;
use super::correction::{Correction, GRAIN};
use super::flow::Square;
use super::odds::{Outlook, Precedent, UNREST_LEVELS};
use super::views::EnemyView;
use crate::survivor::space::{PIXEL, Point, Rect};

// These weights are in sixteenths. They were fitted to recordings of one, two and eight heroes.

/// A velocity is drawn towards its neighbours' by so much, at each level of unrest. In a calm crowd
/// their mean is less noisy than a track's own.
const PULLS: [i32; UNREST_LEVELS] = [24, 16, 14, 12, 10, 8, 6, 4];
/// It also loses so much, as an enemy that has been thrown soon slows down.
const DRAGS: [i32; UNREST_LEVELS] = [0, 0, 0, 1, 2, 3, 4, 6];
/// So much of a correction goes into the velocity, by its ring. A small correction is mostly
/// rounding, and a large one is a real change of course.
const GAINS: [i32; 4] = [0, 5, 15, 19];
/// So much of each track's jolt goes into its square's, by how many came before it.
const JOLT_WEIGHTS: [i32; 4] = [9, 6, 4, 3];
/// A forecast takes so much of its unrest from the square, and the rest from the track.
const SQUARE_UNREST_WEIGHT: i32 = 13;
/// So much of a correction goes into the unrest of both.
const CORRECTION_UNREST_WEIGHT: i32 = 5;

/// No velocity is more than this many grains a snapshot along an axis.
const MAX_VELOCITY: i32 = 1000;
/// Unrest is in sixteenths of a ring, and no correction counts for more rings than this.
const MAX_UNREST_RING: usize = 15;
const FIRST_UNREST: i32 = 16;
pub(super) const MAX_UNREST: i32 = 16 * MAX_UNREST_RING as i32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Track {
    pub enemy: EnemyView,
    /// The velocity is in grains a snapshot.
    pub velocity: Point,
    /// This is a running mean of how far off its predictions and its neighbours' have been.
    pub unrest: i32,
}

/// A forecast is what both ends expect of a track in this frame.
pub(super) struct Forecast {
    pub at: Point,
    pub outlook: Outlook,
    velocity: Point,
    /// The velocity would be this if nothing had jolted the square.
    undisturbed: Point,
    unrest: i32,
}

impl Track {
    /// Starts to track an enemy that has just come into view.
    pub(super) fn new(mut enemy: EnemyView) -> Self {
        // The nearest pixel is near enough, and is shorter to send.
        enemy.at = enemy.at.in_units_of(PIXEL).times(PIXEL);
        Self {
            enemy,
            velocity: Point::ZERO,
            unrest: FIRST_UNREST,
        }
    }

    /// `square` is the one that the track is leaving.
    #[inline(always)]
    pub(super) fn forecast(&self, square: &Square) -> Forecast {
        let unrest = match square.moved_count {
            0 => self.unrest,
            _ => self.unrest + sixteenths(square.unrest - self.unrest, SQUARE_UNREST_WEIGHT),
        };
        let unrest_level = level_of(unrest);

        let mut undisturbed = Point::ZERO;
        let mut velocity = Point::ZERO;
        // An enemy that stands still is taken to stay so, whatever its neighbours do.
        if self.velocity != Point::ZERO {
            let pull = square.pull_on(self.velocity, PULLS[unrest_level]);
            let drag = self.velocity.times(DRAGS[unrest_level]);
            undisturbed = self.velocity + (pull - drag).in_units_of(16);
            velocity = undisturbed + square.jolt;
        }

        Forecast {
            at: self.enemy.at + velocity.times(GRAIN),
            outlook: Outlook {
                unrest_level,
                struck: square.struck,
                turned: square.turned,
            },
            velocity,
            undisturbed,
            unrest,
        }
    }

    /// Moves to where the enemy is, and teaches the square what its next track should expect.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        forecast: &Forecast,
        correction: Correction,
        report: Report,
        square: &mut Square,
    ) {
        self.enemy.at = forecast.at + correction.offset();
        self.enemy.is_struck = report.is_struck;

        let ring = correction.ring().min(MAX_UNREST_RING);
        let gain = GAINS[ring.min(GAINS.len() - 1)];
        let adjustment = clamp_velocity(correction.in_grains()).times(gain);
        self.velocity = clamp_velocity(forecast.velocity + adjustment.in_units_of(16));

        let surprise = 16 * ring as i32 - forecast.unrest;
        self.unrest = forecast.unrest + sixteenths(surprise, CORRECTION_UNREST_WEIGHT);
        square.unrest = self.unrest;

        let jolt = self.velocity - forecast.undisturbed;
        let weight = JOLT_WEIGHTS[square.moved_count.min(JOLT_WEIGHTS.len() - 1)];
        square.jolt += (jolt - square.jolt).times(weight).in_units_of(16);
        square.moved_count += 1;
        square.struck = Precedent::of(report.is_struck);
        square.turned = Precedent::of(report.has_turned);
    }
}

/// Level 1 begins at half a ring, and every second level after it at twice as much.
fn level_of(unrest: i32) -> usize {
    let level = (unrest.pow(2) >> 5 | 1).ilog2() as usize;
    level.min(UNREST_LEVELS - 1)
}

fn sixteenths(of: i32, count: i32) -> i32 {
    (of * count + 8) >> 4
}

pub(super) fn clamp_velocity(grains: Point) -> Point {
    let allowed = Rect::around(Point::ZERO, Point::new(MAX_VELOCITY, MAX_VELOCITY));
    allowed.clamp(grains)
}
