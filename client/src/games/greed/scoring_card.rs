//! A card under the table shows what scores, as players glance at that all through the game.

use egui::{Align2, Rect, pos2, vec2};
use hordehall_shared::greed::Variant;

use super::dice;
use crate::art::palette::GOLD;
use crate::games::table::PLAY_WIDTH;
use crate::ui::{BODY, Brush};

const CARD: Rect = Rect::from_min_max(pos2(2.0, 303.0), pos2(PLAY_WIDTH - 2.0, 358.0));
const MARGIN: f32 = 17.0;
const ROW_HEIGHT: f32 = 21.0;
const DIE_SPACING: f32 = 18.0;
const POINTS_WIDTH: f32 = 32.0;

/// These dice score these points.
type Combination = (&'static [u8], &'static str);

/// Each column has two combinations.
const CLASSIC: &[[Combination; 2]] = &[
    [(&[1], "100"), (&[5], "50")],
    [(&[1, 1, 1], "1000"), (&[2, 2, 2], "200")],
    [(&[3, 3, 3], "300"), (&[4, 4, 4], "400")],
    [(&[5, 5, 5], "500"), (&[6, 6, 6], "600")],
];
const FARKLE: &[[Combination; 2]] = &[
    [(&[1], "100"), (&[5], "50")],
    [(&[1, 1, 1], "1000"), (&[2, 2, 2], "200")],
    [(&[6, 6, 6], "600"), (&[6, 6, 6, 6], "1200")],
    [(&[1, 2, 3, 4, 5, 6], "1500"), (&[2, 2, 3, 3, 4, 4], "1500")],
];

pub(super) fn draw(brush: &Brush<'_>, variant: Variant) {
    let columns = match variant {
        Variant::Classic => CLASSIC,
        Variant::Farkle => FARKLE,
    };
    brush.panel(CARD);

    let needed: f32 = columns.iter().map(width_of).sum();
    let gap = (CARD.width() - 2.0 * MARGIN - needed) / (columns.len() - 1) as f32;
    let mut corner = CARD.min + vec2(MARGIN + DIE_SPACING / 2.0, 16.0);
    for column in columns {
        for (row, &(faces, points)) in column.iter().enumerate() {
            let position =
                |index: usize| corner + vec2(index as f32 * DIE_SPACING, row as f32 * ROW_HEIGHT);
            for (index, &face) in faces.iter().enumerate() {
                dice::draw_small(brush, position(index), face);
            }
            let after_dice = position(faces.len()) - vec2(5.0, 0.0);
            brush.text(after_dice, Align2::LEFT_CENTER, points, BODY, GOLD);
        }
        corner.x += width_of(column) + gap;
    }
}

fn width_of([(top, _), (bottom, _)]: &[Combination; 2]) -> f32 {
    top.len().max(bottom.len()) as f32 * DIE_SPACING + POINTS_WIDTH
}
