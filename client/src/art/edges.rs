//! This module draws the rims and shores where one terrain ends and the one below it shows.

use egui::{Color32, lerp};
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::layers::Layer;
use super::noise::hash_at;
use super::palette::{BLUE, GOLD, INK, LOAM, ORANGE, WATER};
use super::patterns::{Pattern, WAVE_FRAMES};

/// A shape's number has a bit for each corner of the tile that it covers.
pub(super) const SHAPES: u8 = 16;

/// A shape's squares are blurred over this many pixels, which rounds their corners.
const BLUR: f32 = 20.0;

/// The noise that roughens an edge has a random value once in this many pixels.
const NOISE_CELL: i32 = 4;
const NOISE_SALT: u32 = 77;

/// A bank shows for this many pixels below the land, as the world is seen a little from the south.
const BANK_HEIGHT: i32 = 2;
const FOAM_WIDTH: f32 = 1.0;
/// The foam lies this many pixels from the bank in each frame of the waves.
const FOAM_OFFSETS: [f32; WAVE_FRAMES as usize] = [0.0, 0.8, 1.6, 0.8];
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
        let inside_land = depth_at(shape, roughness, x, y);
        let inside_bank = depth_at(shape, roughness, x, y - BANK_HEIGHT);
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
pub(super) fn partial_colour_at(layer: Layer, shape: u8, x: i32, y: i32) -> Option<Color32> {
    let depth = depth_at(shape, layer.roughness(), x, y);
    if depth < 0.0 {
        return None;
    }
    match layer.rim().get(depth as usize) {
        Some(&rim_colour) => Some(rim_colour),
        None => Some(Pattern::new(layer, 0, 0).colour_at(x, y)),
    }
}

/// Returns roughly how many pixels inside a shape a point lies, which is negative outside it.
fn depth_at(shape: u8, roughness: f32, x: i32, y: i32) -> f32 {
    let corners = [0, 1, 2, 3].map(|bit| f32::from((shape >> bit) & 1));
    let coverage = blend_corners(corners, blurred_share(x), blurred_share(y));
    let jitter = roughness * (tiling_noise(x, y) - 0.5);
    (coverage - 0.5 + jitter) * BLUR
}

/// Returns how much a pixel belongs to the second half of the tile, from 0 to 1.
fn blurred_share(at: i32) -> f32 {
    let past_middle = at as f32 + 0.5 - TILE_PIXELS as f32 / 2.0;
    (past_middle / BLUR + 0.5).clamp(0.0, 1.0)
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
