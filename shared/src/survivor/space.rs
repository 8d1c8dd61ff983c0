//! Positions in fixed point, so that they are as exact 20,000 tiles out as at the origin.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::map::{Map, Tile};

/// World units to a pixel.
pub const PIXEL: i32 = 256;
pub const TILE_PIXELS: i32 = 32;
pub const TILE: i32 = TILE_PIXELS * PIXEL;
/// Where even an endless map ends, nine hours' walk from the origin. Within it, and for some way
/// beyond, the difference of two points fits an `i32` and its square an `i64`.
pub(crate) const WORLD_EDGE: i32 = 120_000 * TILE;

/// A place, or the way from one place to another, in world units. `y` grows downwards.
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
        Self::new(x.wrapping_mul(PIXEL), y.wrapping_mul(PIXEL))
    }

    /// The nearest whole pixel.
    pub fn pixels(self) -> [i32; 2] {
        [self.x, self.y].map(|units| units.wrapping_add(PIXEL / 2).div_euclid(PIXEL))
    }

    pub(crate) fn centre_of(tile: Tile) -> Self {
        Self::new(tile.x * TILE + TILE / 2, tile.y * TILE + TILE / 2)
    }

    pub fn tile(self) -> Tile {
        Tile {
            x: self.x.div_euclid(TILE),
            y: self.y.div_euclid(TILE),
        }
    }

    pub fn dot(self, other: Self) -> i64 {
        (i64::from(self.x) * i64::from(other.x))
            .saturating_add(i64::from(self.y) * i64::from(other.y))
    }

    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub fn length(self) -> i64 {
        self.length_squared().isqrt()
    }

    pub fn is_within(self, distance: i32, of: Self) -> bool {
        (self - of).length_squared() <= i64::from(distance).pow(2)
    }

    /// Multiplies by a fraction, rounding towards zero so that no direction is favoured.
    pub(crate) fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |units: i32| (i64::from(units) * numerator / denominator) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// `part` in `whole` of a turn from the right, clockwise on screen.
    ///
    /// By Bhaskara's whole-number sine, as a platform's own differs from machine to machine.
    pub(crate) fn on_circle(radius: i32, part: u64, whole: u64) -> Self {
        const HALF: i64 = 2048;
        let angle = (part % whole.max(1) * 2 * HALF as u64 / whole.max(1)) as i64;
        let sine = |angle: i64| {
            let within = angle % HALF;
            let sign = 1 - angle / HALF % 2 * 2;
            let bulge = within * (HALF - within);
            (sign * (bulge << 20) / (5 * HALF * HALF - 4 * bulge)) as i32
        };
        Self::new(sine(angle + HALF / 2), sine(angle)).with_length(radius)
    }

    /// A quarter turn on.
    pub fn turned(self) -> Self {
        Self::new(self.y.wrapping_neg(), self.x)
    }

    /// The same direction at another length. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        // In floats, as a whole-number length is too coarse for short offsets. IEEE 754 fixes
        // the result of each of these operations, so it is the same on every machine.
        let now = (self.length_squared() as f64).sqrt().max(1.0);
        let scale = |units: i32| (f64::from(units) * f64::from(length) / now).round() as i32;
        Self::new(scale(self.x), scale(self.y))
    }
}

// Wrapping, so that nonsense from a peer or a file gives a wrong place rather than a panic.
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

/// A rectangle that includes its edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub(crate) const WORLD: Self = Self {
        min: Point::new(-WORLD_EDGE, -WORLD_EDGE),
        max: Point::new(WORLD_EDGE, WORLD_EDGE),
    };

    pub fn around(centre: Point, half_size: Point) -> Self {
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    pub fn at(point: Point) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub(crate) fn of_tile(tile: Tile) -> Self {
        Self::around(Point::centre_of(tile), Point::new(TILE / 2, TILE / 2))
    }

    /// Everything inside a map's boundary.
    pub fn of_map(map: &Map) -> Self {
        if map.wraps() {
            return Self::WORLD;
        }
        Self {
            min: Point::ZERO,
            max: Point::new(
                map.width() as i32 * TILE - 1,
                map.height() as i32 * TILE - 1,
            ),
        }
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        let margin = Point::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn clamp(self, point: Point) -> Point {
        Point::new(
            point.x.max(self.min.x).min(self.max.x),
            point.y.max(self.min.y).min(self.max.y),
        )
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub(crate) fn area(self) -> u64 {
        let side = |min: i32, max: i32| u64::from(max.abs_diff(min)) + 1;
        side(self.min.x, self.max.x) * side(self.min.y, self.max.y)
    }

    /// What is left without `hole`, as up to four rectangles that do not overlap.
    pub(crate) fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let part = |left, top, right, bottom| {
            self.intersection(Self {
                min: Point::new(left, top),
                max: Point::new(right, bottom),
            })
        };
        let parts = match self.intersection(hole) {
            None => [Some(self), None, None, None],
            Some(Self { min, max }) => [
                part(i32::MIN, i32::MIN, i32::MAX, min.y - 1),
                part(i32::MIN, max.y + 1, i32::MAX, i32::MAX),
                part(i32::MIN, min.y, min.x - 1, max.y),
                part(max.x + 1, min.y, i32::MAX, max.y),
            ],
        };
        parts.into_iter().flatten()
    }
}
