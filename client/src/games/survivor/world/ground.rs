//! This module draws the ground that is in view.
//!
//! Each sprite is centred where four tiles of the map meet, and `art/terrain.rs` explains why.

use std::ops::RangeInclusive;

use hordehall_shared::map::{Map, Tile};
use hordehall_shared::survivor::space::TILE_PIXELS;

use crate::art::{Art, Layer, hash_at};
use crate::picture::Picture;

const HALF_TILE: i32 = TILE_PIXELS / 2;
const STEPS_PER_WAVE_FRAME: f64 = 18.0;
const DECORATED_ONE_IN: u32 = 6;
/// A decoration lies fewer than this many pixels from its cell's corner, across and down.
const DECORATION_SPREAD: u8 = 24;

/// A cell is the square of ground round the top left corner of the tile at `x` and `y`.
struct Cell {
    x: i32,
    y: i32,
    /// This is the cell's own top left corner in the picture.
    at: [i32; 2],
    /// These are the layers of the top left, top right, bottom left and bottom right tiles.
    corners: [Layer; 4],
}

/// Fills the picture with ground. The world's pixel at `left` and `top` lies in its corner.
pub(crate) fn draw_ground(
    picture: &mut Picture,
    art: &Art,
    map: &Map,
    [left, top]: [i32; 2],
    tick: f64,
) {
    let layers: Vec<Layer> = map.terrains().iter().map(Layer::of).collect();
    let layer_at = |x, y| match map.terrain_index(Tile { x, y }) {
        Some(index) => layers[index],
        None => Layer::Beyond,
    };
    draw_layers(picture, art, layer_at, [left, top], tick);
}

/// Does as [`draw_ground`] does, for ground that has no map.
pub(crate) fn draw_layers(
    picture: &mut Picture,
    art: &Art,
    layer_at: impl Fn(i32, i32) -> Layer,
    [left, top]: [i32; 2],
    tick: f64,
) {
    let wave_frame = (tick / STEPS_PER_WAVE_FRAME) as u32;
    let [width, height] = picture.size();

    for y in cells_covering(top, height) {
        for x in cells_covering(left, width) {
            let at = [
                x * TILE_PIXELS - HALF_TILE - left,
                y * TILE_PIXELS - HALF_TILE - top,
            ];
            let corners = [
                layer_at(x - 1, y - 1),
                layer_at(x, y - 1),
                layer_at(x - 1, y),
                layer_at(x, y),
            ];
            let cell = Cell { x, y, at, corners };
            cell.draw(picture, art, wave_frame);
        }
    }
}

/// Returns the cells along one axis that cover `length` of the world's pixels from `start`.
fn cells_covering(start: i32, length: i32) -> RangeInclusive<i32> {
    let cell_of = |pixel: i32| (pixel + HALF_TILE).div_euclid(TILE_PIXELS);
    cell_of(start)..=cell_of(start + length)
}

impl Cell {
    /// Fills the cell with its lowest layer, and lays the edges of the higher ones over it.
    fn draw(&self, picture: &mut Picture, art: &Art, wave_frame: u32) {
        let lowest = self.corners.into_iter().min().unwrap_or(Layer::Beyond);
        let noise = hash_at(self.x, self.y, 1);
        picture.put(art.terrain.whole(lowest, noise, wave_frame), self.at);

        if self.corners == [lowest; 4] {
            if let Some(name) = lowest.decoration()
                && (noise >> 8).is_multiple_of(DECORATED_ONE_IN)
            {
                self.draw_decoration(picture, art, name);
            }
            return;
        }

        if lowest.is_liquid() {
            // Mud is the lowest layer that is not a liquid.
            let land = self.shape_of(Layer::Mud);
            picture.put(art.terrain.shore(lowest, land, wave_frame), self.at);
        }
        for layer in Layer::ALL {
            if layer > lowest && self.corners.contains(&layer) {
                picture.put(art.terrain.partial(layer, self.shape_of(layer)), self.at);
            }
        }
    }

    fn draw_decoration(&self, picture: &mut Picture, art: &Art, name: &str) {
        let [across, down, variant, _] = hash_at(self.x, self.y, 2).to_le_bytes();
        let [left, top] = self.at;
        let x = left + i32::from(across % DECORATION_SPREAD);
        let y = top + i32::from(down % DECORATION_SPREAD);
        picture.put(art.figure(name).frame(variant.into()), [x, y]);
    }

    /// Returns a bit for each corner, which is set if the corner is of this layer or a higher one.
    fn shape_of(&self, layer: Layer) -> u8 {
        let mut shape = 0;
        for (bit, &corner) in self.corners.iter().enumerate() {
            shape |= u8::from(corner >= layer) << bit;
        }
        shape
    }
}
