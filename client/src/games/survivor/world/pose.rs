//! A pose says how a hero, an enemy or a pickup stands on the ground in one frame.

use egui::Color32;

use crate::art::palette::INK;
use crate::art::{Art, Figure};
use crate::picture::{Picture, Sprite};

const STEPS_PER_WALK_FRAME: f64 = 11.0;
const SHADOW_OPACITY: f32 = 0.6;

pub(crate) struct Pose {
    at: [i32; 2],
    frame: usize,
    faces_left: bool,
    /// The figure is lifted by this many pixels, and its shadow is not.
    pub(super) bob: i32,
    pub(super) highlight: Highlight,
    pub(super) tint: Color32,
    pub(super) has_shadow: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Highlight {
    None,
    /// The figure is all white, as it has been hit.
    Flash,
    /// The figure has a gold edge, as it is an elite.
    Gilded,
}

impl Pose {
    pub(crate) fn walking(at: [i32; 2], tick: f64, faces_left: bool) -> Self {
        let frame = (tick / STEPS_PER_WALK_FRAME) as usize;
        Self {
            at,
            frame,
            faces_left,
            bob: (frame % 2) as i32,
            highlight: Highlight::None,
            tint: Color32::WHITE,
            has_shadow: true,
        }
    }

    pub(super) fn standing(at: [i32; 2], faces_left: bool) -> Self {
        Self::walking(at, 0.0, faces_left)
    }

    pub(crate) fn draw(&self, picture: &mut Picture, art: &Art, figure: &Figure) {
        let sprite = match self.highlight {
            Highlight::None => figure.frame(self.frame),
            Highlight::Flash => figure.flash(self.frame),
            Highlight::Gilded => figure.elite_frame(self.frame),
        };
        if self.has_shadow {
            self.draw_shadow(picture, art, sprite);
        }
        let [x, y] = self.at;
        picture.put_centred(sprite, [x, y - self.bob], self.faces_left, self.tint);
    }

    fn draw_shadow(&self, picture: &mut Picture, art: &Art, body: Sprite) {
        let [x, y] = self.at;
        let width = body.width * 3 / 4;
        let feet = y + body.height / 2;
        let corner = [x - width / 2, feet - 4];
        let colour = INK.gamma_multiply(SHADOW_OPACITY);
        picture.put_stretched(art.shadow, corner, [width, art.shadow.height], colour);
    }
}
