//! This module lays out a benchmark's crowd, and finds where the horde has drifted from that
//! layout.
//!
//! The crowd fills one or more square fields. Each field is a grid of blocks, and each block should
//! hold an equal share of the enemies.

use rand::{Rng, RngExt};

use crate::survivor::horde::Horde;
use crate::survivor::space::{PIXEL, Point, TILE};

const BLOCK_PIXELS: i32 = 160;
const BLOCK_SIDE: i32 = BLOCK_PIXELS * PIXEL;
/// Fields, and the heroes who share a field, stand in rows of this many.
const PER_ROW: i32 = 4;
const FIELD_SPACING: i32 = 5000 * TILE;
/// Each field adds this much to the spacing, so that the fields do not line up on the horde's grid.
const FIELD_SKEW: i32 = 777;

#[derive(Default)]
pub(super) struct Crowd {
    field_corners: Vec<Point>,
    blocks_per_side: i32,
    enemy_count: usize,
}

/// An imbalance says what it takes to make the horde even again.
pub(super) struct Imbalance {
    /// The enemies with these indices are in an overfull block, or in none.
    pub surplus: Vec<usize>,
    /// Each of these is the corner of a block that should get one more enemy.
    pub vacancies: Vec<Point>,
}

impl Crowd {
    pub(super) fn new(enemy_count: usize, square_pixels_each: usize, field_count: usize) -> Self {
        let side_pixels = (enemy_count * square_pixels_each / field_count).isqrt() as i32;
        let nearest_whole_blocks = (side_pixels + BLOCK_PIXELS / 2) / BLOCK_PIXELS;
        Self {
            field_corners: (0..field_count as i32).map(field_corner).collect(),
            blocks_per_side: nearest_whole_blocks.max(1),
            enemy_count,
        }
    }

    pub(super) fn square_pixels(&self) -> f64 {
        let side_pixels = f64::from(self.blocks_per_side * BLOCK_PIXELS);
        self.field_corners.len() as f64 * side_pixels.powi(2)
    }

    pub(super) fn centre_of_field(&self, nth: usize) -> Point {
        let half_side = self.field_side() / 2;
        self.field_corners[nth] + Point::new(half_side, half_side)
    }

    /// Cuts the first field into a square for each possible hero, and returns the centre of one.
    pub(super) fn spot_in_first_field(&self, nth: usize) -> Point {
        let column = nth as i32 % PER_ROW;
        let row = nth as i32 / PER_ROW;
        let in_half_squares = Point::new(2 * column + 1, 2 * row + 1);
        in_half_squares.scaled(self.field_side().into(), (2 * PER_ROW).into())
    }

    pub(super) fn imbalance(&self, horde: &Horde) -> Imbalance {
        let corners = self.block_corners();
        let share = self.enemy_count.div_ceil(corners.len().max(1));
        // A block may hold a little more than its share before any of its enemies are moved.
        let capacity = share + share / 8 + 1;

        let mut counts = vec![0; corners.len()];
        let mut surplus = Vec::new();
        for (index, (at, _)) in horde.iter().enumerate() {
            match self.block_at(at) {
                Some(block) if counts[block] < capacity => counts[block] += 1,
                _ => surplus.push(index),
            }
        }

        // The blocks are filled level by level, so the emptiest come first.
        let mut vacancies = Vec::new();
        for level in 0..share {
            for (&corner, &count) in corners.iter().zip(&counts) {
                if count <= level {
                    vacancies.push(corner);
                }
            }
        }
        let settled: usize = counts.iter().sum();
        vacancies.truncate(self.enemy_count.saturating_sub(settled));

        Imbalance { surplus, vacancies }
    }

    fn field_side(&self) -> i32 {
        self.blocks_per_side * BLOCK_SIDE
    }

    fn block_corners(&self) -> Vec<Point> {
        let mut corners = Vec::new();
        for &field in &self.field_corners {
            for row in 0..self.blocks_per_side {
                for column in 0..self.blocks_per_side {
                    corners.push(field + Point::new(column, row).times(BLOCK_SIDE));
                }
            }
        }
        corners
    }

    /// Returns the index, among [`Self::block_corners`], of the block that holds a position.
    fn block_at(&self, at: Point) -> Option<usize> {
        let side = self.blocks_per_side;
        for (field, &corner) in (0..).zip(&self.field_corners) {
            let offset = at - corner;
            let column = offset.x.div_euclid(BLOCK_SIDE);
            let row = offset.y.div_euclid(BLOCK_SIDE);
            if (0..side).contains(&column) && (0..side).contains(&row) {
                return Some(((field * side + row) * side + column) as usize);
            }
        }
        None
    }
}

fn field_corner(nth: i32) -> Point {
    let spacing = FIELD_SPACING + FIELD_SKEW * nth;
    Point::new(nth % PER_ROW, nth / PER_ROW).times(spacing)
}

pub(super) fn random_point_in_block(corner: Point, rng: &mut impl Rng) -> Point {
    let x = rng.random_range(0..BLOCK_SIDE);
    let y = rng.random_range(0..BLOCK_SIDE);
    corner + Point::new(x, y)
}
