//! This module draws the ceremonies round the followed hero. The HUD adds their words.

use egui::Color32;
use egui::emath::easing::cubic_out;
use hordehall_shared::survivor::ids::UpgradeId;

use super::canvas::Canvas;
use super::geometry::{Dots, point_on_circle};
use crate::art::palette::{BONE, GOLD, INK, LIME};
use crate::art::share_at;
use crate::games::survivor::milestones::{Ceremony, Milestone};

const PRIZE_HEIGHT: f32 = 58.0;
const COINS: i32 = 26;
const SPARKS: i32 = 18;
/// A boss's entrance takes this much of the ambient light.
const BOSS_DARKNESS: f32 = 0.5;

pub(super) fn draw_ceremony(canvas: &mut Canvas<'_>, ceremony: Ceremony) {
    let hero = canvas.camera.project(canvas.scene.camera);
    canvas.opacity = ceremony.presence() * canvas.strength.max(0.5);
    match ceremony.milestone {
        Milestone::LevelUp => draw_level_up(canvas, hero, ceremony.progress),
        Milestone::Chest => draw_chest(canvas, hero, ceremony.progress),
        Milestone::FinalForm(weapon) => draw_final_form(canvas, hero, ceremony.progress, weapon),
        Milestone::Slain(_) => {}
        Milestone::Boss(_) => {
            let ambient = &mut canvas.picture.ambient;
            *ambient = ambient.lerp_to_gamma(
                Color32::from_rgb(60, 10, 20),
                BOSS_DARKNESS * canvas.opacity,
            );
        }
    }
}

fn eased(progress: f32) -> f32 {
    cubic_out(progress.min(1.0))
}

fn roll(number: i32, salt: i32) -> f32 {
    share_at(number, salt, 6)
}

/// A column of light stands on the hero, and sparks rise in it.
fn draw_level_up(canvas: &mut Canvas<'_>, [x, y]: [i32; 2], progress: f32) {
    canvas.light([x, y], 170, LIME.gamma_multiply(0.7));
    canvas.haze([x, y - 40], [56, 190], LIME.gamma_multiply(0.55));
    canvas.circle(
        [x, y],
        14.0 + 66.0 * eased(progress),
        Dots::still(3.0),
        LIME,
    );
    for spark in 0..SPARKS {
        let across = (roll(spark, 0) - 0.5) * 44.0;
        let up = (30.0 + 90.0 * roll(spark, 1)) * eased(progress);
        let colour = if spark % 3 == 0 { BONE } else { LIME };
        canvas.dot([x + across as i32, y + 10 - up as i32], 2, colour);
    }
}

/// A chest rises, rattles, and throws out a fountain of gold.
fn draw_chest(canvas: &mut Canvas<'_>, [x, y]: [i32; 2], progress: f32) {
    const OPENS_AT: f32 = 0.28;
    let at = [x, y - (PRIZE_HEIGHT * eased(progress * 4.0)) as i32];
    if progress < OPENS_AT {
        let rattle = ((progress * 70.0).sin() * 2.0) as i32;
        return draw_prize(canvas, "chest", [at[0] + rattle, at[1]]);
    }

    let time = (progress - OPENS_AT) / (1.0 - OPENS_AT);
    draw_rays(canvas, at, 62.0 * eased(time * 3.0), progress);
    draw_prize(canvas, "open_chest", at);
    for coin in 0..COINS {
        let across = (roll(coin, 0) - 0.5) * 170.0 * time;
        let up = (130.0 + 150.0 * roll(coin, 1)) * time - 270.0 * time * time;
        let coin_at = [at[0] + across as i32, at[1] - 8 - up as i32];
        canvas.dot(coin_at, 5, INK);
        canvas.dot(coin_at, 3, GOLD);
    }
}

/// Sparks gather on the hero, and the weapon rises out of them in a wheel of light.
fn draw_final_form(canvas: &mut Canvas<'_>, [x, y]: [i32; 2], progress: f32, weapon: UpgradeId) {
    const GATHERED_AT: f32 = 0.25;
    if progress < GATHERED_AT {
        let left = 1.0 - progress / GATHERED_AT;
        for spark in 0..2 * SPARKS {
            let distance = (70.0 + 90.0 * roll(spark, 0)) * left;
            canvas.dot(
                point_on_circle([x, y], distance, roll(spark, 1) + left / 4.0),
                3,
                GOLD,
            );
        }
        return;
    }

    let time = (progress - GATHERED_AT) / (1.0 - GATHERED_AT);
    let at = [x, y - (PRIZE_HEIGHT * eased(time * 3.0)) as i32];
    let wave = GOLD.gamma_multiply((1.0 - time * 2.0).max(0.0));
    canvas.circle([x, y], 220.0 * eased(time * 2.0), Dots::still(4.0), wave);
    draw_rays(canvas, at, 96.0 * eased(time * 3.0), progress);
    if let Some(upgrade) = canvas.scene.setup.upgrade(weapon) {
        canvas.disc(at, 23, GOLD);
        canvas.disc(at, 21, INK);
        draw_prize(canvas, &upgrade.label.id, at);
    }
}

fn draw_rays(canvas: &mut Canvas<'_>, centre: [i32; 2], length: f32, progress: f32) {
    const RAYS: i32 = 12;
    canvas.light(centre, (length * 3.0) as i32, GOLD.gamma_multiply(0.85));
    canvas.haze(centre, [(length * 2.0) as i32; 2], GOLD.gamma_multiply(0.7));
    for ray in 0..RAYS {
        let turn = ray as f32 / RAYS as f32 + progress / 6.0;
        let reach = if ray % 2 == 0 { length } else { length * 0.7 };
        let from = point_on_circle(centre, reach * 0.4, turn);
        canvas.line(from, point_on_circle(centre, reach, turn), 2, GOLD);
    }
}

/// Draws an icon at twice its size.
fn draw_prize(canvas: &mut Canvas<'_>, name: &str, centre: [i32; 2]) {
    let sprite = canvas.art.figure(name).frame(0);
    canvas.stretched(
        sprite,
        centre,
        [2 * sprite.width, 2 * sprite.height],
        Color32::WHITE,
    );
}
