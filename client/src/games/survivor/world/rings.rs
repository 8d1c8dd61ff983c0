//! This module draws the weapons that circle a hero. A ring that has no blades is an aura.

use hordehall_link::survivor::{HeroActor, Scene};
use hordehall_shared::survivor::blade_offset;
use hordehall_shared::survivor::snapshot::Ring;
use hordehall_shared::survivor::space::PIXEL;

use super::canvas::Canvas;
use super::geometry::Dots;
use crate::games::survivor::looks::AttackLook;

const AURA_FILL_OPACITY: f32 = 0.025;
const AURA_LIGHT: f32 = 0.4;
const AURA_RIM_OPACITY: f32 = 0.6;
const STEPS_PER_AURA_TURN: f64 = 1500.0;
const STEPS_PER_BLADE_FRAME: f64 = 4.0;

pub(super) fn draw_aura_fills(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for hero in &scene.heroes {
        canvas.fade_for(hero.seat);
        for ring in active_rings(scene, hero) {
            if is_aura(ring)
                && let Some(look) = AttackLook::of(&scene.setup, ring.attack)
            {
                let centre = canvas.camera.project(hero.at);
                let colour = look.colour.gamma_multiply(AURA_FILL_OPACITY);
                canvas.disc(centre, ring.radius.into(), colour);
                canvas.light(
                    centre,
                    i32::from(ring.radius) * 3 / 2,
                    look.colour.gamma_multiply(AURA_LIGHT),
                );
            }
        }
    }
}

/// Draws the blades, and the rims of the auras.
pub(super) fn draw_rings(canvas: &mut Canvas<'_>) {
    let scene = canvas.scene;
    for hero in &scene.heroes {
        canvas.fade_for(hero.seat);
        for ring in active_rings(scene, hero) {
            let Some(look) = AttackLook::of(&scene.setup, ring.attack) else {
                continue;
            };
            if is_aura(ring) {
                draw_aura_rim(canvas, hero, ring, look);
            } else {
                draw_blades(canvas, hero, ring, look);
            }
        }
    }
}

fn draw_aura_rim(canvas: &mut Canvas<'_>, hero: &HeroActor, ring: &Ring, look: AttackLook<'_>) {
    let centre = canvas.camera.project(hero.at);
    let dots = Dots::turning(9.0, canvas.scene.tick, STEPS_PER_AURA_TURN);
    let colour = look.colour.gamma_multiply(AURA_RIM_OPACITY);
    canvas.circle(centre, ring.radius.into(), dots, colour);
}

fn draw_blades(canvas: &mut Canvas<'_>, hero: &HeroActor, ring: &Ring, look: AttackLook<'_>) {
    let tick = canvas.scene.tick;
    let sixteenths = (tick * 16.0) as u64;
    let frame = (tick / STEPS_PER_BLADE_FRAME) as usize;
    let radius = i32::from(ring.radius) * PIXEL;
    for blade in 0..ring.blades {
        let offset = blade_offset(sixteenths, blade, ring.blades, radius);
        let at = canvas.camera.project(hero.at + offset);
        canvas.sprite(look.sprite.unwrap_or_default(), frame, at);
    }
}

/// A hero's rings show only while it fights.
fn active_rings<'a>(scene: &'a Scene, hero: &HeroActor) -> &'a [Ring] {
    match scene.latest.build(hero.seat) {
        Some(build) if hero.view.is_fighting() && scene.latest.news.camp.is_none() => &build.rings,
        _ => &[],
    }
}

fn is_aura(ring: &Ring) -> bool {
    ring.blades == 0
}
