//! A track is where both ends of a stream believe an enemy to be.
//!
//! In each frame it moves as the rules would move its enemy. If that leaves it over a pixel from the
//! truth, a [`Correction`] brings it back. A correction is measured from the track, so no error
//! builds up.

use super::correction::{Correction, GRAIN};
use super::report::Upset;
use super::views::{Death, EnemyView, Pixel};
use crate::survivor::horde::{EASING_PARTS, velocity_to_cover};
use crate::survivor::space::{PIXEL, Point, Rect, thrown_by};

/// A velocity keeps to multiples of this, which keeps keyframes small.
pub(super) const VELOCITY_UNIT: i32 = 16;
const MAX_VELOCITY: i32 = 100 * PIXEL;
/// One part in so many of a correction goes into the velocity. A slight one is mostly rounding.
const SLIGHT_CORRECTION_PARTS: i32 = 16;
const CORRECTION_PARTS: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Track {
    pub enemy: EnemyView,
    /// The velocity is in world units a step.
    pub velocity: Point,
    /// This is what the latest frame had to say of it.
    pub upset: Upset,
}

/// One shove throws many enemies, all away from one place.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shove {
    pub from: Pixel,
    pub pixels: i16,
    /// It came just before this step of the frame, counted from 0.
    pub step: u32,
}

impl Track {
    /// Starts to track an enemy that has just come into view.
    pub(super) fn new(mut enemy: EnemyView) -> Self {
        // The nearest pixel is near enough, and is shorter to send.
        enemy.at = Pixel::from(enemy.at).into();
        Self {
            enemy,
            velocity: Point::ZERO,
            upset: Upset::None,
        }
    }

    /// The crowd is steered from here, half a step on, as the first step's push counts for most.
    #[inline(always)]
    pub(super) fn steering_point(&self) -> Point {
        self.enemy.at + self.velocity.in_units_of(2)
    }

    /// Returns where it will be if it keeps its velocity.
    #[inline(always)]
    pub(super) fn heading_for(&self, steps: u32) -> Point {
        self.enemy.at + self.velocity.times(steps as i32)
    }

    pub(super) fn foreseen_death(&self) -> Death {
        Death {
            enemy: self.enemy.id,
            at: self.heading_for(1).into(),
            kind: self.enemy.kind,
        }
    }

    /// Takes a frame's steps. With no wanted velocity it keeps the one that it has.
    #[inline(always)]
    pub(super) fn advance(&mut self, steps: u32, wanted: Option<Point>, shove: Option<Shove>) {
        let wanted = wanted.unwrap_or(self.velocity);
        match shove {
            None => self.walk(steps, wanted),
            Some(shove) => {
                let steps_before = shove.step.min(steps);
                self.walk(steps_before, wanted);
                let offset = thrown_by(self.enemy.at, shove.from.into(), shove.pixels);
                self.velocity = velocity_to_cover(offset);
                self.walk(steps - steps_before, wanted);
            }
        }
        self.enemy.at = self.enemy.at.in_units_of(GRAIN).times(GRAIN);
    }

    #[inline(always)]
    fn walk(&mut self, steps: u32, wanted: Point) {
        for _ in 0..steps {
            self.velocity += (wanted - self.velocity).in_units_of(EASING_PARTS);
            self.enemy.at += self.velocity;
        }
    }

    /// Ends the frame, with a correction that may be zero.
    #[inline(always)]
    pub(super) fn correct(&mut self, correction: Correction, is_slight: bool) {
        let offset = correction.offset();
        let change = if is_slight {
            offset.in_units_of(SLIGHT_CORRECTION_PARTS)
        } else {
            offset.in_units_of(CORRECTION_PARTS)
        };
        self.enemy.at += offset;
        self.set_velocity(self.velocity + change);
    }

    #[inline(always)]
    pub(super) fn set_velocity(&mut self, velocity: Point) {
        let allowed = Rect::around_circle(Point::ZERO, MAX_VELOCITY);
        let velocity = allowed.clamp(velocity);
        self.velocity = velocity.in_units_of(VELOCITY_UNIT).times(VELOCITY_UNIT);
    }
}
