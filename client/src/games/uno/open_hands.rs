//! When a hand is over, a sheet shows what everyone was left with and what it is worth.

use egui::{Align2, Pos2, Rect, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Card, Event, Stage, Uno};

use super::cards;
use crate::art::palette::{self, BONE, GOLD, NIGHT, SLATE};
use crate::games::table::{CENTRE, TableScene};
use crate::ui::{self, BODY};

const SHEET_WIDTH: f32 = 340.0;
const MARGIN: f32 = 6.0;
const ROW_HEIGHT: f32 = 17.0;
const NAME_WIDTH: f32 = 70.0;
const CARDS_INDENT: f32 = 85.0;
const CARDS_WIDTH: f32 = 216.0;

/// Returns everyone's cards, once the hand is over and its last move has been seen.
pub(super) fn revealed<'a>(scene: &TableScene<'a, Uno>) -> Option<&'a [Vec<Card>]> {
    let Stage::Over { hands, .. } = &scene.view.stage else {
        return None;
    };
    match scene.events {
        [] | [Event::WentOut { .. } | Event::RanOutOfCards] => Some(hands),
        _ => None,
    }
}

pub(super) fn draw(scene: &TableScene<'_, Uno>, hands: &[Vec<Card>]) {
    let height = hands.len() as f32 * ROW_HEIGHT + 10.0;
    let sheet = Rect::from_center_size(CENTRE, vec2(SHEET_WIDTH, height));
    scene.fill_rounded(sheet.expand(1.0), SLATE);
    scene.fill_rounded(sheet, NIGHT);

    for (seat, hand) in Seat::all().zip(hands) {
        let row_start = sheet.left_top() + vec2(MARGIN, 13.0 + f32::from(seat.0) * ROW_HEIGHT);
        draw_name_and_cards(scene, row_start, seat, hand);

        let row_end = pos2(sheet.right() - MARGIN, row_start.y);
        if matches!(scene.view.stage, Stage::Over { winner, .. } if winner == Some(seat)) {
            let score: u32 = hands.iter().map(|hand| points(hand)).sum();
            let text = format!("goes out, and scores {score}");
            scene.text(row_end, Align2::RIGHT_CENTER, &text, BODY, GOLD);
        } else if hand.is_empty() {
            scene.text(row_end, Align2::RIGHT_CENTER, "joins us", BODY, BONE);
        } else {
            let text = points(hand).to_string();
            scene.text(row_end, Align2::RIGHT_CENTER, &text, BODY, BONE);
        }
    }
}

fn draw_name_and_cards(scene: &TableScene<'_, Uno>, row_start: Pos2, seat: Seat, hand: &[Card]) {
    let name = ui::shortened(scene.frame.egui, scene.context.name_of(seat), NAME_WIDTH);
    let colour = palette::player(seat);
    scene.text(row_start, Align2::LEFT_CENTER, &name, BODY, colour);

    let room_per_card = CARDS_WIDTH / hand.len().max(1) as f32;
    let spacing = room_per_card.min(cards::SMALL_SIZE.x);
    for (index, &card) in hand.iter().enumerate() {
        let centre = row_start + vec2(CARDS_INDENT + index as f32 * spacing, 0.0);
        cards::draw_small(scene, centre, card);
    }
}

fn points(hand: &[Card]) -> u32 {
    hand.iter().map(|card| card.points()).sum()
}
