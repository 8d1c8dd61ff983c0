//! This module colours each terrain's surface. Slow ground is lumpy, and fast is paved or streaked.

use egui::{Color32, vec2};
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::cracks::{Cracks, Plate};
use super::layers::Layer;
use super::noise::hash_at;
use super::palette::{
    ASH, BARK, DEEP, DUSK, EMBER, FERN, FLAGSTONE, FROST, GLAZE, GOLD, GRASS, ICE, LOAM, MOSS,
    NIGHT, ORANGE, RIME, SAND, SILT, SLATE, SOIL, WATER, WINE,
};

pub(super) const WAVE_FRAMES: u32 = 8;
/// A liquid's variants fit together as a block of so many tiles across and down.
pub(super) const LIQUID_BLOCK: [i32; 2] = [3, 2];

const RIPPLES: Cracks = Cracks {
    cell_size: vec2(32.0, 16.0),
    period: [3, 4],
};
const LAVA_CRUST: Cracks = Cracks {
    cell_size: vec2(24.0, 16.0),
    period: [4, 4],
};
const ROCKS: Cracks = Cracks {
    cell_size: vec2(16.0, 16.0),
    period: [2, 2],
};

/// Adding this to a coordinate gives a second set of specks, which is unrelated to the first.
const ELSEWHERE: i32 = 64;

/// A pattern is the surface of one whole tile.
pub(super) struct Pattern {
    layer: Layer,
    variant: u32,
    wave: u32,
    salt: u32,
}

impl Pattern {
    pub(super) fn new(layer: Layer, variant: u32, wave: u32) -> Self {
        Self {
            layer,
            variant,
            wave,
            salt: variant * 16 + layer as u32,
        }
    }

    /// Returns a pixel's colour. Each layer has its details first, and its plain colour last.
    pub(super) fn colour_at(&self, x: i32, y: i32) -> Color32 {
        match self.layer {
            Layer::Water => self.water(x, y),
            Layer::Lava => self.lava(x, y),
            Layer::Mud => MUD_PUDDLES.colour_at(x, y, self.salt),

            Layer::Sand if self.is_speck(x / 3, y, 22) => SILT,
            Layer::Sand => SAND,

            Layer::Ice if self.is_speck(x + y, x / 8, 26) => RIME,
            Layer::Ice if self.is_speck(x + y, x / 4 + ELSEWHERE, 190) => ICE,
            Layer::Ice => GLAZE,

            Layer::Ash if self.is_speck(x / 2, y, 20) => DUSK,
            Layer::Ash if self.is_speck(x, y + ELSEWHERE, 500) => WINE,
            Layer::Ash => NIGHT,

            Layer::Dirt if self.is_speck(x / 2, y, 14) => LOAM,
            Layer::Dirt if self.is_speck(x, y + ELSEWHERE, 170) => SILT,
            Layer::Dirt => SOIL,

            Layer::Moss if self.is_speck(x / 2, y, 16) => GRASS,
            Layer::Moss if self.is_speck(x + ELSEWHERE, y / 2, 110) => NIGHT,
            Layer::Moss => MOSS,

            Layer::Grass if self.is_speck(x, y / 2, 90) => FERN,
            Layer::Grass if self.is_speck(x + ELSEWHERE, (y + 1) / 2, 13) => MOSS,
            Layer::Grass => GRASS,

            Layer::Snow if self.is_speck(x / 2, y, 120) => RIME,
            Layer::Snow if self.is_speck(x / 4 + ELSEWHERE, y, 40) => FLAGSTONE,
            Layer::Snow => FROST,

            Layer::Drift => SNOW_HEAPS.colour_at(x, y, self.salt),
            Layer::Road => self.cobbles(x, y),
            Layer::Stone => self.flagstones(x, y),
            Layer::Rubble => RUBBLE_STONES.colour_at(x, y, self.salt),
            Layer::Planks => self.planks(x, y),
            Layer::Cliff => rock(x, y),
            Layer::Wall if is_last_pixel(x + y / 8 * 8, 16) || is_last_pixel(y, 8) => FLAGSTONE,
            Layer::Wall => SLATE,
        }
    }

    /// Picks one place in `one_in`. Dividing a coordinate stretches the specks along that axis.
    fn is_speck(&self, x: i32, y: i32, one_in: u32) -> bool {
        hash_at(x, y, self.salt).is_multiple_of(one_in)
    }

    fn plate_of_liquid(&self, cracks: &Cracks, x: i32, y: i32) -> Plate {
        let [columns, _] = LIQUID_BLOCK;
        let left = self.variant as i32 % columns * TILE_PIXELS;
        let top = self.variant as i32 / columns * TILE_PIXELS;
        cracks.plate_at(left + x, top + y, self.wave as f32 / WAVE_FRAMES as f32)
    }

    fn water(&self, x: i32, y: i32) -> Color32 {
        let plate = self.plate_of_liquid(&RIPPLES, x, y);
        // Light gathers where three ripples meet, which is far from any plate's point.
        if plate.to_crack < 0.05 && plate.offset.length() > 0.66 {
            GLAZE
        } else if plate.to_crack < 0.1 && plate.offset.length() > 0.4 {
            WATER
        } else {
            DEEP
        }
    }

    fn lava(&self, x: i32, y: i32) -> Color32 {
        let plate = self.plate_of_liquid(&LAVA_CRUST, x, y);
        let dither = if (x + y) % 2 == 0 { 0.04 } else { 0.0 };
        match plate.to_crack + dither {
            ..0.05 if plate.offset.length() > 0.66 => GOLD,
            ..0.09 if plate.offset.length() > 0.45 => ORANGE,
            ..0.2 => EMBER,
            ..0.42 => WINE,
            _ => LOAM,
        }
    }

    fn cobbles(&self, x: i32, y: i32) -> Color32 {
        const WIDTH: i32 = 8;
        const HEIGHT: i32 = 4;
        let row = y / HEIGHT;
        let staggered_x = x + row * WIDTH / 2;

        if is_last_pixel(staggered_x, WIDTH) || is_last_pixel(y, HEIGHT) {
            SOIL
        } else if y % HEIGHT == 0 && self.is_speck(x / 4, row, 9) {
            SAND
        } else {
            SILT
        }
    }

    fn flagstones(&self, x: i32, y: i32) -> Color32 {
        const SIDE: i32 = 16;
        let row = y / SIDE;
        let staggered_x = (x + row * SIDE / 2) % TILE_PIXELS;
        if is_last_pixel(staggered_x, SIDE) || is_last_pixel(y, SIDE) {
            return NIGHT;
        }

        // Only the top row's slabs lie whole on this tile, so only they may be darker.
        let is_dark_slab = row == 0 && self.is_speck(staggered_x / SIDE, 99, 4);
        let is_speck = self.is_speck(staggered_x, y, 30);
        // A speck is dark on a light slab, and light on a dark one.
        if is_dark_slab == is_speck {
            FLAGSTONE
        } else {
            DUSK
        }
    }

    fn planks(&self, x: i32, y: i32) -> Color32 {
        const HEIGHT: i32 = 8;
        const STAGGER: i32 = 12;
        let row = y / HEIGHT;
        let staggered_x = x + row * STAGGER;

        if is_last_pixel(y, HEIGHT) || is_last_pixel(staggered_x, TILE_PIXELS) {
            LOAM
        } else if y % HEIGHT == 0 || self.is_speck(x / 4, y, 16) {
            BARK
        } else {
            SOIL
        }
    }
}

fn rock(x: i32, y: i32) -> Color32 {
    let plate = ROCKS.plate_at(x, y, 0.0);
    if plate.to_crack < 0.1 {
        return NIGHT;
    }
    match plate.offset.x * 0.5 + plate.offset.y {
        ..-0.2 => ASH,
        ..0.22 => SLATE,
        _ => DUSK,
    }
}

/// The last pixel of a stone or a plank is the joint between it and the next.
fn is_last_pixel(at: i32, size: i32) -> bool {
    at % size == size - 1
}

/// Lumps are ovals, of which most cells of a grid have one.
struct Lumps {
    cell_width: i32,
    cell_height: i32,
    top: Color32,
    middle: Color32,
    bottom: Color32,
    ground: Color32,
}

const MUD_PUDDLES: Lumps = Lumps {
    cell_width: 16,
    cell_height: 8,
    top: NIGHT,
    middle: NIGHT,
    bottom: SOIL,
    ground: LOAM,
};

const SNOW_HEAPS: Lumps = Lumps {
    cell_width: 16,
    cell_height: 8,
    top: ASH,
    middle: RIME,
    bottom: FROST,
    ground: RIME,
};

const RUBBLE_STONES: Lumps = Lumps {
    cell_width: 8,
    cell_height: 8,
    top: SAND,
    middle: SILT,
    bottom: NIGHT,
    ground: LOAM,
};

impl Lumps {
    const SHARE_OF_CELLS: f32 = 0.7;
    /// A radius is a share of the cell.
    const MIN_RADIUS: f32 = 0.22;
    const RADIUS_RANGE: f32 = 0.2;

    fn colour_at(&self, x: i32, y: i32, salt: u32) -> Color32 {
        // Each byte of the cell's hash is one roll, from 0 to 1.
        let hash = hash_at(x / self.cell_width, y / self.cell_height, salt);
        let rolls = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let [size_roll, x_roll, y_roll, presence_roll] = rolls;

        let radius = Self::MIN_RADIUS + Self::RADIUS_RANGE * size_roll;
        let from_centre = |at: i32, cell_size: i32, roll: f32| {
            let in_cell = ((at % cell_size) as f32 + 0.5) / cell_size as f32;
            let spare_room = 1.0 - 2.0 * radius;
            in_cell - radius - roll * spare_room
        };
        let across = from_centre(x, self.cell_width, x_roll);
        let is_inside = |y: i32| across.hypot(from_centre(y, self.cell_height, y_roll)) < radius;

        let has_lump = presence_roll < Self::SHARE_OF_CELLS;
        if !has_lump || !is_inside(y) {
            self.ground
        } else if !is_inside(y + 1) {
            self.bottom
        } else if !is_inside(y - 1) {
            self.top
        } else {
            self.middle
        }
    }
}
