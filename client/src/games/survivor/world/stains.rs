//! The dead and the blasts leave stains on the ground, which fade.

use std::collections::VecDeque;

use egui::Color32;
use hordehall_shared::survivor::Demise;
use hordehall_shared::survivor::snapshot::Pixel;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::canvas::Canvas;
use super::deaths::Corpse;
use crate::art::palette::{ASH, INK, WINE};
use crate::art::{Art, hash_at};
use crate::picture::Sprite;

const MAX_STAINS: usize = 320;
const STAIN_STEPS: f64 = 9.0 * STEPS_PER_SECOND as f64;
const OPACITY: f32 = 0.6;
const MAX_SCORCH_RADIUS: u16 = 40;

#[derive(Default)]
pub(super) struct Stains(VecDeque<Stain>);

struct Stain {
    sprite: Sprite,
    at: Pixel,
    size: [i32; 2],
    colour: Color32,
    made_at: f64,
}

impl Stains {
    pub(super) fn age(&mut self, tick: f64) {
        self.0
            .retain(|stain| (0.0..STAIN_STEPS).contains(&(tick - stain.made_at)));
    }

    pub(super) fn add_remains(&mut self, art: &Art, corpse: &Corpse, at: Pixel, tick: f64) {
        let (name, colour) = match corpse.demise {
            Demise::Splat | Demise::Pop => ("stain", corpse.colour.lerp_to_gamma(INK, 0.55)),
            Demise::Topple => ("stain", WINE.lerp_to_gamma(INK, 0.3)),
            Demise::Shatter => ("splinters", ASH),
            Demise::Flutter | Demise::Fade => ("splinters", corpse.colour.lerp_to_gamma(INK, 0.4)),
        };
        let Some(sprite) = art.scenery(name, hash_at(at.x, at.y, 8) as usize) else {
            return;
        };
        let scale = (corpse.body.width / sprite.width).max(1);
        self.add(Stain {
            sprite,
            at: Pixel {
                y: at.y + corpse.body.height / 3,
                ..at
            },
            size: [sprite.width * scale, sprite.height * scale],
            colour,
            made_at: tick,
        });
    }

    pub(super) fn add_scorch(&mut self, art: &Art, at: Pixel, radius: u16, tick: f64) {
        let radius = i32::from(radius.min(MAX_SCORCH_RADIUS));
        self.add(Stain {
            sprite: art.haze,
            at,
            size: [3 * radius, 2 * radius],
            colour: INK.gamma_multiply(0.7),
            made_at: tick,
        });
    }

    /// A full floor takes no more, so that every stain has the time to fade.
    fn add(&mut self, stain: Stain) {
        // It takes fewer the fuller it is, or they would come and go in waves.
        let roll = hash_at(stain.at.x, stain.at.y, 9) as usize % (MAX_STAINS / 2);
        if self.0.len() + roll < MAX_STAINS {
            self.0.push_back(stain);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        for stain in &self.0 {
            let left = 1.0 - ((canvas.scene.tick - stain.made_at) / STAIN_STEPS) as f32;
            canvas.opacity = OPACITY * canvas.strength * (left * 2.0).min(1.0);
            canvas.stretched(
                stain.sprite,
                canvas.camera.project(stain.at),
                stain.size,
                stain.colour,
            );
        }
    }
}
