//! A canvas draws dots, circles, lines and numbers, all built of the atlas's sprites.

use egui::Color32;
use hordehall_link::survivor::Scene;

use super::geometry::{Dots, lerp, longer_axis, points_on_circle};
use super::pose::Pose;
use crate::art::palette::INK;
use crate::art::{Art, Figure};
use crate::games::survivor::camera::Camera;
use crate::picture::Picture;

/// A longer line gets no more dots than a line of this many pixels.
const MAX_SOLID_LINE: i32 = 1000;
const DIGIT_WIDTH: i32 = 4;
const BAR_WIDTH: i32 = 20;
const BAR_HEIGHT: i32 = 2;

/// This is what the world is drawn with during one frame. Its methods take pixels of the picture,
/// which the camera gives.
pub(super) struct Canvas<'a> {
    pub picture: &'a mut Picture,
    pub art: &'a Art,
    pub scene: &'a Scene,
    pub camera: Camera,
    pub allows_flashes: bool,
}

impl Canvas<'_> {
    /// Draws a filled square round a centre.
    pub(super) fn dot(&mut self, [x, y]: [i32; 2], size: i32, colour: Color32) {
        let corner = [x - size / 2, y - size / 2];
        self.rectangle(corner, [size, size], colour);
    }

    pub(super) fn disc(&mut self, [x, y]: [i32; 2], radius: i32, colour: Color32) {
        if radius > 0 {
            let corner = [x - radius, y - radius];
            let size = [2 * radius, 2 * radius];
            self.picture
                .put_stretched(self.art.disc, corner, size, colour);
        }
    }

    pub(super) fn circle(&mut self, centre: [i32; 2], radius: f32, dots: Dots, colour: Color32) {
        for at in points_on_circle(centre, radius, dots) {
            self.dot(at, 2, colour);
        }
    }

    /// Draws a line as a row of dots, each of which overlaps the next.
    pub(super) fn line(&mut self, from: [i32; 2], to: [i32; 2], width: i32, colour: Color32) {
        let length = longer_axis(from, to).min(MAX_SOLID_LINE);
        let spacing = (width - 1).max(1);
        let gaps = (length / spacing).max(1);
        for index in 0..=gaps {
            let at = lerp(from, to, index as f32 / gaps as f32);
            self.dot(at, width, colour);
        }
    }

    /// Draws one frame of the figure of that name, with no shadow.
    pub(super) fn sprite(&mut self, name: &str, frame: usize, centre: [i32; 2]) {
        let sprite = self.art.figure(name).frame(frame);
        self.picture
            .put_centred(sprite, centre, false, Color32::WHITE);
    }

    /// Draws a figure that stands on the ground.
    pub(super) fn figure(&mut self, figure: &Figure, pose: &Pose) {
        pose.draw(self.picture, self.art, figure);
    }

    pub(super) fn number(&mut self, number: u32, [x, y]: [i32; 2], colour: Color32) {
        let digits = self.art.figure("digits");
        let digit_count = number.max(1).ilog10() + 1;
        let units_x = x + (digit_count as i32 - 1) * DIGIT_WIDTH / 2;
        for place in 0..digit_count {
            // The ten frames repeat, so the number's last digit chooses among them.
            let sprite = digits.frame((number / 10_u32.pow(place)) as usize);
            let centre = [units_x - DIGIT_WIDTH * place as i32, y];
            self.picture.put_centred(sprite, centre, false, colour);
        }
    }

    /// Draws a small bar that hangs from `[x, y]`, and is filled to `part` out of `whole`.
    pub(super) fn bar(&mut self, [x, y]: [i32; 2], part: u32, whole: u32, colour: Color32) {
        let part = u64::from(part.min(whole));
        let whole = u64::from(whole.max(1));
        let filled = (BAR_WIDTH as u64 * part).div_ceil(whole) as i32;

        let left = x - BAR_WIDTH / 2;
        self.rectangle([left - 1, y], [BAR_WIDTH + 2, BAR_HEIGHT + 2], INK);
        self.rectangle([left, y + 1], [filled, BAR_HEIGHT], colour);
    }

    fn rectangle(&mut self, corner: [i32; 2], size: [i32; 2], colour: Color32) {
        self.picture
            .put_stretched(self.art.dot, corner, size, colour);
    }
}
