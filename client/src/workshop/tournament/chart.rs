//! The bracket: a box for each group, round by round, filling in as results come.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use hordehall_lab::tournament::bracket::{Bracket, Fate, Line};

use crate::art::palette::{ASH, BONE, DUSK, GOLD, INK, MIST, ORANGE, SLATE};
use crate::ui::{self, BODY, outlined_text};

const LINE: f32 = 9.0;
const BOX_HEIGHT: f32 = 4.0 * LINE + 3.0;
const HEADING: f32 = 12.0;
/// A longer round goes on in another column.
const ROWS: usize = 5;
const GAP: f32 = 4.0;
const BETWEEN_ROUNDS: f32 = 18.0;
const BOX_WIDTHS: (f32, f32) = (112.0, 200.0);

pub(super) fn show(ui: &mut Ui, bracket: &Bracket, size: Vec2) {
    let shape = bracket.shape();
    let columns = shape
        .iter()
        .map(|groups| groups.div_ceil(ROWS))
        .sum::<usize>() as f32;
    let gaps = (columns - 1.0) * GAP + (shape.len() - 1) as f32 * BETWEEN_ROUNDS;
    let width = ((size.x - gaps) / columns)
        .floor()
        .clamp(BOX_WIDTHS.0, BOX_WIDTHS.1);
    let whole = width * columns + gaps;

    let scroll = egui::ScrollArea::horizontal()
        .max_width(size.x)
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    scroll.show(ui, |ui| {
        let (area, _) = ui.allocate_exact_size(vec2(whole.max(size.x), size.y), Sense::hover());
        let mut left = (area.center().x - whole / 2.0).round();
        for (round, &groups) in shape.iter().enumerate() {
            let across = groups.div_ceil(ROWS);
            let top = area.top() + HEADING;
            let down = groups.div_ceil(across);
            let span = across as f32 * (width + GAP) - GAP;
            let name = bracket.round_name(round);
            outlined_text(
                ui.painter(),
                pos2(left + span / 2.0, area.top() + 4.0),
                Align2::CENTER_CENTER,
                &name,
                BODY,
                MIST,
            );
            for group in 0..groups {
                let y = top + ((group % down) as f32 + 0.5) * (area.bottom() - top) / down as f32
                    - BOX_HEIGHT / 2.0;
                let corner = pos2(left + (group / down) as f32 * (width + GAP), y.round());
                let is_next = bracket.next() == Some((round, group));
                draw_group(
                    ui,
                    Rect::from_min_size(corner, vec2(width, BOX_HEIGHT)),
                    &bracket.lines(round, group),
                    is_next,
                );
            }
            left += span + GAP + BETWEEN_ROUNDS;
            if round + 1 < shape.len() {
                let tip = pos2(left - 8.0, (top + area.bottom()) / 2.0);
                let corners = vec![tip, tip + vec2(-7.0, 7.0), tip + vec2(-7.0, -7.0)];
                ui.painter()
                    .add(egui::Shape::convex_polygon(corners, SLATE, Stroke::NONE));
            }
        }
    });
}

fn draw_group(ui: &Ui, place: Rect, lines: &[Line<'_>], is_next: bool) {
    let edge = if is_next { GOLD } else { DUSK };
    ui.painter()
        .rect(place, 0, INK, Stroke::new(1.0, edge), StrokeKind::Outside);
    if is_next {
        // Only when it changes, so that the rest of a wide bracket can be scrolled to.
        let id = egui::Id::new("next group");
        let lineup = lines.iter().map(|line| line.entry).collect::<Vec<_>>();
        if ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(lineup.clone()))
            != Some(lineup)
        {
            ui.scroll_to_rect(place.expand(40.0), None);
        }
    }
    for (nth, line) in lines.iter().enumerate() {
        let y = place.top() + 1.0 + (nth as f32 + 0.5) * LINE;
        let (mark, colour) = match line.fate {
            Fate::GoesOn => (" >", GOLD),
            Fate::Undecided => ("", BONE),
            Fate::Out => ("", ASH),
            Fate::Forfeits => ("", ORANGE),
        };
        let right = pos2(place.right() - if mark.is_empty() { 12.0 } else { 3.0 }, y);
        let score = outlined_text(
            ui.painter(),
            right,
            Align2::RIGHT_CENTER,
            &(line.score() + mark),
            BODY,
            colour,
        );
        let name = ui::shortened(ui, line.name, score.left() - place.left() - 6.0);
        outlined_text(
            ui.painter(),
            pos2(place.left() + 3.0, y),
            Align2::LEFT_CENTER,
            &name,
            BODY,
            colour,
        );
    }
}
