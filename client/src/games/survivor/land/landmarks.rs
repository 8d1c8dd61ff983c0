//! A landmark is a large, flat piece of scenery to steer by. Each region of the world may have one.

use hordehall_shared::survivor::space::TILE_PIXELS;

use super::tiles::{Piece, Tiles};
use crate::art::{Art, Layer};

/// A region is a little smaller than a view, so that one is nearly always in sight.
const REGION_SIZE: [i32; 2] = [22 * TILE_PIXELS, 14 * TILE_PIXELS];
/// A landmark's middle keeps this far inside its region, so that all of it does.
const MARGIN: [i32; 2] = [110, 64];
const TRIES: u32 = 6;
const SALT: u32 = 100;

/// Returns the landmarks of all the regions that a part of the world touches.
pub(super) fn near(art: &Art, tiles: &Tiles<'_>, top_left: [i32; 2], size: [i32; 2]) -> Vec<Piece> {
    let regions = |axis: usize| {
        let region_of = |pixel: i32| pixel.div_euclid(REGION_SIZE[axis]);
        region_of(top_left[axis])..=region_of(top_left[axis] + size[axis])
    };
    let mut found = Vec::new();
    for row in regions(1) {
        for column in regions(0) {
            found.extend(in_region(art, tiles, [column, row]));
        }
    }
    found
}

fn in_region(art: &Art, tiles: &Tiles<'_>, region: [i32; 2]) -> Option<Piece> {
    let [column, row] = region;
    let names = &tiles.place.landmarks;
    // Neighbours take turns, as two alike in one view would be no help.
    let turn = column - row + tiles.roll(0, 0, SALT) as u8 as i32;
    let sprite = art.scenery(&names[turn.rem_euclid(names.len() as i32) as usize], 0)?;

    let mut candidates = (1..=TRIES).map(|attempt| {
        let roll = tiles.roll(column, row, SALT + attempt);
        let along = |axis: usize| {
            let room = (REGION_SIZE[axis] - 2 * MARGIN[axis]) as u32;
            region[axis] * REGION_SIZE[axis] + MARGIN[axis] + ((roll >> (16 * axis)) % room) as i32
        };
        Piece {
            sprite,
            centre: [along(0), along(1)],
            is_mirrored: roll >> 31 == 1,
        }
    });
    candidates.find(|piece| {
        piece.footprint().all(|tile| {
            let is_way = matches!(tiles.layer_at(tile.x, tile.y), Layer::Road | Layer::Planks);
            tiles.is_ground(tile) && !is_way
        })
    })
}
