//! This module adds a place's own light, and its weather. Both follow from the time alone.

use egui::Color32;
use hordehall_shared::survivor::space::TILE_PIXELS;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::place::{Rgb, Speck, Weather};
use super::tiles::Tiles;
use crate::art::{Art, Layer, share_at};
use crate::picture::{Light, Picture};

/// The sky's light falls in patches, one to each square of this side.
const PATCH_SPACING: i32 = 230;
const PATCH_RADIUS: i32 = 210;
const PATCH_PIXELS_PER_STEP: f64 = 0.12;

const LAVA_LIGHT: Color32 = Color32::from_rgb(116, 60, 22);
const LAVA_LIGHT_RADIUS: i32 = 96;

const SPECK_GLOW_RADIUS: i32 = 26;

pub(super) fn add_light(picture: &mut Picture, tiles: &Tiles<'_>, top_left: [i32; 2], tick: f64) {
    picture.ambient = tiles.place.ambient.colour();
    let [left, top] = top_left;
    let size = picture.size();

    let drifted = left - (tick * PATCH_PIXELS_PER_STEP) as i32;
    for [column, row] in grid_over([drifted, top], size, PATCH_SPACING, PATCH_RADIUS) {
        let [across, down, strength, _] = tiles.roll(column, row, 50).to_le_bytes();
        let shift = |roll: u8| i32::from(roll as i8) / 2;
        picture.lights.push(Light {
            centre: [
                column * PATCH_SPACING + shift(across) - drifted,
                row * PATCH_SPACING + shift(down) - top,
            ],
            radius: PATCH_RADIUS,
            colour: tiles
                .place
                .sky
                .colour()
                .gamma_multiply((f32::from(strength) / 170.0).min(1.0)),
        });
    }

    // Every other tile each way is enough, as the lights run together.
    let spacing = 2 * TILE_PIXELS;
    for [column, row] in grid_over(top_left, size, spacing, LAVA_LIGHT_RADIUS) {
        if tiles.layer_at(2 * column, 2 * row) == Layer::Lava {
            let middle = |square: i32| square * spacing + TILE_PIXELS / 2;
            picture.lights.push(Light {
                centre: [middle(column) - left, middle(row) - top],
                radius: LAVA_LIGHT_RADIUS,
                colour: LAVA_LIGHT,
            });
        }
    }
}

/// Returns the columns and rows of a grid's points that are in a part of the world, or near it.
fn grid_over(
    corner: [i32; 2],
    size: [i32; 2],
    spacing: i32,
    margin: i32,
) -> impl Iterator<Item = [i32; 2]> {
    let span = move |axis: usize| {
        let first = (corner[axis] - margin).div_euclid(spacing);
        first..=(corner[axis] + size[axis] + margin).div_euclid(spacing) + 1
    };
    span(1).flat_map(move |row| span(0).map(move |column| [column, row]))
}

impl Weather {
    pub(super) fn draw(
        &self,
        picture: &mut Picture,
        art: &Art,
        top_left: [i32; 2],
        tick: f64,
        strength: f32,
    ) {
        let tint = self.tint.map_or(Color32::WHITE, Rgb::colour);
        let tint = tint.gamma_multiply(self.opacity);
        let seconds = tick / f64::from(STEPS_PER_SECOND);

        for speck in 0..(f32::from(self.count) * strength) as i32 {
            let at = self.position(speck, picture.size(), top_left, seconds);
            match &self.speck {
                Speck::Sprite(name) => {
                    if let Some(sprite) = art.scenery(name, speck as usize) {
                        picture.put_centred(sprite, at, false, tint);
                    }
                }
                Speck::Haze { reach, breadth } => {
                    let ends =
                        [-1, 1].map(|side| [0, 1].map(|axis| at[axis] + side * reach[axis] / 2));
                    picture.put_along(art.haze, ends, *breadth, tint);
                }
            }
            picture.lights.extend(self.glow.map(|glow| Light {
                centre: at,
                radius: SPECK_GLOW_RADIUS,
                colour: glow.colour(),
            }));
        }
    }

    /// A speck that leaves the picture on one side comes back on the other.
    fn position(&self, speck: i32, size: [i32; 2], top_left: [i32; 2], seconds: f64) -> [i32; 2] {
        let roll = |salt: usize| f64::from(share_at(speck, self.count.into(), salt as u32));
        let pace = 0.7 + 0.6 * roll(2);
        [0, 1].map(|axis| {
            let margin = match self.speck {
                Speck::Sprite(_) => SPECK_GLOW_RADIUS,
                Speck::Haze { reach, breadth } => reach[axis].abs().max(breadth) / 2,
            };
            let span = size[axis] + 2 * margin;
            let swayed = self.sway * (seconds * pace + 7.0 * roll(3 + axis)).sin();
            let moved =
                roll(axis) * f64::from(span) + self.velocity[axis] * pace * seconds + swayed;
            (moved as i64 - i64::from(top_left[axis])).rem_euclid(span.into()) as i32 - margin
        })
    }
}
