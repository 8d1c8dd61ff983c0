//! How a hero walks. The server and a client's prediction both call [`Gait::walk`].

use serde::{Deserialize, Serialize};

use super::space::{Point, Rect};
use crate::map::{Map, Tile};

/// What a player wants during one step.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// A direction. One of length [`Self::FULL`] or more means full speed.
    pub x: i8,
    pub y: i8,
    pub attack: bool,
    pub pick: Option<Pick>,
}

/// Takes one of the upgrades on offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// The hero's picks so far, so that a second press cannot take a card of the next offer unseen.
    pub after: u16,
    pub card: u8,
}

impl Input {
    pub const FULL: i8 = 127;
    pub const IDLE: Self = Self {
        x: 0,
        y: 0,
        attack: false,
        pick: None,
    };

    /// Full speed, along each axis by the sign of its argument.
    pub const fn towards(x: i8, y: i8) -> Self {
        Self {
            x: x.signum() * Self::FULL,
            y: y.signum() * Self::FULL,
            ..Self::IDLE
        }
    }
}

/// What movement needs to know of a hero, in world units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gait {
    /// Distance per step, on ordinary ground.
    pub speed: u16,
    pub radius: u16,
}

impl Gait {
    /// Where one step leads.
    ///
    /// A hero is a circle that is pushed back out of water. That alone makes it slide along a
    /// shore and roll round a corner.
    pub fn walk(self, map: &Map, from: Point, input: Input) -> Point {
        // Less than the radius, so that a hero's centre never reaches water.
        let speed = (u32::from(self.speed) * u32::from(map.pace_percent(from.tile())) / 100)
            .min(u32::from(self.radius) * 7 / 8);
        let mut at = Rect::WORLD.clamp(from + stride(input, speed as i32));
        // An inner corner takes one push from each of its sides, and then a look to confirm.
        for _ in 0..3 {
            match self.nearest_obstacle(map, at) {
                Some(obstacle) => at = obstacle + (at - obstacle).with_length(self.radius.into()),
                None => return at,
            }
        }
        from
    }

    /// The nearest point of water, or of the boundary, that the hero overlaps.
    ///
    /// Nearest matters: pushing out of the next tile's corner first would snag on every seam.
    fn nearest_obstacle(self, map: &Map, at: Point) -> Option<Point> {
        // Short of the radius by more than a push's rounding, so that a push always clears.
        let reach = i32::from(self.radius) - 2;
        let area = Rect::at(at).grown(reach);
        let first = area.min.tile();
        let last = area.max.tile();
        (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| Tile { x, y }))
            .filter(|&tile| !map.is_ground(tile))
            .map(|tile| Rect::of_tile(tile).clamp(at))
            .filter(|point| point.is_within(reach, at))
            .min_by_key(|&point| (point - at).length_squared())
    }
}

fn stride(input: Input, speed: i32) -> Point {
    let direction = Point::new(input.x.into(), input.y.into());
    if direction.is_within(Input::FULL.into(), Point::ZERO) {
        direction.scaled(speed.into(), Input::FULL.into())
    } else {
        direction.with_length(speed)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::survivor::space::{PIXEL, TILE};

    const GAIT: Gait = Gait {
        speed: 2 * PIXEL as u16,
        radius: 7 * PIXEL as u16,
    };

    fn map(wrap: &str, grid: &str) -> Map {
        let text = format!("wrap={wrap}\nspawn=0,0\n[legend]\n.=grass\n~=water\n[grid]\n{grid}");
        Map::parse(&text, "").unwrap().map
    }

    fn walk(map: &Map, from: Point, input: Input, steps: usize) -> Point {
        (0..steps).fold(from, |at, _| GAIT.walk(map, at, input))
    }

    #[test]
    fn diagonals_are_as_fast_as_straight_lines() {
        let open = map("yes", ".");
        for (x, y) in [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
        ] {
            let end = walk(&open, Point::ZERO, Input::towards(x, y), 100);
            assert_eq!((end.x.signum(), end.y.signum()), (x.into(), y.into()));
            assert!(
                (end.length() - 200 * 256).abs() < 64,
                "{x},{y} went {}",
                end.length()
            );
        }
    }

    #[test]
    fn some_ground_slows_a_hero_and_some_speeds_it_up() {
        let distances = ["grass", "mud", "road"].map(|terrain| {
            let map = Map::parse(
                &format!("wrap=yes\nspawn=0,0\n[legend]\n.={terrain}\n[grid]\n."),
                "",
            )
            .unwrap()
            .map;
            walk(&map, Point::ZERO, Input::towards(1, 0), 100).pixels()[0]
        });
        assert_eq!(distances, [200, 130, 250]);
    }

    #[test]
    fn water_and_the_boundary_stop_a_hero() {
        let pond = map("no", "..~.");
        let start = Point::from_pixels(16, 16);
        assert_eq!(
            walk(&pond, start, Input::towards(1, 0), 200),
            Point::from_pixels(64 - 7, 16)
        );
        assert_eq!(
            walk(&pond, start, Input::towards(-1, -1), 200),
            Point::from_pixels(7, 7)
        );
    }

    #[test]
    fn a_hero_slides_along_a_shore_at_a_steady_pace_across_every_seam() {
        let shore = map("yes", ".\n.\n~");
        for direction in [-1, 1] {
            let mut at = Point::from_pixels(5, 64 - 7);
            for _ in 0..500 {
                let next = GAIT.walk(&shore, at, Input::towards(direction, 1));
                assert_eq!(next - at, Point::new(362 * i32::from(direction), 0));
                at = next;
            }
        }
    }

    #[test]
    fn a_hero_who_clips_a_corner_rolls_round_it() {
        let pond = map("no", ".....\n..~..\n.....");
        for overlap in 1..=6 {
            let end = walk(
                &pond,
                Point::from_pixels(16, 32 - 7 + overlap),
                Input::towards(1, 0),
                60,
            );
            assert!(
                end.x > 3 * TILE,
                "stuck at {end:?} with an overlap of {overlap} px"
            );
        }
    }

    #[test]
    fn a_hero_follows_a_stepped_shore() {
        let stairs = map("no", "......\n~.....\n~~....\n~~~...\n~~~~..\n~~~~~.");
        let end = walk(
            &stairs,
            Point::from_pixels(16, 25),
            Input::towards(1, 1),
            200,
        );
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
            let mut at = Point::from_pixels(16, 16);
            for (x, y, steps) in legs {
                for _ in 0..steps {
                    let input = Input { x, y, ..Input::IDLE };
                    let next = GAIT.walk(&marsh, at, input);
                    prop_assert_eq!(GAIT.walk(&marsh, at + far, input), next + far);
                    // Rolling round a corner stretches a step by at most 1 / sqrt(1 - (2/7)^2).
                    prop_assert!(next.is_within(i32::from(GAIT.speed) * 1045 / 1000, at));
                    for (dx, dy) in [(6, 0), (-6, 0), (0, 6), (0, -6)] {
                        prop_assert!(marsh.is_ground((next + Point::from_pixels(dx, dy)).tile()));
                    }
                    at = next;
                }
            }
        }
    }
}
