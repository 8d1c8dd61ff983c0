//! A hero's build is shown as icons: a row of weapons and passives with their ranks, and one of
//! relics.

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use hordehall_shared::games::Seat;

use super::canvas::HudCanvas;
use crate::art::Figure;
use crate::art::palette::{GOLD, INK, NIGHT, PURPLE};
use hordehall_shared::survivor::messages::Class;

const SLOT_SIDE: f32 = 14.0;
const SLOT_PITCH: f32 = 16.0;
const DIGIT_WIDTH: f32 = 4.0;
const STRAIGHT_SHOT_ICON: &str = "haste";

/// Draws the straight shot's icon round `first_centre`, and each upgrade's to the right of it.
pub(super) fn draw_build_icons(canvas: &HudCanvas<'_>, seat: Seat, first_centre: Pos2) {
    let scene = canvas.scene;
    let Some(hero) = scene.latest.hero(seat) else {
        return;
    };
    let Some(build) = scene.latest.build(seat) else {
        return;
    };
    let centre_of = |slot: usize| (first_centre + vec2(slot as f32 * SLOT_PITCH, 0.0)).round();
    let digits = canvas.frame.assets.art.figure("digits");

    let shot_rank = hero.shot_rank.saturating_add(1);
    draw_slot(canvas, STRAIGHT_SHOT_ICON, centre_of(0), INK);
    draw_rank(canvas, digits, shot_rank, centre_of(0));

    let mut slots = 1;
    let mut relics = 0;
    for held in &build.held {
        let Some(upgrade) = scene.setup.upgrade(held.upgrade) else {
            continue;
        };
        let icon = &upgrade.label.id;
        match upgrade.class {
            Class::Gain => {}
            Class::Relic => {
                draw_slot(
                    canvas,
                    icon,
                    centre_of(relics) + vec2(0.0, SLOT_PITCH),
                    PURPLE,
                );
                relics += 1;
            }
            // A final form has a gold edge in place of a number.
            _ if upgrade.is_final(held.rank) => {
                draw_slot(canvas, icon, centre_of(slots), GOLD);
                slots += 1;
            }
            _ => {
                draw_slot(canvas, icon, centre_of(slots), INK);
                draw_rank(canvas, digits, held.rank, centre_of(slots));
                slots += 1;
            }
        }
    }
}

fn draw_slot(canvas: &HudCanvas<'_>, icon: &str, centre: Pos2, edge: Color32) {
    let size = Vec2::splat(SLOT_SIDE);
    let slot = Rect::from_min_size(centre - size / 2.0, size);
    canvas.edged_rect(slot, NIGHT, edge);
    canvas.icon(icon, centre);
}

/// Draws a number in the bottom right corner of a slot, from its last digit leftwards.
fn draw_rank(canvas: &HudCanvas<'_>, digits: &Figure, rank: u8, slot_centre: Pos2) {
    for (place, digit) in rank.to_string().bytes().rev().enumerate() {
        let sprite = digits.frame((digit - b'0').into());
        let offset = vec2(5.5 - DIGIT_WIDTH * place as f32, 4.5);
        canvas.sprite(sprite, slot_centre + offset);
    }
}
