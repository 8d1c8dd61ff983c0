//! This module shows text in the game's few styles, and cuts it to fit.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, RichText, TextFormat, Ui, Vec2, vec2,
};
use hordehall_shared::text::first_characters;

use super::theme::{BODY, LARGE};
use crate::art::palette::{ASH, GOLD, INK, ORANGE};

/// An outline is the same text in ink, moved by a pixel each way and once more for a shadow.
const OUTLINE_OFFSETS: [Vec2; 5] = [
    vec2(-1.0, 0.0),
    vec2(1.0, 0.0),
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
    vec2(1.0, 1.0),
];

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(LARGE).color(GOLD));
}

/// Adds text that matters less than what is round it.
pub(crate) fn dim_label(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.colored_label(ASH, text.into())
}

pub(crate) fn error_label(ui: &mut Ui, text: &str) {
    ui.colored_label(ORANGE, text);
}

/// Paints text with a dark edge, which can be read on any ground, and returns where it lies.
pub(crate) fn outlined_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let thickness = font.size / BODY.size;
    let galley = painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    let corner = rect.min.round();

    let ink = INK.gamma_multiply_u8(colour.a());
    for offset in OUTLINE_OFFSETS {
        painter.galley(corner + offset * thickness, galley.clone(), ink);
    }
    painter.galley(corner, galley, colour);
    rect
}

/// Breaks a text into lines that fit in `width`. An empty text has none.
pub(crate) fn wrap(egui: &egui::Context, text: &str, width: f32) -> Vec<String> {
    let galley = egui.fonts_mut(|fonts| fonts.layout(text.into(), BODY, Color32::WHITE, width));
    let lines = galley.rows.iter().map(|row| row.text());
    lines.filter(|line| !line.is_empty()).collect()
}

pub(crate) fn fits(egui: &egui::Context, text: &str, font: FontId, width: f32) -> bool {
    let needed: f32 =
        egui.fonts_mut(|fonts| text.chars().map(|c| fonts.glyph_width(&font, c)).sum());
    needed <= width
}

/// Returns as much of `text` as fits in `width`, with two dots where it was cut.
pub(crate) fn shortened(egui: &egui::Context, text: &str, width: f32) -> String {
    if fits(egui, text, BODY, width) {
        return text.into();
    }
    for characters in (0..text.chars().count()).rev() {
        let cut = format!("{}..", first_characters(text, characters).trim_end());
        if fits(egui, &cut, BODY, width) {
            return cut;
        }
    }
    String::new()
}

/// Lays out text in two colours, such as a name and what its owner said.
pub(crate) fn two_tone(parts: [(&str, Color32); 2]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, colour) in parts {
        job.append(text, 0.0, TextFormat::simple(BODY, colour));
    }
    job
}

/// Writes a large number in thousands or in millions.
pub(crate) fn in_short(amount: u64) -> String {
    match amount {
        0..10_000 => amount.to_string(),
        10_000..10_000_000 => format!("{}k", amount / 1000),
        _ => format!("{}M", amount / 1_000_000),
    }
}
