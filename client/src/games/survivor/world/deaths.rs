//! This module draws an enemy's death, in the way of its kind.

use std::f32::consts::{PI, TAU};

use egui::Color32;
use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::Demise;
use hordehall_shared::survivor::snapshot::Death;

use super::animation::Animation;
use super::blasts::draw_particles;
use super::canvas::Canvas;
use super::geometry::{Dots, point_on_circle};
use crate::art::palette::{ASH, GOLD};
use crate::art::{Art, Figure};
use crate::picture::Sprite;

/// The dead are darker than the living, so that nobody dodges them.
const SHADE: Color32 = ASH;
const PIECES: [i32; 2] = [2, 3];
/// A boss shudders for this share of its death, and then dies as any other does.
const BOSS_SHUDDER: f32 = 0.65;

#[derive(Clone, Copy)]
pub(super) struct Corpse {
    pub demise: Demise,
    pub colour: Color32,
    pub is_boss: bool,
    pub body: Sprite,
    fallen: Sprite,
    /// This is 1 if it is thrown to the right, and -1 if to the left.
    away: i32,
}

impl Corpse {
    pub(super) fn of(art: &Art, scene: &Scene, death: &Death) -> Option<Self> {
        let kind = scene.setup.enemy_kinds.get(usize::from(death.kind))?;
        let figure: &Figure = art.figure(&kind.label.id);
        Some(Self {
            demise: kind.demise,
            colour: figure.colour,
            is_boss: kind.is_boss,
            body: figure.frame(0),
            fallen: figure.fallen,
            away: if death.at.x > scene.camera.pixels()[0] {
                1
            } else {
                -1
            },
        })
    }

    pub(super) fn seconds(&self) -> f32 {
        if self.is_boss { 2.2 } else { 0.5 }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, mut animation: Animation) {
        let at = canvas.camera.project(animation.at);
        canvas.opacity = 1.0;
        if self.is_boss {
            if animation.progress < BOSS_SHUDDER {
                return self.draw_shudder(canvas, animation, at);
            }
            animation.progress = (animation.progress - BOSS_SHUDDER) / (1.0 - BOSS_SHUDDER);
            draw_particles(canvas, animation, 130.0, GOLD);
        }

        canvas.opacity = ((1.0 - animation.progress) * 2.5).min(1.0);
        match self.demise {
            Demise::Topple => self.draw_topple(canvas, animation, at),
            Demise::Splat => self.draw_splat(canvas, animation, at),
            Demise::Shatter => self.draw_shatter(canvas, animation, at),
            Demise::Fade => self.draw_fade(canvas, animation, at),
            Demise::Flutter => self.draw_flutter(canvas, animation, at),
            Demise::Pop => self.draw_pop(canvas, animation, at),
        }
    }

    /// Returns the body's size times these shares. It faces where the blow came from.
    fn size(&self, across: f32, down: f32) -> [i32; 2] {
        let width = (self.body.width as f32 * across) as i32;
        [-self.away * width, (self.body.height as f32 * down) as i32]
    }

    fn draw_shudder(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let time = animation.progress / BOSS_SHUDDER;
        canvas.light([x, y], 240, GOLD.gamma_multiply(time));
        for ray in 0..(time * 10.0) as i32 {
            let end = point_on_circle([x, y], 50.0 + 50.0 * time, animation.noise(ray));
            canvas.line([x, y], end, 3, GOLD);
        }
        let shudder = ((time * 60.0).sin() * 3.0) as i32;
        canvas.stretched(
            self.body,
            [x + shudder, y],
            self.size(1.0, 1.0),
            Color32::WHITE,
        );
    }

    fn draw_topple(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let thrown = (16.0 * animation.eased_progress()) as i32 * self.away;
        let hop = (9.0 * ((animation.progress * 2.0).min(1.0) * PI).sin()) as i32;
        let at = [x + thrown, y + 2 - hop];
        // What goes on four legs ends with them in the air.
        if self.body.width > self.body.height {
            canvas.stretched(self.body, at, self.size(1.0, -1.0), SHADE);
        } else {
            let size = [-self.away * self.fallen.width, self.fallen.height];
            canvas.stretched(self.fallen, at, size, SHADE);
        }
    }

    fn draw_splat(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let flat = animation.eased_progress();
        let size = self.size(1.0 + 0.6 * flat, 1.0 - 0.8 * flat);
        canvas.stretched(
            self.body,
            [x, y + (self.body.height - size[1]) / 2],
            size,
            SHADE,
        );
        for drop in 0..(4.0 * canvas.strength) as i32 {
            let across = (animation.noise(drop) - 0.5) * 44.0 * animation.progress;
            let up = (8.0 + 10.0 * animation.noise(drop + 4)) * (animation.progress * PI).sin();
            canvas.dot([x + across as i32, y + 4 - up as i32], 2, self.colour);
        }
    }

    fn draw_shatter(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let [columns, rows] = PIECES;
        let width = self.body.width / columns;
        let height = self.body.height / rows;
        for number in 0..columns * rows {
            let left = number % columns * width;
            let top = number / columns * height;
            let piece = Sprite {
                x: self.body.x + left,
                y: self.body.y + top,
                width,
                height,
            };
            let side = (2 * (number % columns) - 1) as f32;
            let flown = side * (6.0 + 16.0 * animation.noise(number)) * animation.eased_progress();
            let to_ground = (self.body.height - height - top) as f32 * animation.progress.powi(2);
            let hop = 12.0 * animation.noise(number + 9) * (animation.progress * PI).sin();
            let at = [
                x + left - width / 2 + flown as i32,
                y + top - height + (to_ground - hop) as i32,
            ];
            canvas.stretched(piece, at, [width, height], SHADE);
        }
    }

    fn draw_fade(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let time = animation.progress;
        let size = self.size(1.0 - 0.8 * time, 1.0 + time);
        let tint = Color32::WHITE.gamma_multiply(0.6 * (1.0 - time));
        canvas.stretched(self.body, [x, y - (26.0 * time) as i32], size, tint);
    }

    fn draw_flutter(&self, canvas: &mut Canvas<'_>, animation: Animation, [x, y]: [i32; 2]) {
        let time = animation.progress;
        let (sway, turn) = (time * 1.5 * TAU).sin_cos();
        let at = [x + (7.0 * sway) as i32, y + (16.0 * time) as i32];
        canvas.stretched(self.body, at, self.size(turn, -1.0), SHADE);
    }

    fn draw_pop(&self, canvas: &mut Canvas<'_>, mut animation: Animation, at: [i32; 2]) {
        const BURSTS_AT: f32 = 0.25;
        if animation.progress < BURSTS_AT {
            let swollen = 1.0 + 2.0 * animation.progress;
            return canvas.stretched(self.body, at, self.size(swollen, swollen), Color32::WHITE);
        }
        animation.progress = (animation.progress - BURSTS_AT) / (1.0 - BURSTS_AT);
        let reach = self.body.width as f32 * 1.3;
        canvas.circle(
            at,
            reach * animation.eased_progress(),
            Dots::still(7.0),
            self.colour,
        );
        draw_particles(canvas, animation, reach, self.colour);
    }
}
