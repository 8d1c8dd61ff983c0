//! These are Greed's pictures in the menus: its cover, its two sets of rules, and a saved game.

use egui::{Rect, vec2};
use hordehall_link::State;
use hordehall_shared::greed::{FARKLE, View};

use super::dice;
use crate::art::palette::{BONE, GOLD};
use crate::games::table::{draw_felt, offset_in_row};
use crate::ui::{BODY, Brush, LARGE};

pub(super) fn draw_cover(brush: &Brush<'_>, place: Rect) {
    draw_felt(brush, place);
    for (face, offset) in [
        (5, vec2(-25.0, 5.0)),
        (6, vec2(26.0, 2.0)),
        (1, vec2(0.0, -5.0)),
    ] {
        dice::draw_sized(brush, place.center() + offset, 24.0, face);
    }
}

pub(super) fn draw_choice(brush: &Brush<'_>, place: Rect, _: &State, choice: &str) {
    draw_felt(brush, place);
    let faces: &[u8] = if choice == FARKLE {
        &[1, 2, 3, 4, 5, 6]
    } else {
        &[4, 4, 4, 1, 5]
    };
    draw_row(brush, place, faces, 24.0);
}

pub(super) fn describe_choice(_: &State, choice: &str) -> String {
    match choice {
        FARKLE => "Six dice. You pick which to keep. Straights and three pairs score.".into(),
        _ => "Five dice. All that score are set aside, and it takes 300 to get in.".into(),
    }
}

pub(super) fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
    draw_felt(brush, place);
    let faces: Vec<u8> = match view.thrown.as_ref().or(view.rolls.last()) {
        Some(roll) => roll.dice().iter().map(|die| die.face()).collect(),
        None => (1..=view.rules.variant.dice() as u8).collect(),
    };
    draw_row(brush, place.translate(vec2(0.0, -20.0)), &faces, 15.0);

    let leading = view.totals.iter().max().unwrap_or(&0);
    brush.outlined_text(
        place.center() + vec2(0.0, 6.0),
        &leading.to_string(),
        LARGE,
        GOLD,
    );
    brush.outlined_text(
        place.center() + vec2(0.0, 24.0),
        &format!("of {}", view.rules.target),
        BODY,
        BONE,
    );
}

fn draw_row(brush: &Brush<'_>, place: Rect, faces: &[u8], side: f32) {
    for (index, &face) in faces.iter().enumerate() {
        let across = offset_in_row(index, faces.len(), side + 5.0);
        dice::draw_sized(
            brush,
            place.center() + vec2(across, (index % 2) as f32 * 4.0 - 3.0),
            side,
            face,
        );
    }
}
