//! Text fields take a value from the player, and bars show one.

use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, CornerRadius, Key, Painter, Rect, Response, RichText, Stroke, StrokeKind, TextBuffer,
    TextEdit, Ui, vec2,
};
use hordehall_shared::text::{CODE_POINTS_PER_CHARACTER, first_characters, is_longer_than};

use super::focus::take_key;
use super::right_to_left;
use super::theme::BODY;
use crate::art::palette::{BONE, INK, NIGHT, SLATE};

/// Adds a field for one line of text. A `width` of infinity takes what room there is.
pub(crate) fn text_field(
    ui: &mut Ui,
    text: &mut String,
    hint: &str,
    width: f32,
    max_chars: usize,
) -> Response {
    let before = text.clone();
    // egui counts code points, of which one character may have several.
    let response = edit(ui, text, hint, width, max_chars * CODE_POINTS_PER_CHARACTER);
    if is_longer_than(text, max_chars) {
        let was_full = is_longer_than(&before, max_chars.saturating_sub(1));
        let kept = if was_full { &before } else { &*text };
        *text = first_characters(kept, max_chars).to_owned();
    }
    response
}

fn edit(
    ui: &mut Ui,
    text: &mut String,
    hint: &str,
    width: f32,
    max_code_points: usize,
) -> Response {
    let is_right_to_left = right_to_left::is_in(text);
    let field = TextEdit::singleline(text)
        .hint_text(RichText::new(hint).color(SLATE))
        .desired_width(width)
        .char_limit(max_code_points)
        .margin(vec2(4.0, 3.0));
    if !is_right_to_left {
        return ui.add(field);
    }

    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _width: f32| {
        let galley = ui
            .painter()
            .layout_no_wrap(text.as_str().into(), BODY, BONE);
        right_to_left::for_editing(galley)
    };
    let response = ui.add(field.layouter(&mut lay_out));
    // egui looks for a click's letter from the left, and would always find the first.
    if response.is_pointer_button_down_on() {
        select(
            &response,
            CCursorRange::one(CCursor::new(text.chars().count())),
        );
    }
    response
}

fn select(field: &Response, range: CCursorRange) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(&field.ctx, field.id);
}

/// Puts the cursor in a field with all its text selected, so that typing replaces it.
pub(crate) fn focus_and_select_all(field: &Response, text: &str) {
    field.request_focus();
    let everything = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    select(field, everything);
}

/// Returns whether Enter was pressed in a field, and takes that key.
pub(crate) fn submitted(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && take_key(ui, Key::Enter)
}

/// Paints a bar that is filled from the left by `share`, which is from 0 to 1.
pub(crate) fn progress_bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    let edge = Stroke::new(1.0, INK);
    painter.rect(rect, CornerRadius::ZERO, NIGHT, edge, StrokeKind::Outside);

    let width = (rect.width() * share.clamp(0.0, 1.0)).ceil();
    let filled = Rect::from_min_size(rect.min, vec2(width, rect.height()));
    painter.rect_filled(filled, CornerRadius::ZERO, colour);
}

/// Returns what has been dropped on the window in this frame.
pub(crate) fn dropped_paths(egui: &egui::Context) -> Vec<PathBuf> {
    egui.input(|input| {
        let files = input.raw.dropped_files.iter();
        files.map(|file| file.path().into()).collect()
    })
}
