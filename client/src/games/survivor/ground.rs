//! The tiles in view. `art/terrain.rs` explains why each sits where four map tiles meet.

use hordehall_shared::map::{Map, Tile};
use hordehall_shared::survivor::space::TILE_PIXELS as SIZE;

use crate::art::{Art, Layer, scatter};
use crate::picture::Picture;

const STEPS_PER_WAVE_FRAME: f64 = 18.0;
const DECORATED_ONE_IN: u32 = 6;

/// `left` and `top` are the world pixel in the picture's corner.
pub(crate) fn draw_ground(
    picture: &mut Picture,
    art: &Art,
    map: &Map,
    [left, top]: [i32; 2],
    tick: f64,
) {
    let layers: Vec<Layer> = map.terrains().iter().map(Layer::of).collect();
    let layer_at = |x, y| {
        map.terrain_index(Tile { x, y })
            .map_or(Layer::Beyond, |index| layers[index])
    };
    let wave = (tick / STEPS_PER_WAVE_FRAME) as u32;
    let span = |start: i32, length: i32| {
        (start + SIZE / 2).div_euclid(SIZE)..=(start + length + SIZE / 2).div_euclid(SIZE)
    };
    let [width, height] = picture.size();

    for (x, y) in span(top, height).flat_map(|y| span(left, width).map(move |x| (x, y))) {
        let at = [x * SIZE - SIZE / 2 - left, y * SIZE - SIZE / 2 - top];
        let corners = [
            layer_at(x - 1, y - 1),
            layer_at(x, y - 1),
            layer_at(x - 1, y),
            layer_at(x, y),
        ];
        let shape_from = |layer: Layer| {
            corners
                .iter()
                .rev()
                .fold(0, |shape, &corner| shape << 1 | u8::from(corner >= layer))
        };
        let lowest = corners.into_iter().min().unwrap_or(Layer::Beyond);
        let luck = scatter(x, y, 1);

        picture.put(art.terrain.whole(lowest, luck, wave), at);
        if corners == [lowest; 4] {
            if let Some(name) = lowest
                .decoration()
                .filter(|_| (luck >> 8).is_multiple_of(DECORATED_ONE_IN))
            {
                let [dx, dy, variant, _] = scatter(x, y, 2).to_le_bytes();
                let spot = [at[0] + i32::from(dx % 24), at[1] + i32::from(dy % 24)];
                picture.put(art.figure(name).frame(variant.into()), spot);
            }
            continue;
        }
        if lowest.is_liquid() {
            picture.put(art.terrain.shore(lowest, shape_from(Layer::Mud), wave), at);
        }
        for layer in Layer::ALL
            .into_iter()
            .filter(|layer| *layer > lowest && corners.contains(layer))
        {
            picture.put(art.terrain.partial(layer, shape_from(layer)), at);
        }
    }
}
