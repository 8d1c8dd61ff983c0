//! A percent bar sets a volume or a strength.

use egui::{Align2, Button, Painter, Rect, Sense, Ui, Vec2, vec2};

use super::row::BUTTON_HEIGHT;
use crate::art::palette::{BONE, PURPLE};
use crate::profile::Percent;
use crate::ui;

const STEP_BUTTON_SIZE: Vec2 = vec2(22.0, BUTTON_HEIGHT);
const BAR_SIZE: Vec2 = vec2(120.0, 13.0);
/// A click on plus or minus changes it by this many percent.
const STEP: u8 = 10;
/// Dragging the bar sets it to a multiple of this many percent.
const NOTCH: f32 = 5.0;
const NOTCHES_ON_BAR: f32 = 100.0 / NOTCH;

/// Shows a bar that can be dragged, between a plus and a minus.
pub(super) fn show(ui: &mut Ui, Percent(percent): &mut Percent) {
    if ui.add_sized(STEP_BUTTON_SIZE, Button::new("+")).clicked() {
        *percent = (*percent + STEP).min(100);
    }

    let (bar, response) = ui.allocate_exact_size(BAR_SIZE, Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        let notches = egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=NOTCHES_ON_BAR);
        *percent = (notches.round() * NOTCH) as u8;
    }
    paint_bar(ui.painter(), bar, *percent);

    if ui.add_sized(STEP_BUTTON_SIZE, Button::new("-")).clicked() {
        *percent = percent.saturating_sub(STEP);
    }
}

fn paint_bar(painter: &Painter, bar: Rect, percent: u8) {
    let share = f32::from(percent) / 100.0;
    ui::progress_bar(painter, bar, share, PURPLE);

    let text = format!("{percent}%");
    let align = Align2::CENTER_CENTER;
    ui::outlined_text(painter, bar.center(), align, &text, ui::BODY, BONE);
}
