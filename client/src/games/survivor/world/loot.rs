//! This module draws the gems and pickups that lie on the ground.

use egui::Color32;
use hordehall_shared::survivor::snapshot::PickupView;

use super::canvas::Canvas;
use super::pose::{Pose, Posture};
use crate::art::palette::{GOLD, INK};

/// Any larger gem looks like one of this size.
const LARGEST_GEM: u8 = 3;

/// A pickup blinks for this many steps before it goes.
const BLINKING_STEPS: u32 = 240;
const STEPS_PER_BLINK: u32 = 30;
const HIDDEN_STEPS_PER_BLINK: u32 = 6;
const PLAQUE_SIDE: i32 = 26;
const CORNER_LENGTH: i32 = 7;
const LIGHT_RADIUS: i32 = 54;
const SHADE_OPACITY: f32 = 0.92;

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

    draw_plaque(canvas, [x, y - 2]);

    // It hovers between 0 and 4 pixels above its shadow.
    let mut pose = Pose::standing([x, y], false);
    pose.posture = Posture::Hovering(((scene.tick / 12.0).sin() * 2.0).round() as i32 + 2);
    canvas.figure(figure, &pose);
}

/// A dark square with bright corners sets a pickup apart from any crowd. Nothing that hurts is square.
fn draw_plaque(canvas: &mut Canvas<'_>, [x, y]: [i32; 2]) {
    canvas.light([x, y], LIGHT_RADIUS, GOLD.gamma_multiply(0.5));
    canvas.dot([x, y], PLAQUE_SIDE, INK.gamma_multiply(SHADE_OPACITY));
    let half = PLAQUE_SIDE / 2;
    for [across, down] in [[-1, -1], [1, -1], [-1, 1], [1, 1]] {
        let corner = [x + across * half, y + down * half];
        canvas.rectangle(corner, [-across * CORNER_LENGTH, -down * 2], GOLD);
        canvas.rectangle(corner, [-across * 2, -down * CORNER_LENGTH], GOLD);
    }
}
