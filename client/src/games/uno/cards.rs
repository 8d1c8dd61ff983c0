//! This module draws the faces and backs of the cards.
//!
//! A card's left edge alone says what it is, by shape as well as by colour, so the cards of a
//! large hand can overlap.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};
use hordehall_shared::uno::{Card, Colour, Rank, Uno};

use crate::art::palette::{ASH, BARK, BLUE, BONE, GOLD, INK, LEAF, NIGHT, PURPLE, RED};
use crate::games::table::TableScene;
use crate::ui::{BODY, LARGE};

pub(super) const SIZE: Vec2 = vec2(38.0, 54.0);
pub(super) const SMALL_SIZE: Vec2 = vec2(17.0, 16.0);

/// A wild card has a square of each colour, this far from its centre.
const WILD_SQUARES: [Vec2; 4] = [
    vec2(-6.5, 0.5),
    vec2(7.5, 0.5),
    vec2(-6.5, 14.5),
    vec2(7.5, 14.5),
];

pub(super) fn screen_colour(colour: Colour) -> Color32 {
    match colour {
        Colour::Red => RED,
        Colour::Yellow => GOLD,
        Colour::Green => LEAF,
        Colour::Blue => BLUE,
    }
}

/// Draws the shape that stands for a colour, for players who cannot tell the colours apart.
pub(super) fn draw_mark(scene: &TableScene<'_, Uno>, colour: Colour, centre: Pos2, tint: Color32) {
    scene.figure(&format!("mark_{}", colour.name()), centre, 1.0, tint);
}

pub(super) fn draw_back(scene: &TableScene<'_, Uno>, centre: Pos2) {
    let rect = draw_blank(scene, centre, PURPLE);
    scene.fill_rounded(rect.shrink(5.0), NIGHT);
    scene.figure("crown", rect.center(), 2.0, Color32::WHITE);
}

pub(super) fn draw_face(scene: &TableScene<'_, Uno>, centre: Pos2, card: Card) {
    let rect = draw_blank(scene, centre, background_of(card));
    draw_symbol(scene, card, rect.min + vec2(8.0, 9.0), BODY, ink_on(card));
    match card.colour() {
        Some(colour) => draw_coloured_design(scene, rect, card, colour),
        None => draw_wild_design(scene, rect),
    }
}

/// Draws a card as small as a line of text, for counting hands at the end.
pub(super) fn draw_small(scene: &TableScene<'_, Uno>, centre: Pos2, card: Card) {
    let rect = Rect::from_center_size(centre, SMALL_SIZE);
    let outline = if card.colour().is_some() { INK } else { ASH };
    scene.fill_rounded(rect, outline);
    scene.fill(rect.shrink(1.0), background_of(card));
    draw_symbol(scene, card, centre, BODY, ink_on(card));
}

/// Draws a card with nothing on it, and returns where it is.
fn draw_blank(scene: &TableScene<'_, Uno>, centre: Pos2, background: Color32) -> Rect {
    let rect = Rect::from_center_size(centre.round(), SIZE);
    scene.fill_rounded(rect.expand(1.0), INK);
    scene.fill_rounded(rect, BONE);
    scene.fill_rounded(rect.shrink(2.0), background);
    rect
}

fn draw_coloured_design(scene: &TableScene<'_, Uno>, rect: Rect, card: Card, colour: Colour) {
    let ink = ink_on(card);
    draw_mark(scene, colour, rect.min + vec2(7.5, 19.5), ink);
    draw_mark(scene, colour, rect.right_top() + vec2(-8.5, 8.5), ink);

    let label_centre = rect.center() + vec2(0.0, 11.0);
    let label = Rect::from_center_size(label_centre, vec2(28.0, 24.0));
    // Yellow could not be read on the pale label.
    let label_ink = match colour {
        Colour::Yellow => BARK,
        _ => screen_colour(colour),
    };
    scene.fill_rounded(label, BONE);
    draw_symbol(scene, card, label_centre, LARGE, label_ink);
}

fn draw_wild_design(scene: &TableScene<'_, Uno>, rect: Rect) {
    for (colour, offset) in Colour::ALL.into_iter().zip(WILD_SQUARES) {
        let centre = rect.center() + offset;
        let square = Rect::from_center_size(centre, Vec2::splat(13.0));
        scene.fill_rounded(square, screen_colour(colour));
        draw_mark(scene, colour, centre, INK);
    }
}

fn draw_symbol(scene: &TableScene<'_, Uno>, card: Card, centre: Pos2, font: FontId, ink: Color32) {
    let scale = font.size / BODY.size;
    let draw_text = |text: &str| {
        let at = centre + vec2(0.5, -0.5) * scale;
        scene.text(at, Align2::CENTER_CENTER, text, font, ink);
    };
    match card.rank() {
        Some(Rank::Skip) => scene.figure("skip", centre, scale, ink),
        Some(Rank::Reverse) => scene.figure("reverse", centre, scale, ink),
        Some(Rank::Number(number)) => draw_text(&number.to_string()),
        _ if card == Card::WILD => draw_text("W"),
        _ => draw_text(&format!("+{}", card.penalty())),
    }
}

fn background_of(card: Card) -> Color32 {
    card.colour().map_or(NIGHT, screen_colour)
}

fn ink_on(card: Card) -> Color32 {
    match card.colour() {
        Some(Colour::Yellow) => INK,
        _ => BONE,
    }
}
