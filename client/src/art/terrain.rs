//! Ground tiles, cut from the patterns in `layers.rs`.
//!
//! A drawn tile sits on the point where four map tiles meet, and terrains are stacked in layers.
//! Each layer then needs only sixteen shapes, one for each set of those four that it covers, for
//! all shores and edges to join up.

use egui::Color32;
use hordehall_shared::survivor::space::TILE_PIXELS as SIZE;

use super::palette::*;
use super::pixmap::{Pixmap, scatter};
use super::{Atlas, Layer};
use crate::picture::Sprite;

const VARIANTS: u32 = 6;
pub(super) const WAVE_FRAMES: u32 = 4;
/// A shape's number has a bit for each corner: top left, top right, bottom left, bottom right.
const SHAPES: u8 = 16;

pub(crate) struct TerrainArt {
    /// By layer, then variant, then frame.
    whole: Vec<Vec<Vec<Sprite>>>,
    /// By layer, then shape.
    partial: Vec<Vec<Sprite>>,
    /// By liquid, then the shape of the land, then frame.
    shores: Vec<Vec<Vec<Sprite>>>,
}

impl TerrainArt {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        let mut tile = |colour: &dyn Fn(i32, i32) -> Option<Color32>| {
            atlas.add(&Pixmap::from_fn(SIZE, SIZE, colour))
        };
        let mut art = Self {
            whole: Vec::new(),
            partial: Vec::new(),
            shores: Vec::new(),
        };
        for layer in Layer::ALL {
            let frames = if layer.is_liquid() { WAVE_FRAMES } else { 1 };
            let variant = |variant| {
                (0..frames)
                    .map(|wave| tile(&|x, y| Some(layer.colour(x, y, variant, wave))))
                    .collect()
            };
            art.whole.push((0..VARIANTS).map(variant).collect());
            art.partial.push(
                (0..SHAPES)
                    .map(|shape| tile(&|x, y| edged(layer, shape, x, y)))
                    .collect(),
            );
        }
        for colours in [[LOAM, BLUE, WATER], [INK, GOLD, ORANGE]] {
            let shape = |shape| {
                (0..WAVE_FRAMES)
                    .map(|wave| tile(&|x, y| shore(colours, shape, wave, x, y)))
                    .collect()
            };
            art.shores.push((0..SHAPES).map(shape).collect());
        }
        art
    }

    pub(crate) fn whole(&self, layer: Layer, variant: u32, wave: u32) -> Sprite {
        let frames = &self.whole[layer as usize][(variant % VARIANTS) as usize];
        frames[wave as usize % frames.len()]
    }

    pub(crate) fn partial(&self, layer: Layer, shape: u8) -> Sprite {
        self.partial[layer as usize][usize::from(shape)]
    }

    /// The bank and foam that go between a liquid and land of this shape.
    pub(crate) fn shore(&self, liquid: Layer, shape: u8, wave: u32) -> Sprite {
        self.shores[liquid as usize][usize::from(shape)][(wave % WAVE_FRAMES) as usize]
    }
}

fn edged(layer: Layer, shape: u8, x: i32, y: i32) -> Option<Color32> {
    let (rim, wander) = layer.edge();
    let depth = usize::try_from(depth(shape, wander, x, y).floor() as i32).ok()?;
    Some(
        rim.get(depth)
            .copied()
            .unwrap_or_else(|| layer.colour(x, y, 0, 0)),
    )
}

fn shore(
    [bank, surf, shallows]: [Color32; 3],
    shape: u8,
    wave: u32,
    x: i32,
    y: i32,
) -> Option<Color32> {
    let land = |y: i32| depth(shape, Layer::Sand.edge().1, x, y);
    // The bank shows below the land, as the world is seen a little from the south.
    let from_bank = -land(y).max(land(y - 2));
    let foam = 1.0 + [0.0, 0.8, 1.6, 0.8][wave as usize];
    match from_bank {
        ..=0.0 => Some(bank),
        distance if (foam - 1.0..foam).contains(&distance) => Some(surf),
        ..5.0 => Some(shallows),
        _ => None,
    }
}

/// Roughly how many pixels inside a shape a point lies; negative outside it.
fn depth(shape: u8, wander: f32, x: i32, y: i32) -> f32 {
    // The shape's squares are blurred over this many pixels, which rounds their corners.
    const BLUR: f32 = 20.0;
    let share = |at: i32| ((at as f32 + 0.5 - SIZE as f32 / 2.0) / BLUR + 0.5).clamp(0.0, 1.0);
    let corners = [0, 1, 2, 3].map(|bit| f32::from(shape >> bit & 1));
    (mix(corners, share(x), share(y)) - 0.5 + wander * (tiling_noise(x, y) - 0.5)) * BLUR
}

/// Smooth, from 0 to 1, and the same on opposite sides of a tile.
fn tiling_noise(x: i32, y: i32) -> f32 {
    const STEP: i32 = 4;
    let knot = |(dx, dy): (i32, i32)| {
        let wrapped = |at: i32, next: i32| (at.div_euclid(STEP) + next).rem_euclid(SIZE / STEP);
        (scatter(wrapped(x, dx), wrapped(y, dy), 77) % 256) as f32 / 255.0
    };
    let share = |at: i32| at.rem_euclid(STEP) as f32 / STEP as f32;
    mix(
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(knot),
        share(x),
        share(y),
    )
}

fn mix([top_left, top_right, bottom_left, bottom_right]: [f32; 4], right: f32, down: f32) -> f32 {
    egui::lerp(
        egui::lerp(top_left..=top_right, right)..=egui::lerp(bottom_left..=bottom_right, right),
        down,
    )
}
