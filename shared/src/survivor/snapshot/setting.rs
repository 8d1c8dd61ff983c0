//! A setting is what both ends know of a frame before they come to its horde.

use super::arrivals::Border;
use super::crowd::Crowd;
use super::forces::{Physics, Speedometer, Throw};
use super::lists::FrameContext;
use super::tracks::{Shove, Track};
use super::views::HeroView;
use crate::survivor::MAX_HEROES;
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::STEPS_PER_SNAPSHOT;

/// A track this near to the border is not steered, as some who push it may be beyond.
const EDGE_WIDTH: i32 = 14 * PIXEL;

pub(super) struct Setting<'a> {
    frame: FrameContext,
    reach: Point,
    speedometer: Speedometer<'a>,
    heroes: &'a [HeroView],
}

impl<'a> Setting<'a> {
    pub(super) fn new(frame: FrameContext, physics: &'a Physics, heroes: &'a [HeroView]) -> Self {
        Self {
            frame,
            reach: physics.reach,
            speedometer: Speedometer::new(physics),
            heroes,
        }
    }

    pub(super) fn origin(&self) -> Point {
        self.frame.origin
    }

    pub(super) fn area(&self) -> Rect {
        Rect::around(self.origin(), self.reach)
    }

    pub(super) fn border(&self) -> Border {
        Border::new(self.origin(), self.reach)
    }

    /// After a longer gap nothing could be foreseen anyway.
    pub(super) fn steps(&self) -> u32 {
        self.frame.elapsed_steps.min(STEPS_PER_SNAPSHOT)
    }

    /// The tracks are those that the frame before left round `old_origin`.
    pub(super) fn steer(&self, crowd: &mut Crowd, tracks: &[Track], old_origin: Point) {
        let known = Rect::around(old_origin, self.reach).grown(-EDGE_WIDTH);
        crowd.steer(tracks, self.quarries(), self.origin(), |track| {
            let is_known = known.contains(track.enemy.at);
            self.speedometer.speed_of(&track.enemy) * f32::from(is_known)
        });
    }

    /// A track that has just begun is taken to be walking to the nearest hero.
    pub(super) fn start_walking(&self, track: &mut Track) {
        let at = track.enemy.at;
        let way = at.nearest(self.quarries()).unwrap_or(at) - at;
        track.set_velocity(way.with_length(self.speedometer.speed_of(&track.enemy) as i32));
    }

    pub(super) fn shove_of(&self, throw: &Throw) -> Shove {
        let steps_ago = self.frame.tick.0.wrapping_sub(throw.tick.0);
        Shove {
            from: throw.from,
            pixels: throw.pixels,
            step: self.steps().saturating_sub(steps_ago.saturating_add(1)),
        }
    }

    /// Returns where the heroes are whom the horde is after.
    fn quarries(&self) -> impl Iterator<Item = Point> {
        let fighting = self.heroes.iter().filter(|hero| hero.is_fighting());
        fighting.take(MAX_HEROES).map(|hero| hero.at)
    }
}
