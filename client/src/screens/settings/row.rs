//! Each setting has a row, with its title at the left and its buttons at the right.

use egui::Ui;

use crate::ui;

pub(super) const BUTTON_HEIGHT: f32 = 19.0;

/// Adds a row, whose `content` is laid out from the right.
pub(super) fn row<R>(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.horizontal(|ui| {
        ui.label(title);
        ui::from_right(ui, content)
    });
    shown.inner
}
