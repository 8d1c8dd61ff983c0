//! The faces and backs of the cards. A card's left edge alone says what it is, by shape as well as
//! colour, so a large hand can overlap.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};
use hordehall_shared::uno::{Card, Colour, Rank};

use super::Scene;
use crate::art::palette::*;
use crate::ui::{BODY, LARGE};

pub(super) const SIZE: Vec2 = vec2(38.0, 54.0);
pub(super) const SMALL: Vec2 = vec2(17.0, 16.0);

pub(super) fn paint(colour: Colour) -> Color32 {
    match colour {
        Colour::Red => RED,
        Colour::Yellow => GOLD,
        Colour::Green => LEAF,
        Colour::Blue => BLUE,
    }
}

pub(super) fn draw_mark(
    scene: &Scene<'_>,
    colour: Colour,
    centre: Pos2,
    scale: f32,
    tint: Color32,
) {
    scene.figure(&format!("mark_{}", colour.name()), centre, scale, tint);
}

pub(super) fn draw_back(scene: &Scene<'_>, centre: Pos2) {
    let rect = blank(scene, centre, PURPLE);
    scene.tile(rect.shrink(5.0), NIGHT);
    scene.figure("crown", rect.center(), 2.0, Color32::WHITE);
}

pub(super) fn draw_face(scene: &Scene<'_>, centre: Pos2, card: Card) {
    let rect = blank(scene, centre, card.colour().map_or(NIGHT, paint));
    let ink = ink_on(card);
    draw_symbol(scene, card, rect.min + vec2(8.0, 9.0), BODY, ink);
    let middle = rect.center() + vec2(1.0, 7.0);
    match card.colour() {
        Some(colour) => {
            draw_mark(scene, colour, rect.min + vec2(7.5, 19.5), 1.0, ink);
            draw_mark(scene, colour, rect.right_top() + vec2(-8.5, 8.5), 1.0, ink);
            scene.tile(
                Rect::from_center_size(middle + vec2(-1.0, 4.0), vec2(28.0, 24.0)),
                BONE,
            );
            let dark = if colour == Colour::Yellow {
                BARK
            } else {
                paint(colour)
            };
            draw_symbol(scene, card, middle + vec2(-1.0, 4.0), LARGE, dark);
        }
        None => {
            for (colour, (x, y)) in
                Colour::ALL
                    .into_iter()
                    .zip([(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)])
            {
                let quarter = middle + vec2(x * 7.0 - 0.5, y * 7.0 + 0.5);
                scene.tile(
                    Rect::from_center_size(quarter, Vec2::splat(13.0)),
                    paint(colour),
                );
                draw_mark(scene, colour, quarter, 1.0, INK);
            }
        }
    }
}

/// For counting hands at the end.
pub(super) fn draw_small(scene: &Scene<'_>, centre: Pos2, card: Card) {
    let rect = Rect::from_center_size(centre, SMALL);
    scene.tile(rect, if card.colour().is_some() { INK } else { ASH });
    scene.fill(rect.shrink(1.0), card.colour().map_or(NIGHT, paint));
    draw_symbol(scene, card, centre, BODY, ink_on(card));
}

fn ink_on(card: Card) -> Color32 {
    if card.colour() == Some(Colour::Yellow) {
        INK
    } else {
        BONE
    }
}

fn blank(scene: &Scene<'_>, centre: Pos2, colour: Color32) -> Rect {
    let rect = Rect::from_center_size(centre.round(), SIZE);
    scene.tile(rect.expand(1.0), INK);
    scene.tile(rect, BONE);
    scene.tile(rect.shrink(2.0), colour);
    rect
}

fn draw_symbol(scene: &Scene<'_>, card: Card, centre: Pos2, font: FontId, ink: Color32) {
    let scale = font.size / BODY.size;
    let text = match card.rank() {
        Some(Rank::Skip) => return scene.figure("skip", centre, scale, ink),
        Some(Rank::Reverse) => return scene.figure("reverse", centre, scale, ink),
        Some(Rank::Number(number)) => number.to_string(),
        _ if card == Card::WILD => "W".into(),
        _ => format!("+{}", card.penalty()),
    };
    scene.print(
        centre + vec2(0.5, -0.5) * scale,
        Align2::CENTER_CENTER,
        &text,
        font,
        ink,
    );
}
