//! This module draws the gems and pickups that lie on the ground.

use egui::Color32;
use hordehall_shared::survivor::snapshot::PickupView;

use super::canvas::Canvas;
use super::geometry::Dots;
use super::pose::Pose;
use crate::art::palette::{BONE, INK};

/// Any larger gem looks like one of this size.
const LARGEST_GEM: u8 = 3;

/// A pickup blinks for this many steps before it goes.
const BLINKING_STEPS: u32 = 240;
const STEPS_PER_BLINK: u32 = 24;
const HIDDEN_STEPS_PER_BLINK: u32 = 6;
const GLOW_RADIUS: i32 = 13;
const SHADE_OPACITY: f32 = 0.8;
const STEPS_PER_RIM_TURN: f64 = 400.0;

pub(super) fn draw_gems(canvas: &mut Canvas<'_>) {
    let figure = canvas.art.figure("gem");
    for gem in &canvas.scene.gems {
        let sprite = figure.frame(gem.size.min(LARGEST_GEM).into());
        let at = canvas.camera.project(gem.at);
        canvas
            .picture
            .put_centred(sprite, at, false, Color32::WHITE);
    }
}

pub(super) fn draw_pickups(canvas: &mut Canvas<'_>) {
    for pickup in &canvas.scene.pickups {
        if is_visible(pickup) {
            draw_pickup(canvas, pickup);
        }
    }
}

fn is_visible(pickup: &PickupView) -> bool {
    let is_blinking = pickup.steps_left <= BLINKING_STEPS;
    !is_blinking || pickup.steps_left % STEPS_PER_BLINK >= HIDDEN_STEPS_PER_BLINK
}

fn draw_pickup(canvas: &mut Canvas<'_>, pickup: &PickupView) {
    let scene = canvas.scene;
    let kind = scene.setup.pickup_kinds.get(usize::from(pickup.kind));
    let figure = match kind {
        Some(kind) => canvas.art.figure(&kind.id),
        None => canvas.art.placeholder(),
    };
    let [x, y] = canvas.camera.project(pickup.at);

    // A pool of shade with a bright rim sets it apart from any crowd.
    canvas.disc([x, y - 2], GLOW_RADIUS, INK.gamma_multiply(SHADE_OPACITY));
    let dots = Dots::turning(6.0, scene.tick, STEPS_PER_RIM_TURN);
    canvas.circle([x, y - 2], GLOW_RADIUS as f32, dots, BONE);

    // It hovers between 0 and 4 pixels above its shadow.
    let mut pose = Pose::standing([x, y], false);
    pose.bob = ((scene.tick / 12.0).sin() * 2.0).round() as i32 + 2;
    canvas.figure(figure, &pose);
}
