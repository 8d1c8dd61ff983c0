//! This module draws the faces and backs of the cards.
//!
//! A card's left edge alone says what it is, by shape as well as by colour, so the cards of a
//! large hand can overlap.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};
use hordehall_shared::uno::{Card, Colour, Rank};

use crate::art::palette::{ASH, BARK, BLUE, BONE, GOLD, INK, LEAF, NIGHT, PURPLE, RED};
use crate::ui::{BODY, Brush, LARGE};

pub(super) const SIZE: Vec2 = vec2(38.0, 54.0);
pub(super) const SMALL_SIZE: Vec2 = vec2(24.0, 16.0);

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
pub(super) fn draw_mark(brush: &Brush<'_>, colour: Colour, centre: Pos2, tint: Color32) {
    brush.figure(&format!("mark_{}", colour.name()), centre, 1.0, tint);
}

pub(super) fn draw_back(brush: &Brush<'_>, centre: Pos2) {
    let rect = draw_blank(brush, centre, PURPLE);
    brush.fill_rounded(rect.shrink(5.0), NIGHT);
    brush.figure("crown", rect.center(), 2.0, Color32::WHITE);
}

pub(super) fn draw_face(brush: &Brush<'_>, centre: Pos2, card: Card) {
    let rect = draw_blank(brush, centre, background_of(card));
    draw_symbol(brush, card, rect.min + vec2(8.0, 9.0), BODY, ink_on(card));
    match card.colour() {
        Some(colour) => draw_coloured_design(brush, rect, card, colour),
        None => draw_wild_design(brush, rect),
    }
}

/// Draws a card as small as a line of text, for counting hands at the end.
pub(super) fn draw_small(brush: &Brush<'_>, centre: Pos2, card: Card) {
    let rect = Rect::from_center_size(centre, SMALL_SIZE);
    let outline = if card.colour().is_some() { INK } else { ASH };
    brush.fill_rounded(rect, outline);
    brush.fill(rect.shrink(1.0), background_of(card));
    let Some(colour) = card.colour() else {
        return draw_symbol(brush, card, centre, BODY, ink_on(card));
    };
    draw_mark(brush, colour, centre - vec2(6.5, 0.0), ink_on(card));
    draw_symbol(brush, card, centre + vec2(4.0, 0.0), BODY, ink_on(card));
}

/// Draws a card with nothing on it, and returns where it is.
fn draw_blank(brush: &Brush<'_>, centre: Pos2, background: Color32) -> Rect {
    let rect = Rect::from_center_size(centre.round(), SIZE);
    brush.fill_rounded(rect.expand(1.0), INK);
    brush.fill_rounded(rect, BONE);
    brush.fill_rounded(rect.shrink(2.0), background);
    rect
}

fn draw_coloured_design(brush: &Brush<'_>, rect: Rect, card: Card, colour: Colour) {
    let ink = ink_on(card);
    draw_mark(brush, colour, rect.min + vec2(7.5, 19.5), ink);
    draw_mark(brush, colour, rect.right_top() + vec2(-8.5, 8.5), ink);

    let label_centre = rect.center() + vec2(0.0, 11.0);
    let label = Rect::from_center_size(label_centre, vec2(28.0, 24.0));
    // Yellow could not be read on the pale label.
    let label_ink = match colour {
        Colour::Yellow => BARK,
        _ => screen_colour(colour),
    };
    brush.fill_rounded(label, BONE);
    draw_symbol(brush, card, label_centre, LARGE, label_ink);
}

fn draw_wild_design(brush: &Brush<'_>, rect: Rect) {
    for (colour, offset) in Colour::ALL.into_iter().zip(WILD_SQUARES) {
        let centre = rect.center() + offset;
        let square = Rect::from_center_size(centre, Vec2::splat(13.0));
        brush.fill_rounded(square, screen_colour(colour));
        draw_mark(brush, colour, centre, INK);
    }
}

fn draw_symbol(brush: &Brush<'_>, card: Card, centre: Pos2, font: FontId, ink: Color32) {
    let scale = font.size / BODY.size;
    let draw_text = |text: &str| {
        let at = centre + vec2(0.5, -0.5) * scale;
        brush.text(at, Align2::CENTER_CENTER, text, font, ink);
    };
    match card.rank() {
        Some(Rank::Skip) => brush.figure("skip", centre, scale, ink),
        Some(Rank::Reverse) => brush.figure("reverse", centre, scale, ink),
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
