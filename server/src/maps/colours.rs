//! This module guesses a terrain from the colours of a tile. Each pixel has a vote.
//!
//! No colour tells a wall from a floor, so the only guesses that stop heroes are water and lava.

use std::cmp::Reverse;

use hordehall_shared::map::{TERRAINS, TerrainId};

use super::legend::Meaning;

/// A pixel with less alpha than this shows what lies under it.
const OPAQUE_ALPHA: u8 = 128;
/// A tile that covers less of its square than this is a decoration.
const MIN_COVER: f32 = 0.6;
/// Water or lava must be this much of a tile, so that most of a shore can be walked on.
const MIN_LIQUID: f32 = 0.6;

pub(super) fn guess(pixels: impl Iterator<Item = [u8; 4]>) -> Meaning {
    let mut votes = [(0_u32, TerrainId::GRASS); TERRAINS.len()];
    let mut all = 0.0;
    for [red, green, blue, alpha] in pixels {
        all += 1.0;
        if alpha >= OPAQUE_ALPHA {
            let terrain = terrain_of([red, green, blue]);
            let (count, _) = votes[terrain.index()];
            votes[terrain.index()] = (count + 1, terrain);
        }
    }

    let opaque = votes.iter().map(|&(count, _)| count).sum::<u32>() as f32;
    let may_win = |&(count, terrain): &(u32, TerrainId)| {
        count > 0 && (!terrain.stops_heroes() || count as f32 >= MIN_LIQUID * opaque)
    };
    let most = |&(count, terrain): &(u32, TerrainId)| (count, Reverse(terrain));
    match votes.into_iter().filter(may_win).max_by_key(most) {
        Some((_, terrain)) if opaque >= MIN_COVER * all => Meaning::Terrain(terrain),
        _ => Meaning::Ignore,
    }
}

pub(super) fn terrain_of(colour: [u8; 3]) -> TerrainId {
    let Shade {
        hue,
        saturation,
        brightness,
    } = Shade::of(colour);
    match (hue, saturation, brightness) {
        (_, _, ..20) => TerrainId::ASH,
        (_, ..14, 88..) => TerrainId::SNOW,
        (_, ..14, _) => TerrainId::STONE,
        (..28 | 350.., 78.., 78..) => TerrainId::LAVA,
        (25..62, _, 70..) => TerrainId::SAND,
        (..55 | 345.., 22.., _) => TerrainId::DIRT,
        (55..165, 18.., 36..) => TerrainId::GRASS,
        (55..175, 18.., ..60) => TerrainId::MOSS,
        (165..235, 45.., 42..) | (165..225, 24.., 72..) => TerrainId::WATER,
        (165..260, _, 85..) => TerrainId::SNOW,
        _ => TerrainId::STONE,
    }
}

/// The hue is in degrees, and the others are in percent.
struct Shade {
    hue: i32,
    saturation: i32,
    brightness: i32,
}

impl Shade {
    fn of(colour: [u8; 3]) -> Self {
        let [red, green, blue] = colour.map(i32::from);
        let brightest = red.max(green).max(blue);
        let range = brightest - red.min(green).min(blue);
        let (primary, lean) = if brightest == red {
            (0, green - blue)
        } else if brightest == green {
            (120, blue - red)
        } else {
            (240, red - green)
        };
        Self {
            hue: (primary + 60 * lean / range.max(1)).rem_euclid(360),
            saturation: 100 * range / brightest.max(1),
            brightness: 100 * brightest / 255,
        }
    }
}
