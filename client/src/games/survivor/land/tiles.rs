//! This module says what lies on each tile of the world, also beyond a map's boundary.

use hordehall_shared::map::{Map, Tile};
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::place::Place;
use crate::art::{Layer, hash_at};
use crate::picture::Sprite;

/// A shore or a wall may stray this far into the next tile.
const FOOTPRINT_MARGIN: i32 = 2;

pub(super) struct Tiles<'a> {
    map: &'a Map,
    layers: Vec<Layer>,
    pub place: &'static Place,
    seed: u32,
}

/// A piece is a sprite of the scenery at its place in the world, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub sprite: Sprite,
    pub centre: [i32; 2],
    pub is_mirrored: bool,
}

impl Piece {
    /// Returns the tiles that it lies over.
    pub(super) fn footprint(self) -> impl Iterator<Item = Tile> {
        let [x, y] = self.centre;
        let span = |centre: i32, size: i32| {
            let reach = size / 2 + FOOTPRINT_MARGIN;
            (centre - reach).div_euclid(TILE_PIXELS)..=(centre + reach).div_euclid(TILE_PIXELS)
        };
        let columns = span(x, self.sprite.width);
        span(y, self.sprite.height).flat_map(move |y| columns.clone().map(move |x| Tile { x, y }))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        let [x, y] = self.centre;
        let [other_x, other_y] = other.centre;
        2 * (x - other_x).abs() < self.sprite.width + other.sprite.width
            && 2 * (y - other_y).abs() < self.sprite.height + other.sprite.height
    }
}

impl<'a> Tiles<'a> {
    pub(super) fn new(map: &'a Map, place: &'static Place, seed: u32) -> Self {
        Self {
            map,
            layers: map.terrains().iter().map(Layer::of).collect(),
            place,
            seed,
        }
    }

    pub(super) fn layer_at(&self, x: i32, y: i32) -> Layer {
        if let Some(index) = self.map.terrain_index(Tile { x, y }) {
            return self.layers[index];
        }
        let beyond = |at: i32, length: u32| (-at).max(at + 1 - length as i32);
        let tiles_out = beyond(x, self.map.width()).max(beyond(y, self.map.height()));
        match self.place.border {
            Some(border) if tiles_out == 1 => border,
            // A cliff's far side wanders.
            Some(Layer::Cliff)
                if tiles_out == 2 && !self.roll(x / 3, y / 3, 0).is_multiple_of(3) =>
            {
                Layer::Cliff
            }
            _ => self.place.outland,
        }
    }

    pub(super) fn is_ground(&self, tile: Tile) -> bool {
        self.map.is_ground(tile)
    }

    /// Returns a number that looks random, and is the same in every window of the match.
    pub(super) fn roll(&self, x: i32, y: i32, salt: u32) -> u32 {
        hash_at(x, y, self.seed.wrapping_add(salt.wrapping_mul(0x9e37_79b9)))
    }
}
