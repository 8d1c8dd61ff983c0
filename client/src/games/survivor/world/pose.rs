//! A pose says how a hero, an enemy or a pickup stands on the ground in one frame.

use egui::Color32;

use crate::art::palette::INK;
use crate::art::{Art, Figure};
use crate::picture::{Picture, Sprite};

const STEPS_PER_WALK_FRAME: f64 = 11.0;
const FLINCH_PIXELS: i32 = 2;
const SHADOW_OPACITY: f32 = 0.6;

pub(crate) struct Pose {
    at: [i32; 2],
    frame: usize,
    faces_left: bool,
    pub(super) posture: Posture,
    pub(super) tint: Color32,
}

#[derive(Clone, Copy)]
pub(super) enum Posture {
    Walking,
    /// The figure goes through its frames on the spot, so many pixels above its shadow.
    Hovering(i32),
    Flinching,
    /// The figure is all white, as it has been hit.
    Flashing,
    /// The figure has a gold edge, as it is an elite.
    Gilded,
}

impl Pose {
    pub(crate) fn walking(at: [i32; 2], tick: f64, faces_left: bool) -> Self {
        Self {
            at,
            frame: (tick / STEPS_PER_WALK_FRAME) as usize,
            faces_left,
            posture: Posture::Walking,
            tint: Color32::WHITE,
        }
    }

    pub(super) fn standing(at: [i32; 2], faces_left: bool) -> Self {
        Self::walking(at, 0.0, faces_left)
    }

    pub(crate) fn draw(&self, picture: &mut Picture, art: &Art, figure: &Figure) {
        let [x, y] = self.at;
        let mut over_shadow = |sprite: Sprite, lift: i32| {
            self.draw_shadow(picture, art, sprite);
            (sprite, [x, y - lift])
        };
        let back = if self.faces_left {
            FLINCH_PIXELS
        } else {
            -FLINCH_PIXELS
        };
        let (sprite, at) = match self.posture {
            Posture::Walking => (figure.walking_frame(self.frame), self.at),
            Posture::Flinching => (figure.recoil, [x + back, y]),
            Posture::Hovering(lift) => over_shadow(figure.frame(self.frame), lift),
            Posture::Flashing => over_shadow(figure.flash, 0),
            Posture::Gilded => over_shadow(figure.elite_frame(self.frame), self.frame as i32 % 2),
        };
        picture.put_centred(sprite, at, self.faces_left, self.tint);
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
