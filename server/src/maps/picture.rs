//! A map as a PNG, with a flat colour for each terrain and a ring round the spawn point.

use hordehall_shared::map::{Map, TERRAINS, TerrainId, Tile};

/// One for each of [`TERRAINS`], and then the two of the ring.
const COLOURS: [u32; TERRAINS.len() + 2] = [
    0x4f9a4a, 0x7a5238, 0xd8c48a, 0x8f8ba8, 0x345c43, 0xf6f2e8, 0x37364d, 0x4d3c35, 0xc5c3d6,
    0x5b5878, 0xb98552, 0x9e6a3a, 0x8fdcf0, 0x2f6db5, 0xcc4438, 0xf7d04b, 0x15111f,
];
const SIDE_WANTED: u32 = 1024;

pub fn png(map: &Map) -> Result<Vec<u8>, png::EncodingError> {
    let scale = (SIDE_WANTED / map.width().max(map.height())).clamp(1, 32);
    let width = map.width() * scale;
    let height = map.height() * scale;
    let index = |name: &str| TerrainId::named(name).map_or(0, TerrainId::index) as u8;
    let colours: Vec<u8> = map
        .terrains()
        .iter()
        .map(|terrain| index(&terrain.name))
        .collect();
    let [spawn_x, spawn_y] =
        [map.spawn().x, map.spawn().y].map(|tile| (tile as u32 * scale + scale / 2) as f32);
    let pixel = |(x, y): (u32, u32)| match (x as f32 - spawn_x).hypot(y as f32 - spawn_y) {
        7.0..10.0 => TERRAINS.len() as u8,
        6.0..11.0 => TERRAINS.len() as u8 + 1,
        _ => map
            .terrain_index(Tile {
                x: (x / scale) as i32,
                y: (y / scale) as i32,
            })
            .map_or(0, |terrain| colours[terrain]),
    };
    let pixels: Vec<u8> = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .map(pixel)
        .collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        COLOURS
            .iter()
            .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1))
            .collect::<Vec<_>>(),
    );
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish().map(|()| bytes)
}
