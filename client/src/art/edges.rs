//! This module draws the rims and shores where one terrain ends and the one below it shows.

use egui::{Color32, lerp};
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::layers::Layer;
use super::noise::hash_at;
use super::palette::{BLUE, FLAGSTONE, GOLD, INK, LOAM, NIGHT, ORANGE, WATER};
use super::patterns::{Pattern, WAVE_FRAMES};

/// A shape's number has a bit for each corner of the tile that it covers.
pub(super) const SHAPES: u8 = 16;

/// A shape's squares are blurred over this many pixels, which rounds their corners.
const BLUR: f32 = 26.0;
/// A blur of a whole tile turns steps into slopes. That is only for where a hero can walk on both.
const BLENDING_BLUR: f32 = TILE_PIXELS as f32;
/// Two terrains are mingled over this many pixels.
const BLENDING_WIDTH: f32 = 9.0;
/// The face of a wall or a cliff is this many pixels high.
const FACE_HEIGHT: i32 = 14;

/// This says how a layer ends.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    /// It has a rim, and keeps close to the map's tiles, as it is where heroes are stopped.
    Sharp,
    Blended,
}

/// The noise that roughens an edge has a random value once in this many pixels.
const NOISE_CELL: i32 = 4;
const NOISE_SALT: u32 = 77;

/// A bank shows for this many pixels below the land, as the world is seen a little from the south.
const BANK_HEIGHT: i32 = 2;
const FOAM_WIDTH: f32 = 1.0;
/// The foam lies this many pixels from the bank in each frame of the waves.
const FOAM_OFFSETS: [f32; WAVE_FRAMES as usize] = [0.0, 0.6, 1.4, 2.2, 2.8, 2.2, 1.4, 0.6];
const SHALLOWS_WIDTH: f32 = 5.0;

pub(super) struct Shore {
    bank: Color32,
    foam: Color32,
    shallows: Color32,
}

/// These are the shores of water and of lava, in the order of their layers.
pub(super) const SHORES: [Shore; 2] = [
    Shore {
        bank: LOAM,
        foam: BLUE,
        shallows: WATER,
    },
    Shore {
        bank: INK,
        foam: GOLD,
        shallows: ORANGE,
    },
];

impl Shore {
    /// Returns a pixel of the shore round land of this `shape`, or `None` out in the deep.
    pub(super) fn colour_at(&self, shape: u8, wave: u32, x: i32, y: i32) -> Option<Color32> {
        let roughness = Layer::Sand.roughness();
        let inside_land = depth_at(shape, roughness, BLUR, x, y);
        let inside_bank = depth_at(shape, roughness, BLUR, x, y - BANK_HEIGHT);
        let from_bank = -inside_land.max(inside_bank);

        let foam_end = FOAM_WIDTH + FOAM_OFFSETS[wave as usize];
        let foam = foam_end - FOAM_WIDTH..foam_end;
        if from_bank <= 0.0 {
            Some(self.bank)
        } else if foam.contains(&from_bank) {
            Some(self.foam)
        } else if from_bank < SHALLOWS_WIDTH {
            Some(self.shallows)
        } else {
            None
        }
    }
}

/// Returns a pixel of a tile that `layer` covers only in part, or `None` outside its `shape`.
pub(super) fn partial_colour_at(
    layer: Layer,
    edge: Edge,
    shape: u8,
    [x, y]: [i32; 2],
) -> Option<Color32> {
    let roughness = layer.roughness();
    let surface = || Pattern::new(layer, 0, 0).colour_at(x, y);
    // Planks and walls have a straight edge wherever they are.
    if matches!(edge, Edge::Blended) && roughness > 0.0 && !layer.is_raised() {
        let grain = (hash_at(x / 2, y, NOISE_SALT) % 256) as f32 / 255.0 - 0.5;
        let depth = depth_at(shape, roughness, BLENDING_BLUR, x, y);
        return (depth > grain * BLENDING_WIDTH).then(surface);
    }

    let depth_of = |y| depth_at(shape, roughness, BLUR, x, y);
    let mut depth = depth_of(y);
    if layer.is_raised() && depth >= 1.0 {
        depth = depth.min(depth_of(y + FACE_HEIGHT) + 1.0);
        if depth < 1.0 {
            return Some(face_colour(layer, x, y));
        }
    }
    let rim = layer.rim().get(depth as usize);
    (depth >= 0.0).then(|| rim.copied().unwrap_or_else(surface))
}

/// A wall's face is of bricks, and a cliff's is split from top to bottom.
fn face_colour(layer: Layer, x: i32, y: i32) -> Color32 {
    let is_joint = match layer {
        Layer::Wall => y % 4 == 3 || (x + y / 4 * 4) % 8 == 0,
        _ => hash_at(x, (y + x * 3) / 9, NOISE_SALT).is_multiple_of(3),
    };
    if is_joint { NIGHT } else { FLAGSTONE }
}

/// Returns roughly how many pixels inside a shape a point lies, which is negative outside it.
fn depth_at(shape: u8, roughness: f32, blur: f32, x: i32, y: i32) -> f32 {
    let corners = [0, 1, 2, 3].map(|bit| f32::from((shape >> bit) & 1));
    let coverage = blend_corners(corners, blurred_share(x, blur), blurred_share(y, blur));
    let jitter = roughness * (tiling_noise(x, y) - 0.5);
    (coverage - 0.5 + jitter) * blur
}

/// Returns how much a pixel belongs to the second half of the tile, from 0 to 1.
fn blurred_share(at: i32, blur: f32) -> f32 {
    let past_middle = at as f32 + 0.5 - TILE_PIXELS as f32 / 2.0;
    (past_middle / blur + 0.5).clamp(0.0, 1.0)
}

/// Returns smooth noise from 0 to 1, which is the same on opposite sides of a tile.
fn tiling_noise(x: i32, y: i32) -> f32 {
    let column = x.div_euclid(NOISE_CELL);
    let row = y.div_euclid(NOISE_CELL);
    let corners = [
        lattice_value(column, row),
        lattice_value(column + 1, row),
        lattice_value(column, row + 1),
        lattice_value(column + 1, row + 1),
    ];

    let share_of_cell = |at: i32| at.rem_euclid(NOISE_CELL) as f32 / NOISE_CELL as f32;
    blend_corners(corners, share_of_cell(x), share_of_cell(y))
}

fn lattice_value(column: i32, row: i32) -> f32 {
    let cells_per_tile = TILE_PIXELS / NOISE_CELL;
    let column = column.rem_euclid(cells_per_tile);
    let row = row.rem_euclid(cells_per_tile);
    (hash_at(column, row, NOISE_SALT) % 256) as f32 / 255.0
}

/// Interpolates between the values at the corners of a square.
fn blend_corners(corners: [f32; 4], right: f32, down: f32) -> f32 {
    let [top_left, top_right, bottom_left, bottom_right] = corners;
    let top = lerp(top_left..=top_right, right);
    let bottom = lerp(bottom_left..=bottom_right, right);
    lerp(top..=bottom, down)
}
