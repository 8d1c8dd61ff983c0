//! This module scatters scenery by the terrain and the seed.
//!
//! All of it lies under the horde, and whatever stands tall is where no hero can walk.

use egui::Color32;
use hordehall_shared::survivor::space::TILE_PIXELS;

use super::landmarks;
use super::place::{PLACES, Scatter};
use super::tiles::{Piece, Tiles};
use crate::art::{Art, Layer};
use crate::picture::{Light, Picture};

/// Scenery and its light reach into the view from this many tiles outside it.
const REACH: i32 = 2;
const GLOW_RADIUS: i32 = 60;
/// A piece lies up to this many pixels either way from the middle of its tile.
const SPREAD: u8 = 11;
const RANK_SALT: u32 = 70;
const GROVE_SIZE: [i32; 2] = [4, 3];

pub(super) struct Scattered {
    pub piece: Piece,
    pub rule: &'static Scatter,
}

pub(super) fn draw(picture: &mut Picture, art: &Art, tiles: &Tiles<'_>, top_left: [i32; 2]) {
    let [left, top] = top_left;
    let put = |picture: &mut Picture, piece: Piece| {
        let [x, y] = piece.centre;
        let at = [x - left, y - top];
        picture.put_centred(piece.sprite, at, piece.is_mirrored, Color32::WHITE);
        at
    };

    let landmarks = landmarks::near(art, tiles, top_left, picture.size());
    for &landmark in &landmarks {
        put(picture, landmark);
    }
    for Scattered { piece, rule } in near(art, tiles, top_left, picture.size()) {
        if landmarks.iter().any(|&landmark| landmark.overlaps(piece)) {
            continue;
        }
        let centre = put(picture, piece);
        picture.lights.extend(rule.glow.map(|glow| Light {
            centre,
            radius: GLOW_RADIUS,
            colour: glow.colour(),
        }));
    }
}

/// Returns the pieces in and round a part of the world, from the back to the front.
pub(super) fn near(
    art: &Art,
    tiles: &Tiles<'_>,
    top_left: [i32; 2],
    size: [i32; 2],
) -> Vec<Scattered> {
    let span = |axis: usize| {
        let tile_of = |pixel: i32| pixel.div_euclid(TILE_PIXELS);
        tile_of(top_left[axis]) - REACH..=tile_of(top_left[axis] + size[axis]) + REACH
    };
    let mut found = Vec::new();
    for y in span(1) {
        for x in span(0) {
            let scattered = at_tile(art, tiles, x, y);
            found.extend(scattered.filter(|each| has_room(each, art, tiles, [x, y])));
        }
    }
    found.sort_by_key(|Scattered { piece, rule }| {
        (rule.stands, piece.centre[1] + piece.sprite.height / 2)
    });
    found
}

/// Of two pieces that would stand in each other, the one with the higher roll has the room.
fn has_room(own: &Scattered, art: &Art, tiles: &Tiles<'_>, [x, y]: [i32; 2]) -> bool {
    if !own.rule.stands || own.rule.crowds {
        return true;
    }
    let rank = |[x, y]: [i32; 2]| tiles.roll(x, y, RANK_SALT);
    let neighbours = (y - 2..=y + 2).flat_map(|y| (x - 2..=x + 2).map(move |x| [x, y]));
    let betters = neighbours.filter(|&tile| rank(tile) > rank([x, y]));
    let mut rivals = betters.filter_map(|[x, y]| at_tile(art, tiles, x, y));
    !rivals.any(|rival| rival.rule.stands && rival.piece.overlaps(own.piece))
}

/// Returns what would lie on a tile. The first rule that applies decides.
fn at_tile(art: &Art, tiles: &Tiles<'_>, x: i32, y: i32) -> Option<Scattered> {
    let layer = tiles.layer_at(x, y);
    let rules = tiles.place.scatter.iter().chain(&PLACES.scatter);
    rules.zip(1..).find_map(|(rule, salt)| {
        if !rule.on.contains(&layer) || !is_chosen(rule, tiles, [x, y], salt) {
            return None;
        }
        let [across, down, kind, variant] = tiles.roll(x, y, 0).to_le_bytes();
        let spread =
            |roll: u8| TILE_PIXELS / 2 + i32::from(roll % (2 * SPREAD)) - i32::from(SPREAD);
        let name = &rule.sprites[usize::from(kind) % rule.sprites.len()];
        let piece = Piece {
            sprite: art.scenery(name, usize::from(variant / 2))?,
            centre: [
                x * TILE_PIXELS + spread(across),
                y * TILE_PIXELS + spread(down),
            ],
            // What stands is lit from the left, and would not be in a mirror.
            is_mirrored: !rule.stands && variant % 2 == 1,
        };
        fits(rule, piece, tiles, layer).then_some(Scattered { piece, rule })
    })
}

fn is_chosen(rule: &Scatter, tiles: &Tiles<'_>, [x, y]: [i32; 2], salt: u32) -> bool {
    let is_in_grove = |one_in| {
        let [width, height] = GROVE_SIZE;
        let row = y.div_euclid(height);
        // Each row of groves is shifted, so that they make no grid.
        let column = (x + row).div_euclid(width);
        tiles.roll(column, row, !salt).is_multiple_of(one_in)
    };
    tiles.roll(x, y, salt).is_multiple_of(rule.one_in) && rule.groves.is_none_or(is_in_grove)
}

fn fits(rule: &Scatter, piece: Piece, tiles: &Tiles<'_>, layer: Layer) -> bool {
    let mut under = piece.footprint();
    if rule.shore {
        return under.any(|tile| tiles.is_ground(tile));
    }
    under.all(|tile| {
        let is_in_the_way = rule.stands && tiles.is_ground(tile);
        tiles.layer_at(tile.x, tile.y) == layer && !is_in_the_way
    })
}
