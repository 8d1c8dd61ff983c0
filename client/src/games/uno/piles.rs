//! The middle of the table has the two piles, and arrows that show which way play goes.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::uno::{Action, Colour, Event, Uno, View};

use super::cards;
use crate::art::hash_at;
use crate::art::palette::{ASH, BONE, GOLD, MIST, MOSS};
use crate::games::table::{CENTRE, TableScene};
use crate::ui::BODY;

pub(super) const DRAW_PILE: Pos2 = pos2(CENTRE.x - 32.0, CENTRE.y - 6.0);
pub(super) const DISCARD_PILE: Pos2 = pos2(CENTRE.x + 32.0, CENTRE.y - 6.0);
/// A pile's caption is this far under its centre.
const CAPTION_DROP: f32 = 40.0;
/// So many cards show under the top of the discard pile.
const VISIBLE_DISCARDS: usize = 3;
/// The draw pile is drawn with one back for so many cards.
const CARDS_PER_LAYER: u8 = 30;
const MAX_LAYERS: u8 = 3;

const ARROWS: u8 = 12;
const ARROW_RING_RADII: Vec2 = vec2(112.0, 60.0);
/// In a second, an arrow goes this share of the way to the next.
const ARROW_SPEED: f32 = 0.4;

/// Draws the middle of the table, and returns whether the draw pile was clicked.
pub(super) fn show(scene: &TableScene<'_, Uno>) -> bool {
    // Until a card has landed, the table shows what lay there before.
    let is_play = |event: &Event| matches!(event, Event::Played { .. });
    let shown = if scene.events.iter().any(is_play) {
        scene.view_before
    } else {
        scene.view
    };

    draw_arrows(scene, shown);
    draw_discards(scene, shown);
    if let Some(colour) = shown.colour {
        draw_colour_in_force(scene, colour);
    }
    show_draw_pile(scene, shown.cards_to_draw)
}

/// Draws arrows that travel round the piles, in the colour in force.
fn draw_arrows(scene: &TableScene<'_, Uno>, shown: &View) {
    let colour = shown.colour.map_or(ASH, cards::screen_colour);
    let direction = if shown.clockwise { 1.0 } else { -1.0 };
    let travelled = direction * scene.seconds() * ARROW_SPEED;

    for index in 0..ARROWS {
        let angle = (f32::from(index) + travelled) / f32::from(ARROWS) * TAU;
        let (sin, cos) = angle.sin_cos();
        let tip = CENTRE + vec2(cos, sin) * ARROW_RING_RADII;
        let ahead = (vec2(-sin, cos) * ARROW_RING_RADII).normalized() * direction;
        let sideways = ahead.rot90();
        let neck = tip - ahead * 8.0;

        let tail = [
            neck - ahead * 11.0,
            neck + sideways * 2.5,
            neck - sideways * 2.5,
        ];
        let head = [tip, neck - sideways * 5.5, neck + sideways * 5.5];
        scene.triangle(tail, colour);
        scene.triangle(head, colour);
    }
}

fn draw_discards(scene: &TableScene<'_, Uno>, shown: &View) {
    let hidden = shown.discards.len().saturating_sub(VISIBLE_DISCARDS);
    for (index, &card) in shown.discards.iter().enumerate().skip(hidden) {
        cards::draw_face(scene, DISCARD_PILE + discard_offset(index), card);
    }
    cards::draw_face(scene, DISCARD_PILE, shown.top);
}

/// Returns how far askew a discard lies. That looks random, but is the same in every frame.
fn discard_offset(index: usize) -> Vec2 {
    const SALT: u32 = 9;
    let noise = hash_at(index as i32, 0, SALT).to_le_bytes();
    let within_five = |byte: u8| f32::from(byte % 11) - 5.0;
    vec2(within_five(noise[0]), within_five(noise[1]) * 0.6)
}

fn draw_colour_in_force(scene: &TableScene<'_, Uno>, colour: Colour) {
    let mark = DISCARD_PILE + vec2(-18.0, CAPTION_DROP);
    cards::draw_mark(scene, colour, mark, cards::screen_colour(colour));
    let name = DISCARD_PILE + vec2(-11.0, CAPTION_DROP);
    scene.text(name, Align2::LEFT_CENTER, colour.name(), BODY, BONE);
}

/// Returns whether it was clicked.
fn show_draw_pile(scene: &TableScene<'_, Uno>, cards_left: u8) -> bool {
    let pile = Rect::from_center_size(DRAW_PILE, cards::SIZE);
    let region = scene.click_region(pile, "draw pile");

    let can_draw = scene.can_move() && scene.view.allows(Action::Draw);
    let must_draw = scene.view.playable().next().is_none();
    if can_draw && (must_draw || region.hovered()) {
        let around_top = pile.expand(3.0);
        let around_bottom = around_top.translate(vec2(0.0, 4.0));
        scene.fill_rounded(around_top.union(around_bottom), GOLD);
    }

    scene.fill_rounded(pile, MOSS);
    let layers = cards_left.div_ceil(CARDS_PER_LAYER).min(MAX_LAYERS);
    for layer in (0..layers).rev() {
        cards::draw_back(scene, DRAW_PILE + vec2(0.0, f32::from(layer) * 2.0));
    }

    let caption = format!("{cards_left} left");
    let under_pile = DRAW_PILE + vec2(0.0, CAPTION_DROP);
    scene.text(under_pile, Align2::CENTER_CENTER, &caption, BODY, MIST);
    region.clicked()
}
