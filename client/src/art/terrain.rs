//! This module cuts the ground's tiles from each terrain's pattern.
//!
//! A drawn tile sits on the point where four map tiles meet, and terrains are stacked in layers.
//! Each layer then needs only sixteen shapes, one for each set of those four that it covers, for
//! all shores and edges to join up.

use egui::Color32;
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::atlas::Atlas;
use super::edges::{self, Edge, SHAPES, SHORES, Shore};
use super::layers::Layer;
use super::noise::hash_at;
use super::patterns::{LIQUID_BLOCK, Pattern, WAVE_FRAMES};
use super::pixmap::Pixmap;
use crate::picture::Sprite;

/// Each layer has this many whole tiles, so that the ground does not visibly repeat.
const VARIANTS: u32 = 6;

/// A liquid's tile has a sprite for each frame of its waves, and any other has one.
type Frames = Vec<Sprite>;

pub(crate) struct TerrainArt {
    /// These are indexed by layer, and then by variant.
    whole: Vec<Vec<Frames>>,
    /// These are indexed by layer, by edge, and then by shape.
    partial: Vec<[Vec<Sprite>; 2]>,
    /// These are indexed by liquid, and then by the shape of the land.
    shores: Vec<Vec<Frames>>,
}

impl TerrainArt {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        let mut whole = Vec::new();
        let mut partial = Vec::new();
        for layer in Layer::ALL {
            whole.push(add_whole_tiles(atlas, layer));
            partial.push(
                [Edge::Sharp, Edge::Blended].map(|edge| add_partial_tiles(atlas, layer, edge)),
            );
        }

        let mut shores = Vec::new();
        for shore in &SHORES {
            shores.push(add_shore_tiles(atlas, shore));
        }

        Self {
            whole,
            partial,
            shores,
        }
    }

    /// Returns a tile that is all of one layer, for this column and row. Any `wave` will do.
    pub(crate) fn whole(&self, layer: Layer, [x, y]: [i32; 2], wave: u32) -> Sprite {
        let [columns, rows] = LIQUID_BLOCK;
        let variant = if layer.is_liquid() {
            (x.rem_euclid(columns) + columns * y.rem_euclid(rows)) as u32
        } else {
            hash_at(x, y, 1)
        };
        let variants = &self.whole[layer as usize];
        let frames = &variants[(variant % VARIANTS) as usize];
        frames[wave as usize % frames.len()]
    }

    /// Returns a tile that covers the corners whose bits are set in `shape`.
    ///
    /// From the lowest bit, they are the top left, top right, bottom left and bottom right.
    pub(crate) fn partial(&self, layer: Layer, edge: Edge, shape: u8) -> Sprite {
        self.partial[layer as usize][edge as usize][usize::from(shape)]
    }

    /// Returns the bank and foam that go between a liquid and land of this shape.
    pub(crate) fn shore(&self, liquid: Layer, shape: u8, wave: u32) -> Sprite {
        let frames = &self.shores[liquid as usize][usize::from(shape)];
        frames[(wave % WAVE_FRAMES) as usize]
    }
}

fn add_whole_tiles(atlas: &mut Atlas, layer: Layer) -> Vec<Frames> {
    let frame_count = if layer.is_liquid() { WAVE_FRAMES } else { 1 };
    let mut variants = Vec::new();
    for variant in 0..VARIANTS {
        let mut frames = Vec::new();
        for wave in 0..frame_count {
            let pattern = Pattern::new(layer, variant, wave);
            let picture = tile(|x, y| Some(pattern.colour_at(x, y)));
            frames.push(atlas.add(&picture));
        }
        variants.push(frames);
    }
    variants
}

fn add_partial_tiles(atlas: &mut Atlas, layer: Layer, edge: Edge) -> Vec<Sprite> {
    let mut shapes = Vec::new();
    for shape in 0..SHAPES {
        let picture = tile(|x, y| edges::partial_colour_at(layer, edge, shape, [x, y]));
        shapes.push(atlas.add(&picture));
    }
    shapes
}

fn add_shore_tiles(atlas: &mut Atlas, shore: &Shore) -> Vec<Frames> {
    let mut shapes = Vec::new();
    for shape in 0..SHAPES {
        let mut frames = Vec::new();
        for wave in 0..WAVE_FRAMES {
            let picture = tile(|x, y| shore.colour_at(shape, wave, x, y));
            frames.push(atlas.add(&picture));
        }
        shapes.push(frames);
    }
    shapes
}

fn tile(colour_at: impl Fn(i32, i32) -> Option<Color32>) -> Pixmap {
    Pixmap::from_fn(TILE_PIXELS, TILE_PIXELS, colour_at)
}
