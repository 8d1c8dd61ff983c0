//! A banner names what a ceremony is for.

use egui::{Align2, Color32, Rect, vec2};

use super::canvas::HudCanvas;
use super::progress::ANNOUNCEMENT_DROP;
use crate::art::palette::{GOLD, INK, LIME, RED};
use crate::games::survivor::milestones::{Ceremonies, Ceremony, Milestone};

const BAND_HEIGHT: f32 = 40.0;
/// A boss's portrait stops this far from the middle of the herald that names it.
const PORTRAIT_OFFSET: f32 = 172.0;

pub(super) fn draw_banners(canvas: &HudCanvas<'_>, ceremonies: &Ceremonies) {
    let scene = canvas.scene;
    // The words lie under the hero, as its prize rises above it.
    let under_hero = canvas.project(scene.camera, -34.0);
    for (row, ceremony) in ceremonies.playing().enumerate() {
        let at = under_hero + vec2(0.0, row as f32 * 16.0);
        match ceremony.milestone {
            Milestone::LevelUp => {
                let text = format!("Level {}", u32::from(scene.latest.status.level_ups) + 1);
                canvas.text(at, Align2::CENTER_CENTER, &text, LIME);
            }
            Milestone::FinalForm(weapon) => {
                if let Some(card) = scene
                    .setup
                    .upgrade(weapon)
                    .and_then(|each| each.cards.last())
                {
                    canvas.large_text(at, Align2::CENTER_CENTER, &card.name, GOLD);
                }
            }
            Milestone::Boss(kind) => draw_boss_band(canvas, ceremony, kind),
            Milestone::Slain(kind) => {
                if let Some(boss) = scene.setup.enemy_kinds.get(usize::from(kind)) {
                    let text = format!("{} falls!", boss.label.text);
                    canvas.large_text(at, Align2::CENTER_CENTER, &text, GOLD);
                }
            }
            Milestone::Chest => {}
        }
    }
}

/// The band lies behind the herald, and the boss strides in along it.
fn draw_boss_band(canvas: &HudCanvas<'_>, ceremony: Ceremony, kind: u8) {
    let Some(boss) = canvas.scene.setup.enemy_kinds.get(usize::from(kind)) else {
        return;
    };
    let presence = ceremony.presence();
    let centre = canvas.view.center_top() + vec2(0.0, ANNOUNCEMENT_DROP);
    let size = vec2(2.0 * PORTRAIT_OFFSET, BAND_HEIGHT * presence);
    canvas.edged_rect(
        Rect::from_center_size(centre, size),
        INK.gamma_multiply(0.6),
        RED.gamma_multiply(presence),
    );

    let assets = canvas.frame.assets;
    let sprite = assets
        .art
        .figure(&boss.label.id)
        .frame((ceremony.progress * 9.0) as usize);
    let to_go = (1.0 - ceremony.progress * 5.0).max(0.0).powi(2);
    let at = centre - vec2(PORTRAIT_OFFSET + 120.0 * to_go, 4.0);
    assets.paint(
        &canvas.painter,
        sprite,
        at,
        1.0,
        Color32::WHITE.gamma_multiply(presence),
    );
}
