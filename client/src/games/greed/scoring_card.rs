//! A card under the table shows what scores, as players glance at that all through the game.

use egui::{Align2, Pos2, Rect, pos2, vec2};
use hordehall_shared::greed::Greed;

use super::dice;
use crate::art::palette::{BONE, NIGHT, SLATE};
use crate::games::table::{PLAY_WIDTH, TableScene};
use crate::ui::BODY;

const CARD: Rect = Rect::from_min_max(pos2(6.0, 305.0), pos2(PLAY_WIDTH - 4.0, 356.0));
const ROWS: usize = 2;
const COLUMN_WIDTH: f32 = 112.0;
const ROW_HEIGHT: f32 = 23.0;
const DIE_SPACING: f32 = 19.0;

/// So many dice of one face score these points.
struct Combination {
    count: u8,
    face: u8,
    points: &'static str,
}

impl Combination {
    const fn single(face: u8, points: &'static str) -> Self {
        Self {
            count: 1,
            face,
            points,
        }
    }

    const fn triple(face: u8, points: &'static str) -> Self {
        Self {
            count: 3,
            face,
            points,
        }
    }
}

/// These fill the card column by column.
const COMBINATIONS: [Combination; 8] = [
    Combination::single(1, "100"),
    Combination::single(5, "50"),
    Combination::triple(1, "1000"),
    Combination::triple(2, "200"),
    Combination::triple(3, "300"),
    Combination::triple(4, "400"),
    Combination::triple(5, "500"),
    Combination::triple(6, "600"),
];

pub(super) fn draw(scene: &TableScene<'_, Greed>) {
    scene.fill(CARD, SLATE);
    scene.fill(CARD.shrink(1.0), NIGHT);

    for (index, combination) in COMBINATIONS.iter().enumerate() {
        let column = (index / ROWS) as f32;
        let row = (index % ROWS) as f32;
        let indent = if combination.count == 1 { 34.0 } else { 20.0 };
        let offset = vec2(indent + column * COLUMN_WIDTH, 14.0 + row * ROW_HEIGHT);
        draw_combination(scene, CARD.min + offset, combination);
    }
}

fn draw_combination(scene: &TableScene<'_, Greed>, first_die: Pos2, combination: &Combination) {
    let position = |index: u8| first_die + vec2(f32::from(index) * DIE_SPACING, 0.0);
    for index in 0..combination.count {
        dice::draw_small(scene, position(index), combination.face);
    }

    let after_dice = position(combination.count) - vec2(4.0, 0.0);
    scene.text(
        after_dice,
        Align2::LEFT_CENTER,
        combination.points,
        BODY,
        BONE,
    );
}
