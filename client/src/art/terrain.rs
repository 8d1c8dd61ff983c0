//! Ground tiles, made from noise.
//!
//! A drawn tile sits on the point where four map tiles meet, and terrains are stacked in layers.
//! Each layer then needs only sixteen shapes, one for each set of those four that it covers, for
//! all shores and edges to join up.

use egui::Color32;
use hordehall_shared::map::Terrain;
use hordehall_shared::survivor::space::TILE_PIXELS as SIZE;

use super::palette::*;
use super::pixmap::{Pixmap, scatter};
use super::{Atlas, Sprite};

const VARIANTS: u32 = 6;
const WAVE_FRAMES: u32 = 4;
/// A shape's number has a bit for each corner: top left, top right, bottom left, bottom right.
const SHAPES: u8 = 16;

/// From the bottom up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Water,
    Sand,
    Dirt,
    Grass,
    Stone,
    /// Outside a map's boundary.
    Beyond,
}

impl Layer {
    pub(crate) const ALL: [Self; 6] =
        [Self::Water, Self::Sand, Self::Dirt, Self::Grass, Self::Stone, Self::Beyond];

    /// A terrain that this client has no art for is drawn as one that behaves the same.
    pub(crate) fn of(terrain: &Terrain) -> Self {
        match terrain.name.as_str() {
            "grass" => Self::Grass,
            "sand" => Self::Sand,
            "stone" => Self::Stone,
            _ if terrain.stops_heroes => Self::Water,
            _ => Self::Dirt,
        }
    }

    /// The figure whose frames are scattered over it.
    pub(crate) fn decoration(self) -> Option<&'static str> {
        match self {
            Self::Water => Some("on_water"),
            Self::Sand => Some("on_sand"),
            Self::Dirt => Some("on_dirt"),
            Self::Grass => Some("on_grass"),
            Self::Stone => Some("on_stone"),
            Self::Beyond => None,
        }
    }

    fn colour(self, x: i32, y: i32, variant: u32, wave: u32) -> Color32 {
        let speck =
            |x: i32, y: i32, one_in: u32| scatter(x, y, variant * 8 + self as u32).is_multiple_of(one_in);
        match self {
            Self::Water => {
                // Dashes that swell and shrink, each a little out of step with the next.
                let ripple = scatter(x / 8, y, variant);
                let length = [0, 3, 6, 3][((ripple / 64 + wave) % WAVE_FRAMES) as usize];
                if ripple.is_multiple_of(9) && (2 * (x % 8) - 7).abs() < length { WATER } else { DEEP }
            }
            Self::Sand if speck(x / 3, y, 22) => SILT,
            Self::Sand => SAND,
            Self::Dirt if speck(x / 2, y, 14) => LOAM,
            Self::Dirt if speck(x, y + 64, 170) => SILT,
            Self::Dirt => SOIL,
            Self::Grass if speck(x, y / 2, 90) => FERN,
            Self::Grass if speck(x + 64, (y + 1) / 2, 13) => MOSS,
            Self::Grass => GRASS,
            Self::Stone => {
                let x = (x + y / 16 * 8) % SIZE;
                // Only slabs that lie whole on this tile may be darker, or they would be cut in two.
                let worn = y < 16 && speck(x / 16, 99, 4);
                if x % 16 == 15 || y % 16 == 15 {
                    NIGHT
                } else if worn != speck(x, y, 30) {
                    DUSK
                } else {
                    FLAGSTONE
                }
            }
            Self::Beyond if speck(x / 2, y / 2, 40) => NIGHT,
            Self::Beyond => INK,
        }
    }

    /// The colours of its edge, from the outside in, and how far that edge may wander.
    fn edge(self) -> (&'static [Color32], f32) {
        match self {
            Self::Water | Self::Sand => (&[SILT], 0.25),
            Self::Dirt => (&[LOAM], 0.35),
            Self::Grass => (&[MOSS], 0.4),
            Self::Stone => (&[NIGHT, SLATE], 0.0),
            Self::Beyond => (&[INK, ASH, SLATE, SLATE, SLATE, DUSK, DUSK, NIGHT], 0.0),
        }
    }
}

pub(crate) struct TerrainArt {
    /// By layer, then variant, then frame.
    whole: Vec<Vec<Vec<Sprite>>>,
    /// By layer, then shape.
    partial: Vec<Vec<Sprite>>,
    /// By the shape of the land, then frame.
    shores: Vec<Vec<Sprite>>,
}

impl TerrainArt {
    pub(super) fn new(atlas: &mut Atlas) -> Self {
        let mut tile =
            |colour: &dyn Fn(i32, i32) -> Option<Color32>| atlas.add(&Pixmap::from_fn(SIZE, SIZE, colour));
        let mut art = Self { whole: Vec::new(), partial: Vec::new(), shores: Vec::new() };
        for layer in Layer::ALL {
            let frames = if layer == Layer::Water { WAVE_FRAMES } else { 1 };
            let variant = |variant| {
                (0..frames).map(|wave| tile(&|x, y| Some(layer.colour(x, y, variant, wave)))).collect()
            };
            art.whole.push((0..VARIANTS).map(variant).collect());
            art.partial.push((0..SHAPES).map(|shape| tile(&|x, y| edged(layer, shape, x, y))).collect());
        }
        for shape in 0..SHAPES {
            art.shores.push((0..WAVE_FRAMES).map(|wave| tile(&|x, y| shore(shape, wave, x, y))).collect());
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

    /// The bank and foam that go between water and land of this shape.
    pub(crate) fn shore(&self, shape: u8, wave: u32) -> Sprite {
        self.shores[usize::from(shape)][(wave % WAVE_FRAMES) as usize]
    }
}

fn edged(layer: Layer, shape: u8, x: i32, y: i32) -> Option<Color32> {
    let (rim, wander) = layer.edge();
    let depth = usize::try_from(depth(shape, wander, x, y).floor() as i32).ok()?;
    Some(rim.get(depth).copied().unwrap_or_else(|| layer.colour(x, y, 0, 0)))
}

fn shore(shape: u8, wave: u32, x: i32, y: i32) -> Option<Color32> {
    let land = |y: i32| depth(shape, Layer::Sand.edge().1, x, y);
    // The bank shows below the land, as the world is seen a little from the south.
    let from_bank = -land(y).max(land(y - 2));
    let foam = 1.0 + [0.0, 0.8, 1.6, 0.8][wave as usize];
    match from_bank {
        ..=0.0 => Some(LOAM),
        distance if (foam - 1.0..foam).contains(&distance) => Some(BLUE),
        ..5.0 => Some(WATER),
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
    mix([(0, 0), (1, 0), (0, 1), (1, 1)].map(knot), share(x), share(y))
}

fn mix([top_left, top_right, bottom_left, bottom_right]: [f32; 4], right: f32, down: f32) -> f32 {
    egui::lerp(egui::lerp(top_left..=top_right, right)..=egui::lerp(bottom_left..=bottom_right, right), down)
}
