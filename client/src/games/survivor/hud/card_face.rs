//! The face of an upgrade's card shows its icon, name and rank, its key, and what it changes.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::survivor::messages::{Card, Upgrade};

use super::canvas::HudCanvas;
use crate::art::palette::{ASH, BONE, DUSK, GOLD, ICE, INK, LIME, MIST, NIGHT, ORANGE};
use crate::ui::BODY;

const WIDTH: f32 = 160.0;
const HEIGHT_WITHOUT_LINES: f32 = 23.0;
const LINE_HEIGHT: f32 = 11.0;

pub(super) struct CardFace<'a> {
    pub upgrade: &'a Upgrade,
    /// The card offers the rank after this one, which is 0 if the hero lacks the upgrade.
    pub held_rank: u8,
}

/// A badge says which rank a card offers. The card's edge takes its colour.
struct RankBadge {
    text: String,
    colour: Color32,
}

/// Returns one size for all the cards, which fits the one with the most lines.
pub(super) fn card_size(faces: &[CardFace<'_>]) -> Vec2 {
    let lines = faces.iter().map(CardFace::line_count).max().unwrap_or(0);
    vec2(WIDTH, HEIGHT_WITHOUT_LINES + lines as f32 * LINE_HEIGHT)
}

impl CardFace<'_> {
    pub(super) fn draw(
        &self,
        canvas: &HudCanvas<'_>,
        place: Rect,
        key: &str,
        is_highlighted: bool,
    ) {
        let Some(card) = self.upgrade.card(self.held_rank) else {
            return;
        };
        let badge = self.rank_badge();
        if is_highlighted {
            draw_background(canvas, place, DUSK, BONE);
        } else {
            draw_background(canvas, place, NIGHT.gamma_multiply(0.92), badge.colour);
        }

        canvas.icon(&self.upgrade.label.id, place.min + Vec2::splat(11.0));
        let after_icon = place.min + vec2(22.0, 11.0);
        let name_place = canvas.text(after_icon, Align2::LEFT_CENTER, &card.name, BONE);
        let after_name = name_place.right_center() + vec2(5.0, 0.0);
        canvas.text(after_name, Align2::LEFT_CENTER, &badge.text, badge.colour);

        draw_key_cap(canvas, place, key);
        draw_lines(canvas, place, card);
    }

    fn line_count(&self) -> usize {
        match self.upgrade.card(self.held_rank) {
            Some(card) => card.changes.len() + usize::from(!card.note.is_empty()),
            None => 0,
        }
    }

    fn rank_badge(&self) -> RankBadge {
        let rank = self.held_rank.saturating_add(1);
        if self.upgrade.is_final(rank) {
            RankBadge {
                text: "Final".into(),
                colour: GOLD,
            }
        } else if rank == 1 {
            RankBadge {
                text: "New".into(),
                colour: if self.upgrade.is_weapon { ORANGE } else { ICE },
            }
        } else {
            RankBadge {
                text: format!("Rank {rank}"),
                colour: ASH,
            }
        }
    }
}

fn draw_background(canvas: &HudCanvas<'_>, place: Rect, fill: Color32, edge: Color32) {
    let painter = &canvas.painter;
    painter.rect_stroke(place, 0, Stroke::new(1.0, INK), StrokeKind::Outside);
    painter.rect(place, 0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
}

/// Draws the key that picks a card, in its top right corner.
fn draw_key_cap(canvas: &HudCanvas<'_>, card_place: Rect, key: &str) {
    let painter = &canvas.painter;
    let galley = painter.layout_no_wrap(key.into(), BODY, INK);
    let right_top = card_place.right_top() + vec2(-4.0, 4.0);
    let cap = Align2::RIGHT_TOP.anchor_size(right_top, vec2(galley.size().x + 7.0, 13.0));
    painter.rect_filled(cap, 0, GOLD);

    let text_corner = (cap.center() - galley.size() / 2.0).round();
    painter.galley(text_corner, galley, INK);
}

/// Draws a line for each of a card's changes, and then its note.
fn draw_lines(canvas: &HudCanvas<'_>, card_place: Rect, card: &Card) {
    let draw_line = |row: usize, text: &str, colour: Color32| {
        let at = card_place.min + vec2(6.0, 25.0 + row as f32 * LINE_HEIGHT);
        canvas.text(at, Align2::LEFT_CENTER, text, colour);
    };
    for (row, change) in card.changes.iter().enumerate() {
        draw_line(row, change, LIME);
    }
    draw_line(card.changes.len(), &card.note, MIST);
}
