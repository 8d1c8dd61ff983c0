//! Bursts, lightning and captions. They are only for show, so they live in the window alone.

use std::f32::consts::TAU;
use std::time::Instant;

use egui::Color32;
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::Pixel;

use super::Camera;
use super::actors::figure_of;
use crate::art::palette::{BONE, ICE};
use crate::art::{Art, scatter};
use crate::window::Picture;

/// More at once would only hide the game.
const MAX_EFFECTS: usize = 400;

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

struct Effect {
    kind: Kind,
    at: Pixel,
    began: Instant,
    /// From 0 at its start to 1 at its end.
    progress: f32,
}

enum Kind {
    Burst(Color32),
    Lightning { radius: f32 },
    Caption(String, Color32),
}

impl Kind {
    fn seconds(&self) -> f32 {
        match self {
            Self::Burst(_) => 0.4,
            Self::Lightning { .. } => 0.45,
            Self::Caption(..) => 1.4,
        }
    }
}

impl Effects {
    pub(super) fn update(&mut self, art: &Art, scene: &Scene, now: Instant) {
        self.0.retain_mut(|effect| {
            effect.progress = (now - effect.began).as_secs_f32() / effect.kind.seconds();
            effect.progress < 1.0
        });
        let (setup, new) = (&scene.setup, &scene.effects);
        let blasts =
            new.blasts.iter().map(|blast| (blast.at, Kind::Lightning { radius: setup.blast_radius.into() }));
        let captions =
            new.collections.iter().filter(|got| got.by == scene.latest.status.camera).filter_map(|got| {
                let text = setup.pickup_kinds.get(usize::from(got.kind))?.text.clone();
                Some((got.at, Kind::Caption(text, figure_of(art, &setup.pickup_kinds, got.kind).colour)))
            });
        let bursts = new
            .deaths
            .iter()
            .map(|death| (death.at, Kind::Burst(figure_of(art, &setup.enemy_kinds, death.kind).colour)));
        let new = blasts.chain(captions).chain(bursts).take(MAX_EFFECTS.saturating_sub(self.0.len()));
        self.0.extend(new.map(|(at, kind)| Effect { kind, at, began: now, progress: 0.0 }));
    }

    pub(super) fn draw(&self, picture: &mut Picture, art: &Art, camera: Camera) {
        for effect in &self.0 {
            let at = camera.project(effect.at);
            let luck = |nth: i32| (scatter(effect.at.x, effect.at.y, nth as u32) % 1000) as f32 / 1000.0;
            // Fast at first, then settling.
            let spread = 1.0 - (1.0 - effect.progress).powi(3);
            let mut spark = |turn: f32, distance: f32, size: i32, colour| {
                let (sin, cos) = (turn * TAU).sin_cos();
                let place = [at[0] + (cos * distance) as i32, at[1] + (sin * distance) as i32];
                picture.put_stretched(art.dot, place, [size; 2], colour);
            };
            match effect.kind {
                Kind::Burst(colour) => {
                    let size = 4 - (effect.progress * 4.0) as i32;
                    for nth in 0..9 {
                        let colour = if nth % 4 == 0 { BONE } else { colour };
                        spark(
                            (nth as f32 + luck(nth)) / 9.0,
                            (7.0 + 14.0 * luck(nth + 9)) * spread,
                            size,
                            colour,
                        );
                    }
                }
                Kind::Lightning { radius } => {
                    let fading = 1.0 - effect.progress;
                    (0..90).for_each(|nth| {
                        spark(nth as f32 / 90.0, radius * spread, 2, ICE.gamma_multiply(fading))
                    });
                    let reach = (radius * spread) as i32;
                    let glow = ICE.gamma_multiply(0.25 * fading * fading);
                    picture.put_stretched(art.disc, [at[0] - reach, at[1] - reach], [2 * reach; 2], glow);
                    if effect.progress < 0.5 {
                        draw_bolt(picture, art, at, luck);
                    }
                }
                Kind::Caption(..) => {}
            }
        }
    }

    /// Each caption's place, text, colour and progress. They are drawn with the other text.
    pub(super) fn captions(&self) -> impl Iterator<Item = (Pixel, &str, Color32, f32)> {
        self.0.iter().filter_map(|effect| match &effect.kind {
            Kind::Caption(text, colour) => Some((effect.at, text.as_str(), *colour, effect.progress)),
            _ => None,
        })
    }
}

/// A jagged line from the sky down to `[x, y]`.
fn draw_bolt(picture: &mut Picture, art: &Art, [mut x, y]: [i32; 2], luck: impl Fn(i32) -> f32) {
    for piece in 0..50 {
        let top = y - 3 * (piece + 1);
        picture.put_stretched(art.dot, [x - 3, top], [6, 3], ICE);
        picture.put_stretched(art.dot, [x - 1, top], [2, 3], BONE);
        x += (luck(piece / 4) * 7.0) as i32 - 3;
    }
}
