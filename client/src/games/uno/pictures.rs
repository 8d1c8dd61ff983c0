//! These are Uno's pictures in the menus: its cover, its two sets of rules, and a saved game.

use egui::{Rect, pos2, vec2};
use hordehall_link::State;
use hordehall_shared::uno::{CLASSROOM, Card, View};

use super::cards;
use crate::games::table::{draw_felt, offset_in_row};
use crate::ui::Brush;

pub(super) fn draw_cover(brush: &Brush<'_>, place: Rect) {
    draw_fan(brush, place, "R7 YS B2 W");
}

pub(super) fn draw_choice(brush: &Brush<'_>, place: Rect, _: &State, choice: &str) {
    let fan = match choice {
        CLASSROOM => "R1 Y2 G3 B4 R5",
        _ => "G+2 RR YS B7 W W4",
    };
    draw_fan(brush, place, fan);
}

pub(super) fn describe_choice(_: &State, choice: &str) -> String {
    match choice {
        CLASSROOM => "As programming courses play it: nothing to call or to challenge.".into(),
        _ => "The rules from the box: call Uno, and challenge a Wild Draw Four.".into(),
    }
}

pub(super) fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
    draw_felt(brush, place);
    cards::draw_back(brush, place.center() - vec2(32.0, 0.0));
    let pile = place.center() + vec2(26.0, 0.0);
    for (depth, &card) in view.discards.iter().rev().take(2).enumerate().rev() {
        cards::draw_face(brush, pile - vec2(7.0, 1.0) * (depth + 1) as f32, card);
    }
    cards::draw_face(brush, pile, view.top);
}

fn draw_fan(brush: &Brush<'_>, place: Rect, short_forms: &str) {
    draw_felt(brush, place);
    let fan: Vec<Card> = short_forms
        .split(' ')
        .filter_map(|short| short.parse().ok())
        .collect();
    let spacing = ((place.width() - cards::SIZE.x - 6.0) / (fan.len() - 1) as f32).min(24.0);
    let top = (place.center().y - cards::SIZE.y / 2.0).max(place.top() + 3.0);
    for (index, &card) in fan.iter().enumerate() {
        let across = offset_in_row(index, fan.len(), spacing);
        let droop = (across / 18.0).powi(2);
        let centre = pos2(place.center().x + across, top + cards::SIZE.y / 2.0 + droop);
        cards::draw_face(brush, centre, card);
    }
}
