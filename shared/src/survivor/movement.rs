//! This module decides how a hero gets over the ground and round water.

use serde::{Deserialize, Serialize};

use super::space::{Point, Rect};
use crate::map::{Map, Tile};

/// An inner corner takes one push from each of its sides, and then a third look to confirm.
const MAX_COLLISION_CHECKS: usize = 3;
/// A hero may overlap an obstacle by this many world units. That is more than a push's rounding, so
/// a push always clears the obstacle.
const COLLISION_SLACK: i32 = 2;

/// An input is what a player wants during one step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// `x` and `y` give a direction. One of length [`Self::FULL`] or more means full speed.
    pub x: i8,
    pub y: i8,
    /// The player asks for the storm.
    pub attack: bool,
    pub dash: bool,
}

impl Input {
    pub const FULL: i8 = 127;
    pub const IDLE: Self = Self::walking(0, 0);

    /// Returns an input that walks at full speed, along each axis by the sign of its argument.
    pub const fn towards(x: i8, y: i8) -> Self {
        Self::walking(x.signum() * Self::FULL, y.signum() * Self::FULL)
    }

    /// Returns an input that has this direction and does nothing else.
    pub(super) const fn walking(x: i8, y: i8) -> Self {
        Self {
            x,
            y,
            attack: false,
            dash: false,
        }
    }

    pub fn is_steered(self) -> bool {
        self.x != 0 || self.y != 0
    }

    /// Returns how far one step leads at this top speed, if nothing is in the way.
    fn offset(self, top_speed: i32) -> Point {
        let direction = Point::new(self.x.into(), self.y.into());
        if direction.is_within(Self::FULL.into(), Point::ZERO) {
            direction.scaled(top_speed.into(), Self::FULL.into())
        } else {
            direction.with_length(top_speed)
        }
    }
}

/// This is what movement needs to know of a hero, in world units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Walker {
    /// The hero covers this distance in a step, on ordinary ground.
    pub speed: u16,
    pub radius: u16,
}

impl Walker {
    /// Returns where one step leads.
    ///
    /// A hero is a circle that is pushed back out of water. That alone makes it slide along a
    /// shore and roll round a corner.
    pub(super) fn walk(self, map: &Map, from: Point, input: Input) -> Point {
        self.slide(map, from, input.offset(self.speed_at(map, from)))
    }

    /// Returns where it leads to cover a whole distance at once, whatever the ground's pace.
    pub(super) fn rush(self, map: &Map, from: Point, direction: Point, distance: i32) -> Point {
        let mut at = from;
        let mut left = distance;
        while left > 0 {
            let stride = left.min(self.longest_stride().max(1));
            at = self.slide(map, at, direction.with_length(stride));
            left -= stride;
        }
        at
    }

    fn slide(self, map: &Map, from: Point, offset: Point) -> Point {
        let mut at = Rect::WORLD.clamp(from + offset);

        for _ in 0..MAX_COLLISION_CHECKS {
            let Some(obstacle) = self.nearest_obstacle(map, at) else {
                return at;
            };
            at = obstacle + (at - obstacle).with_length(self.radius.into());
        }
        from
    }

    /// Returns where it leads to hold one input for so many steps.
    pub(super) fn walk_for(self, steps: usize, map: &Map, from: Point, input: Input) -> Point {
        let mut at = from;
        for _ in 0..steps {
            at = self.walk(map, at, input);
        }
        at
    }

    fn speed_at(self, map: &Map, at: Point) -> i32 {
        let on_terrain = u32::from(self.speed) * u32::from(map.pace_percent(at.tile())) / 100;
        (on_terrain as i32).min(self.longest_stride())
    }

    /// A stride is shorter than the radius, so that a hero's centre never reaches water.
    fn longest_stride(self) -> i32 {
        i32::from(self.radius) * 7 / 8
    }

    /// Returns the nearest point of water, or of the boundary, that the hero overlaps.
    ///
    /// Nearest matters: pushing out of the next tile's corner first would snag on every seam.
    fn nearest_obstacle(self, map: &Map, at: Point) -> Option<Point> {
        let reach = i32::from(self.radius) - COLLISION_SLACK;
        let area = Rect::around_circle(at, reach);
        let first = area.min.tile();
        let last = area.max.tile();

        let tiles = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Tile { x, y }));
        let contacts = tiles
            .filter(|&tile| !map.is_ground(tile))
            .map(|tile| Rect::of_tile(tile).clamp(at))
            .filter(|point| point.is_within(reach, at));
        at.nearest(contacts)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::survivor::space::{PIXEL, TILE};

    const WALKER: Walker = Walker {
        speed: 2 * PIXEL as u16,
        radius: 7 * PIXEL as u16,
    };

    fn map(wrap: &str, grid: &str) -> Map {
        let text = format!("wrap={wrap}\nspawn=0,0\n[legend]\n.=grass\n~=water\n[grid]\n{grid}");
        Map::parse(&text, "").unwrap().map
    }

    #[test]
    fn diagonals_are_as_fast_as_straight_lines() {
        let open = map("yes", ".");
        let straight = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let diagonal = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        for (x, y) in straight.into_iter().chain(diagonal) {
            let end = WALKER.walk_for(100, &open, Point::ZERO, Input::towards(x, y));
            assert_eq!(end.x.signum(), i32::from(x));
            assert_eq!(end.y.signum(), i32::from(y));
            let distance = end.length();
            assert!((distance - 200 * 256).abs() < 64, "{x},{y} went {distance}");
        }
    }

    #[test]
    fn some_ground_slows_a_hero_and_some_speeds_it_up() {
        for (terrain, pixels) in [("grass", 200), ("mud", 130), ("road", 250)] {
            let text = format!("wrap=yes\nspawn=0,0\n[legend]\n.={terrain}\n[grid]\n.");
            let map = Map::parse(&text, "").unwrap().map;
            let end = WALKER.walk_for(100, &map, Point::ZERO, Input::towards(1, 0));
            assert_eq!(end.pixels()[0], pixels, "on {terrain}");
        }
    }

    #[test]
    fn water_and_the_boundary_stop_a_hero() {
        let pond = map("no", "..~.");
        let start = Point::from_pixels(16, 16);

        let at_water = WALKER.walk_for(200, &pond, start, Input::towards(1, 0));
        assert_eq!(at_water, Point::from_pixels(64 - 7, 16));

        let in_corner = WALKER.walk_for(200, &pond, start, Input::towards(-1, -1));
        assert_eq!(in_corner, Point::from_pixels(7, 7));
    }

    #[test]
    fn a_hero_slides_along_a_shore_at_a_steady_pace_across_every_seam() {
        let shore = map("yes", ".\n.\n~");
        for direction in [-1, 1] {
            let mut at = Point::from_pixels(5, 64 - 7);
            for _ in 0..500 {
                let next = WALKER.walk(&shore, at, Input::towards(direction, 1));
                assert_eq!(next - at, Point::new(362 * i32::from(direction), 0));
                at = next;
            }
        }
    }

    #[test]
    fn a_hero_who_clips_a_corner_rolls_round_it() {
        let pond = map("no", ".....\n..~..\n.....");
        for overlap in 1..=6 {
            let start = Point::from_pixels(16, 32 - 7 + overlap);
            let end = WALKER.walk_for(60, &pond, start, Input::towards(1, 0));
            assert!(
                end.x > 3 * TILE,
                "stuck at {end:?} with an overlap of {overlap} px"
            );
        }
    }

    #[test]
    fn a_hero_follows_a_stepped_shore() {
        let stairs = map("no", "......\n~.....\n~~....\n~~~...\n~~~~..\n~~~~~.");
        let start = Point::from_pixels(16, 25);
        let end = WALKER.walk_for(200, &stairs, start, Input::towards(1, 1));
        assert_eq!(end.tile(), Tile { x: 5, y: 5 });
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn no_input_enters_water_or_leaps_and_far_out_is_like_home(
            legs in prop::collection::vec((any::<i8>(), any::<i8>(), 1..40usize), 40),
        ) {
            let marsh = map("yes", "..~.\n.~..\n....\n~.~~");
            let far = Point::new(-20_000 * TILE, 20_000 * TILE);
            // Rolling round a corner stretches a step by at most 1 / sqrt(1 - (2/7)^2).
            let longest_step = i32::from(WALKER.speed) * 1045 / 1000;

            let mut at = Point::from_pixels(16, 16);
            for (x, y, steps) in legs {
                let input = Input::walking(x, y);
                for _ in 0..steps {
                    let next = WALKER.walk(&marsh, at, input);
                    prop_assert_eq!(WALKER.walk(&marsh, at + far, input), next + far);
                    prop_assert!(next.is_within(longest_step, at));
                    for (dx, dy) in [(6, 0), (-6, 0), (0, 6), (0, -6)] {
                        let edge = next + Point::from_pixels(dx, dy);
                        prop_assert!(marsh.is_ground(edge.tile()));
                    }
                    at = next;
                }
            }
        }
    }
}
