//! This module draws the ground that is in view.
//!
//! Each sprite is centred where four tiles of the map meet, and `art/terrain.rs` explains why.

use std::ops::RangeInclusive;

use hordehall_shared::survivor::space::TILE_PIXELS;

use crate::art::{Art, Edge, Layer};
use crate::picture::Picture;

const HALF_TILE: i32 = TILE_PIXELS / 2;
const STEPS_PER_WAVE_FRAME: f64 = 14.0;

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
        let lowest = self.corners.into_iter().min().unwrap_or(Layer::Water);
        picture.put(
            art.terrain.whole(lowest, [self.x, self.y], wave_frame),
            self.at,
        );
        if self.corners == [lowest; 4] {
            return;
        }

        let mut edge = Edge::Blended;
        if lowest.is_liquid() {
            edge = Edge::Sharp;
            // Mud is the lowest layer that is not a liquid.
            let land = self.shape_of(Layer::Mud);
            picture.put(art.terrain.shore(lowest, land, wave_frame), self.at);
        }
        for layer in Layer::ALL {
            if layer > lowest && self.corners.contains(&layer) {
                picture.put(
                    art.terrain.partial(layer, edge, self.shape_of(layer)),
                    self.at,
                );
            }
        }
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
