//! The land is a map as it is seen: its ground, scenery, light and weather.

mod ground;
mod landmarks;
mod place;
mod scenery;
mod sky;
#[cfg(test)]
mod tests;
mod tiles;

use hordehall_shared::map::Map;

use crate::art::Art;
use crate::picture::{Lighting, Picture};
pub(super) use ground::draw_layers;
pub(super) use place::Place;
use tiles::Tiles;

pub(super) struct Land<'a> {
    tiles: Tiles<'a>,
}

/// A vantage is where the land is seen from, and when.
#[derive(Clone, Copy)]
pub(super) struct Vantage {
    /// This is the pixel of the world that lies in the picture's corner.
    pub top_left: [i32; 2],
    pub tick: f64,
}

impl<'a> Land<'a> {
    pub(super) fn new(map: &'a Map, place: &'static Place, seed: u32) -> Self {
        Self {
            tiles: Tiles::new(map, place, seed),
        }
    }

    /// Fills the picture with ground and scenery, in the place's light.
    pub(super) fn draw(&self, picture: &mut Picture, art: &Art, vantage: Vantage) {
        let Vantage { top_left, tick } = vantage;
        picture.lighting = Lighting::Full;
        draw_layers(
            picture,
            art,
            |x, y| self.tiles.layer_at(x, y),
            top_left,
            tick,
        );
        scenery::draw(picture, art, &self.tiles, top_left);
        sky::add_light(picture, &self.tiles, top_left, tick);
    }

    /// `strength` is from 0 to 1.
    pub(super) fn draw_weather(
        &self,
        picture: &mut Picture,
        art: &Art,
        vantage: Vantage,
        strength: f32,
    ) {
        for weather in &self.tiles.place.weather {
            weather.draw(picture, art, vantage.top_left, vantage.tick, strength);
        }
    }

    /// Returns the middle of each landmark in a part of the world. All are in pixels.
    pub(super) fn landmarks(&self, art: &Art, top_left: [i32; 2], size: [i32; 2]) -> Vec<[i32; 2]> {
        let found = landmarks::near(art, &self.tiles, top_left, size);
        found.iter().map(|piece| piece.centre).collect()
    }
}
