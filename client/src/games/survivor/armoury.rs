//! Heroes' weapons, and enemies' shots and marks.

use std::f32::consts::PI;

use hordehall_shared::survivor::blade_offset;
use hordehall_shared::survivor::snapshot::{Cause, Ring, ShotView, ZoneView};
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::Canvas;
use super::shapes::{beside, between, round};
use crate::art::palette::*;
use crate::art::scatter;

/// How high a bomb flies, in pixels.
const LOB: f32 = 46.0;

pub(super) fn draw_underfoot(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for (at, ring) in rings(canvas).filter(|(_, ring)| ring.blades == 0) {
        canvas.disc(
            canvas.camera.project(at),
            ring.radius.into(),
            GOLD.gamma_multiply(0.025),
        );
    }
    // A later release's weapon, or one that has no look of its own yet.
    for zone in scene
        .zones
        .iter()
        .filter(|zone| ![Cause::ENEMY, Cause::BOMB, Cause::FIRE].contains(&zone.cause))
    {
        canvas.disc(
            canvas.camera.project(zone.at),
            zone.radius.into(),
            GOLD.gamma_multiply(0.1),
        );
    }
    for zone in scene.zones.iter().filter(|zone| zone.cause == Cause::FIRE) {
        let at = canvas.camera.project(zone.at);
        let left = 1.0 - progress(zone);
        canvas.disc(
            at,
            zone.radius.into(),
            EMBER.gamma_multiply(0.14 * (left * 3.0).min(1.0)),
        );
        for nth in 0..(f32::from(zone.radius) / 4.0 * left.sqrt()).ceil() as u32 {
            let [turn, distance, frame, _] = scatter(zone.at.x, zone.at.y, nth).to_le_bytes();
            let distance = (f32::from(distance) / 255.0).sqrt() * f32::from(zone.radius) * 0.8;
            let frame = usize::from(frame) + (scene.tick / 7.0) as usize;
            canvas.figure(
                "flame",
                frame,
                beside(at, f32::from(turn) / 255.0, distance),
            );
        }
    }
}

pub(super) fn draw_weapons(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for (at, ring) in rings(canvas) {
        if ring.blades == 0 {
            let dots = (9.0, (scene.tick / 1500.0).fract() as f32);
            canvas.circle(
                canvas.camera.project(at),
                ring.radius.into(),
                dots,
                GOLD.gamma_multiply(0.6),
            );
        }
        for nth in 0..ring.blades {
            let offset = blade_offset(
                (scene.tick * 16.0) as u64,
                nth,
                ring.blades,
                i32::from(ring.radius) * PIXEL,
            );
            canvas.figure(
                "blade",
                (scene.tick / 4.0) as usize,
                canvas.camera.project(at + offset),
            );
        }
    }
    for zone in scene.zones.iter().filter(|zone| zone.cause == Cause::BOMB) {
        let [x, y] = between(
            canvas.camera.project(zone.from),
            canvas.camera.project(zone.at),
            progress(zone),
        );
        canvas.disc([x, y], 4, INK.gamma_multiply(0.5));
        canvas.figure(
            "bomb",
            0,
            [x, y - ((progress(zone) * PI).sin() * LOB) as i32],
        );
    }
    for shot in scene.shots.iter().filter(|shot| shot.hero.is_some()) {
        draw_shot(canvas, shot);
    }
}

fn draw_shot(canvas: &mut Canvas<'_>, shot: &ShotView) {
    let camera = canvas.camera;
    let behind = |pixels: i32| camera.project(shot.at - shot.velocity.with_length(pixels * PIXEL));
    if shot.weapon.is_some() {
        canvas.line(behind(20), behind(4), 2, TAN);
        canvas.line(behind(4), behind(1), 4, MIST);
        return canvas.line(behind(3), behind(-4), 2, BONE);
    }
    for (pixels, size) in [(13, 1), (9, 2), (5, 3)] {
        canvas.dot(behind(pixels), size, ICE);
    }
    canvas.figure("bolt", 0, behind(0));
}

/// Under the heroes, who would be lost in several at once.
pub(super) fn draw_mark_fills(canvas: &mut Canvas<'_>) {
    for mark in canvas
        .scene
        .zones
        .iter()
        .filter(|zone| zone.cause == Cause::ENEMY)
    {
        let at = canvas.camera.project(mark.at);
        let radius = f32::from(mark.radius);
        canvas.disc(at, mark.radius.into(), DANGER.gamma_multiply(0.06));
        // It strikes when this reaches the rim.
        canvas.disc(
            at,
            (radius * progress(mark)) as i32,
            DANGER.gamma_multiply(0.12),
        );
    }
}

pub(super) fn draw_dangers(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    let marks = scene.zones.iter().filter(|zone| zone.cause == Cause::ENEMY);
    let marks: Vec<([i32; 2], f32)> = marks
        .map(|mark| (canvas.camera.project(mark.at), mark.radius.into()))
        .collect();
    let apart =
        |a: [i32; 2], b: [i32; 2]| egui::vec2((a[0] - b[0]) as f32, (a[1] - b[1]) as f32).length();
    // Marks that overlap get one rim, so that the way out is plain.
    for &(at, radius) in &marks {
        let others: Vec<_> = marks
            .iter()
            .filter(|&&(other, reach)| apart(at, other) < radius + reach)
            .collect();
        for dot in round(at, radius, (1.8, 0.0)) {
            if others
                .iter()
                .all(|&&(other, reach)| apart(dot, other) > reach - 1.0)
            {
                canvas.dot(dot, 2, DANGER);
            }
        }
    }
    for shot in scene.shots.iter().filter(|shot| shot.hero.is_none()) {
        let at = canvas.camera.project(shot.at);
        canvas.disc(at, 9, INK.gamma_multiply(0.93));
        canvas.figure("hex", (scene.tick / 6.0) as usize, at);
    }
}

/// Each with the place of its hero.
fn rings<'a>(canvas: &Canvas<'a>) -> impl Iterator<Item = (Point, &'a Ring)> + use<'a> {
    let scene = canvas.scene;
    let fighters = scene.heroes.iter().filter(|hero| hero.view.is_fighting());
    fighters.flat_map(|hero| {
        let rings = scene
            .latest
            .build(hero.seat)
            .into_iter()
            .flat_map(|build| &build.rings);
        rings.map(|ring| (hero.at, ring))
    })
}

fn progress(zone: &ZoneView) -> f32 {
    1.0 - (zone.steps_left as f32 / zone.steps.max(1) as f32).min(1.0)
}
