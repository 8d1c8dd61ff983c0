//! Positions are in fixed point, so that they are as exact 20,000 tiles out as at the origin.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::map::{Map, Tile};

/// A pixel is this many world units.
pub const PIXEL: i32 = 256;
pub const TILE_PIXELS: i32 = 32;
pub const TILE: i32 = TILE_PIXELS * PIXEL;
/// Even an endless map ends here, nine hours' walk from the origin. Within it, and for some way
/// beyond, the difference of two points fits an `i32` and its square an `i64`.
const WORLD_EDGE: i32 = 120_000 * TILE;
/// Angles are whole numbers, and this one is 180 degrees.
const HALF_TURN: i64 = 2048;

/// Converts a length from world units to the whole pixels that views carry, rounding down.
pub(super) fn whole_pixels(units: i32) -> u16 {
    (units / PIXEL) as u16
}

/// A point is a position, or the offset between two positions, in world units. `y` grows downwards.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self::new(x, y).times(PIXEL)
    }

    /// Returns the x and y of the nearest whole pixel.
    pub fn pixels(self) -> [i32; 2] {
        let nearest = self.in_units_of(PIXEL);
        [nearest.x, nearest.y]
    }

    /// Divides by `unit`, which is a power of two, rounding to the nearest whole number.
    #[inline(always)]
    pub(super) const fn in_units_of(self, unit: i32) -> Self {
        debug_assert!(unit.count_ones() == 1);
        Self {
            x: self.x.wrapping_add(unit / 2) >> unit.ilog2(),
            y: self.y.wrapping_add(unit / 2) >> unit.ilog2(),
        }
    }

    pub const fn times(self, factor: i32) -> Self {
        Self::new(self.x.wrapping_mul(factor), self.y.wrapping_mul(factor))
    }

    pub(super) fn centre_of(tile: Tile) -> Self {
        Self::new(tile.x * TILE + TILE / 2, tile.y * TILE + TILE / 2)
    }

    pub fn tile(self) -> Tile {
        Tile {
            x: self.x.div_euclid(TILE),
            y: self.y.div_euclid(TILE),
        }
    }

    pub(super) fn dot(self, other: Self) -> i64 {
        let along_x = i64::from(self.x) * i64::from(other.x);
        let along_y = i64::from(self.y) * i64::from(other.y);
        along_x.saturating_add(along_y)
    }

    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub(super) fn length(self) -> i64 {
        self.length_squared().isqrt()
    }

    pub(super) fn distance_squared(self, other: Self) -> i64 {
        (self - other).length_squared()
    }

    pub fn is_within(self, distance: i32, of: Self) -> bool {
        self.distance_squared(of) <= i64::from(distance).pow(2)
    }

    /// Returns the candidate that is nearest to this point. The first wins a tie.
    pub(super) fn nearest(self, candidates: impl Iterator<Item = Self>) -> Option<Self> {
        candidates.min_by_key(|candidate| candidate.distance_squared(self))
    }

    /// Multiplies by a fraction, rounding towards zero so that no direction is favoured.
    pub(super) fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self {
            x: (i64::from(self.x) * numerator / denominator) as i32,
            y: (i64::from(self.y) * numerator / denominator) as i32,
        }
    }

    /// Returns the offset that lies `part / whole` of a turn from the right, clockwise on screen.
    pub(super) fn on_circle(radius: i32, part: u64, whole: u64) -> Self {
        let whole = whole.max(1);
        let angle = (part % whole * 2 * HALF_TURN as u64 / whole) as i64;
        let cosine = sine(angle + HALF_TURN / 2);
        Self::new(cosine, sine(angle)).with_length(radius)
    }

    /// Returns this offset after `part / whole` of a turn, clockwise on screen.
    pub(super) fn turned(self, part: u8, whole: u8) -> Self {
        const UNIT: i32 = 1 << 16;
        let turn = Self::on_circle(UNIT, part.into(), whole.into());
        let along = self.scaled(turn.x.into(), UNIT.into());
        along + self.perpendicular().scaled(turn.y.into(), UNIT.into())
    }

    /// Returns the point that is nearest to this one on the stretch from `start` by `way`.
    pub(super) fn nearest_along(self, start: Self, way: Self) -> Self {
        const PARTS: i64 = 1 << 12;
        let part_length = (way.length_squared() / PARTS).max(1);
        let parts = (self - start).dot(way) / part_length;
        start + way.scaled(parts.clamp(0, PARTS), PARTS)
    }

    /// Returns this offset after a quarter turn, clockwise on screen.
    pub(super) fn perpendicular(self) -> Self {
        Self::new(self.y.wrapping_neg(), self.x)
    }

    /// Returns the same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        // This uses floats, as a whole-number length is too coarse for short offsets. IEEE 754
        // fixes the result of each of these operations, so it is the same on every machine.
        let old_length = (self.length_squared() as f64).sqrt().max(1.0);
        let new_length = f64::from(length);
        Self {
            x: (f64::from(self.x) * new_length / old_length).round() as i32,
            y: (f64::from(self.y) * new_length / old_length).round() as i32,
        }
    }
}

/// Returns how far a hit from `from` throws what is at `at`. A pull, of negative `pixels`, ends at
/// its middle.
pub(super) fn thrown_by(at: Point, from: Point, pixels: i16) -> Point {
    let away = at - from;
    let mut distance = i32::from(pixels) * PIXEL;
    if distance < 0 {
        distance = distance.max((away.length() as i32).wrapping_neg());
    }
    away.with_length(distance)
}

/// Returns the direction of one shot of a fan. The first flies `ahead`, and the rest to each side in
/// turn, each one part in `spread` further out than its neighbour.
pub(super) fn fan_out(ahead: Point, nth: u8, spread: i64) -> Point {
    let nth = i64::from(nth);
    let place = if nth % 2 == 1 {
        (nth + 1) / 2
    } else {
        -nth / 2
    };
    ahead + ahead.perpendicular().scaled(place, spread)
}

/// Returns the sine of an angle of 0 or more, where 65,536 stands for 1.
///
/// This is Bhaskara's approximation in whole numbers, as a platform's own sine differs from machine
/// to machine.
fn sine(angle: i64) -> i32 {
    let within_half = angle % HALF_TURN;
    let parabola = within_half * (HALF_TURN - within_half);
    let magnitude = (parabola << 20) / (5 * HALF_TURN * HALF_TURN - 4 * parabola);

    let in_first_half = angle % (2 * HALF_TURN) < HALF_TURN;
    if in_first_half {
        magnitude as i32
    } else {
        -magnitude as i32
    }
}

// Sums wrap, so that nonsense from a peer or a file gives a wrong position rather than a panic.
impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// A rectangle includes its edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub(super) const WORLD: Self = Self {
        min: Point::new(-WORLD_EDGE, -WORLD_EDGE),
        max: Point::new(WORLD_EDGE, WORLD_EDGE),
    };

    pub(super) fn around(centre: Point, half_size: Point) -> Self {
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    /// Returns the smallest square that holds a circle.
    pub(super) fn around_circle(centre: Point, radius: i32) -> Self {
        Self::at(centre).grown(radius)
    }

    pub(super) fn at(point: Point) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub(super) fn of_tile(tile: Tile) -> Self {
        Self::around(Point::centre_of(tile), Point::new(TILE / 2, TILE / 2))
    }

    /// Returns everything inside a map's boundary.
    pub fn of_map(map: &Map) -> Self {
        if map.wraps() {
            return Self::WORLD;
        }
        let width = map.width() as i32 * TILE;
        let height = map.height() as i32 * TILE;
        Self {
            min: Point::ZERO,
            max: Point::new(width - 1, height - 1),
        }
    }

    pub(super) fn grown(self, margin: i32) -> Self {
        let margin = Point::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    #[inline(always)]
    pub fn contains(self, point: Point) -> bool {
        // `&` does not branch as `&&` would, and in a crowd these tests are hard to predict.
        let is_across = (self.min.x <= point.x) & (point.x <= self.max.x);
        is_across & (self.min.y <= point.y) & (point.y <= self.max.y)
    }

    /// Returns the point of the rectangle that is nearest to `point`.
    pub fn clamp(self, point: Point) -> Point {
        Point {
            x: point.x.max(self.min.x).min(self.max.x),
            y: point.y.max(self.min.y).min(self.max.y),
        }
    }

    /// Returns the smallest rectangle that holds both.
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        if min.x > max.x || min.y > max.y {
            return None;
        }
        Some(Self { min, max })
    }

    pub(super) fn area(self) -> u64 {
        let width = u64::from(self.max.x.abs_diff(self.min.x)) + 1;
        let height = u64::from(self.max.y.abs_diff(self.min.y)) + 1;
        width * height
    }

    /// Returns what is left without `hole`, as up to four rectangles that do not overlap.
    pub(super) fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let parts = match self.intersection(hole) {
            None => [Some(self), None, None, None],
            Some(Self { min, max }) => {
                let above = self.cropped(i32::MIN, i32::MIN, i32::MAX, min.y - 1);
                let below = self.cropped(i32::MIN, max.y + 1, i32::MAX, i32::MAX);
                let left = self.cropped(i32::MIN, min.y, min.x - 1, max.y);
                let right = self.cropped(max.x + 1, min.y, i32::MAX, max.y);
                [above, below, left, right]
            }
        };
        parts.into_iter().flatten()
    }

    fn cropped(self, left: i32, top: i32, right: i32, bottom: i32) -> Option<Self> {
        self.intersection(Self {
            min: Point::new(left, top),
            max: Point::new(right, bottom),
        })
    }
}
