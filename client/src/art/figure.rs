//! A figure is the animation of a hero, an enemy or an item, in each way that it can be drawn.

use egui::Color32;

use super::atlas::Atlas;
use super::palette::{BONE, GOLD};
use super::pixmap::Pixmap;
use crate::picture::Sprite;

/// A figure's frames repeat, so its methods take any frame number.
#[derive(Clone)]
pub(crate) struct Figure {
    frames: Vec<Sprite>,
    /// These have the shadow and the bob of a walk drawn in, which halves the sprites of a horde.
    walking_frames: Vec<Sprite>,
    gilded_frames: Vec<Sprite>,
    /// This is a white silhouette, for a hit.
    pub flash: Sprite,
    /// This flinches, over its shadow.
    pub recoil: Sprite,
    pub fallen: Sprite,
    /// This is the colour that it has most of, for the burst when it dies.
    pub colour: Color32,
}

impl Figure {
    pub(super) fn new(atlas: &mut Atlas, pictures: &[Pixmap]) -> Self {
        let frames = atlas.add_all(pictures);

        let mut walking_frames = Vec::new();
        for (picture, lift) in pictures.iter().zip([0, 1]) {
            walking_frames.push(atlas.add(&picture.grounded(lift)));
        }

        let mut gilded_frames = Vec::new();
        for picture in pictures {
            gilded_frames.push(atlas.add(&picture.outlined_in(GOLD)));
        }

        Self {
            frames,
            walking_frames,
            gilded_frames,
            flash: atlas.add(&pictures[0].silhouette(BONE)),
            recoil: atlas.add(&pictures[0].recoiling().grounded(0)),
            fallen: atlas.add(&pictures[0].lying()),
            colour: pictures[0].main_colour(),
        }
    }

    pub(crate) fn frame(&self, number: usize) -> Sprite {
        self.frames[number % self.frames.len()]
    }

    /// Returns a frame with a line of gold round it, for an elite.
    pub(crate) fn elite_frame(&self, number: usize) -> Sprite {
        self.gilded_frames[number % self.gilded_frames.len()]
    }

    pub(crate) fn walking_frame(&self, number: usize) -> Sprite {
        self.walking_frames[number % self.walking_frames.len()]
    }
}
