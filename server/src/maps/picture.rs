//! This module draws a map as a PNG, with a flat colour for each terrain and a ring round the spawn
//! point.

use std::ops::Range;

use hordehall_shared::map::{Map, TERRAINS, TerrainId, Tile};

/// The palette has a colour for each of [`TERRAINS`], and then the two of the ring.
const PALETTE: [u32; TERRAINS.len() + 2] = [
    0x4f9a4a, 0x7a5238, 0xd8c48a, 0x8f8ba8, 0x345c43, 0xf6f2e8, 0x55505a, 0x4d3c35, 0xc5c3d6,
    0x5b5878, 0xb98552, 0x9e6a3a, 0x8fdcf0, 0x2f6db5, 0xcc4438, 0x1d1a2b, 0xf7d04b, 0x15111f,
];
const RING_COLOUR: u8 = TERRAINS.len() as u8;
const OUTLINE_COLOUR: u8 = RING_COLOUR + 1;
/// The ring and its outline lie this many pixels from the spawn point.
const RING_RADII: Range<f32> = 7.0..10.0;
const OUTLINE_RADII: Range<f32> = 6.0..11.0;

const WANTED_SIDE_PIXELS: u32 = 1024;
const MAX_PIXELS_PER_TILE: u32 = 32;

pub fn png(map: &Map) -> Result<Vec<u8>, png::EncodingError> {
    let longer_side = map.width().max(map.height());
    let scale = (WANTED_SIDE_PIXELS / longer_side).clamp(1, MAX_PIXELS_PER_TILE);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, map.width() * scale, map.height() * scale);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette_bytes());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&draw(map, scale))?;
    writer.finish()?;
    Ok(bytes)
}

/// Returns each pixel's place in the palette, row by row, with `scale` pixels to a tile's side.
fn draw(map: &Map, scale: u32) -> Vec<u8> {
    let terrain_colours: Vec<u8> = map
        .terrains()
        .iter()
        .map(|terrain| colour_of(&terrain.name))
        .collect();
    let centre_of = |tile: i32| (tile as u32 * scale + scale / 2) as f32;
    let spawn_x = centre_of(map.spawn().x);
    let spawn_y = centre_of(map.spawn().y);

    let mut pixels = Vec::new();
    for y in 0..map.height() * scale {
        for x in 0..map.width() * scale {
            let distance = (x as f32 - spawn_x).hypot(y as f32 - spawn_y);
            let tile = Tile {
                x: (x / scale) as i32,
                y: (y / scale) as i32,
            };
            let colour = if RING_RADII.contains(&distance) {
                RING_COLOUR
            } else if OUTLINE_RADII.contains(&distance) {
                OUTLINE_COLOUR
            } else {
                map.terrain_index(tile)
                    .map_or(0, |index| terrain_colours[index])
            };
            pixels.push(colour);
        }
    }
    pixels
}

/// Gives a terrain of the map's own invention the colour of grass.
fn colour_of(terrain_name: &str) -> u8 {
    let terrain = TerrainId::named(terrain_name).unwrap_or(TerrainId::GRASS);
    terrain.index() as u8
}

fn palette_bytes() -> Vec<u8> {
    let mut bytes = Vec::new();
    for colour in PALETTE {
        let [_, red, green, blue] = colour.to_be_bytes();
        bytes.extend([red, green, blue]);
    }
    bytes
}
