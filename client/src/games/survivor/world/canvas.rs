//! A canvas draws dots, circles, lines and numbers, all built of the atlas's sprites.

use egui::Color32;
use hordehall_link::survivor::Scene;
use hordehall_shared::games::Seat;

use super::geometry::{Dots, points_on_circle};
use super::pose::Pose;
use crate::art::palette::INK;
use crate::art::{Art, Figure};
use crate::games::survivor::camera::Camera;
use crate::picture::{Light, Picture, Sprite};

/// The land's lights and the heroes' come first, so those are never left out.
const MAX_LIGHTS: usize = 500;
/// At the least strength a hero's own attacks are this solid.
const LEAST_OPACITY: f32 = 0.25;
/// A friend's attacks are this solid in a team of two, and fainter in a larger one.
const FRIEND_OPACITY: f32 = 0.4;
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
    /// Whatever flashes may do so in this frame.
    pub is_flashing: bool,
    /// The player wants effects at this strength, from 0 to 1.
    pub strength: f32,
    /// All that is drawn from now on is this solid, and all lights this bright.
    pub opacity: f32,
}

impl Canvas<'_> {
    pub(super) fn is_followed(&self, seat: Seat) -> bool {
        seat == self.scene.latest.status.camera
    }

    /// Sets the opacity for a hero's attacks, so that the followed hero's stand out.
    pub(super) fn fade_for(&mut self, seat: Seat) {
        self.opacity = LEAST_OPACITY + (1.0 - LEAST_OPACITY) * self.strength;
        if !self.is_followed(seat) {
            let friends = self.scene.heroes.len().max(2) - 1;
            self.opacity *= FRIEND_OPACITY / (friends as f32).sqrt();
        }
    }

    /// What is faint is drawn without its finer parts.
    pub(super) fn is_bold(&self) -> bool {
        self.opacity >= 0.5
    }

    fn faded(&self, colour: Color32) -> Color32 {
        colour.gamma_multiply(self.opacity)
    }

    /// Lights the ground round a centre.
    pub(super) fn light(&mut self, centre: [i32; 2], radius: i32, colour: Color32) {
        if self.picture.lights.len() < MAX_LIGHTS {
            // The eye sees light by about its root, and a friend's fire should still glow.
            let colour = colour.gamma_multiply(self.opacity.sqrt());
            self.picture.lights.push(Light {
                centre,
                radius,
                colour,
            });
        }
    }

    /// Draws a sprite round a centre at any size. A negative side turns it over.
    pub(super) fn stretched(
        &mut self,
        sprite: Sprite,
        [x, y]: [i32; 2],
        size: [i32; 2],
        tint: Color32,
    ) {
        let corner = [x - size[0] / 2, y - size[1] / 2];
        self.picture
            .put_stretched(sprite, corner, size, self.faded(tint));
    }

    pub(super) fn haze(&mut self, centre: [i32; 2], size: [i32; 2], colour: Color32) {
        self.stretched(self.art.haze, centre, size, colour);
    }

    /// Draws a filled square round a centre.
    pub(super) fn dot(&mut self, [x, y]: [i32; 2], size: i32, colour: Color32) {
        let corner = [x - size / 2, y - size / 2];
        self.rectangle(corner, [size, size], colour);
    }

    pub(super) fn disc(&mut self, centre: [i32; 2], radius: i32, colour: Color32) {
        if radius > 0 {
            self.stretched(self.art.disc, centre, [2 * radius; 2], colour);
        }
    }

    pub(super) fn circle(&mut self, centre: [i32; 2], radius: f32, dots: Dots, colour: Color32) {
        for at in points_on_circle(centre, radius, dots) {
            self.dot(at, 2, colour);
        }
    }

    pub(super) fn line(&mut self, from: [i32; 2], to: [i32; 2], width: i32, colour: Color32) {
        self.picture
            .put_along(self.art.dot, [from, to], width, self.faded(colour));
    }

    /// Draws one frame of the figure of that name, with no shadow.
    pub(super) fn sprite(&mut self, name: &str, frame: usize, centre: [i32; 2]) {
        let sprite = self.art.figure(name).frame(frame);
        self.picture
            .put_centred(sprite, centre, false, self.faded(Color32::WHITE));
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

    pub(super) fn rectangle(&mut self, corner: [i32; 2], size: [i32; 2], colour: Color32) {
        self.picture
            .put_stretched(self.art.dot, corner, size, self.faded(colour));
    }
}
