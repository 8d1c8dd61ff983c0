//! This dialog sets volumes, looks and keys. A change takes effect at once, and is remembered.

mod devices;
mod display;
mod keys;
mod row;

use egui::{Key, Ui, Vec2, vec2};

use crate::frame::Frame;
use crate::profile::{Bindings, Preferences};
use crate::ui;
use keys::Rebinding;

const WIDTH: f32 = 580.0;
/// This is the gap between the two columns, and that between their rows.
const COLUMN_SPACING: Vec2 = vec2(16.0, 3.0);
const GAP_WITHIN_ROW: f32 = 4.0;
const GAP_BETWEEN_BUTTONS: f32 = 5.0;

#[derive(Default)]
pub(super) struct SettingsDialog {
    /// This shows in place of the settings while it waits for a key.
    rebinding: Option<Rebinding>,
}

impl SettingsDialog {
    /// Shows the dialog, and returns whether it has been closed.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some(rebinding) = self.rebinding {
            let is_answered = rebinding.show(frame);
            if is_answered {
                self.rebinding = None;
            }
            return false;
        }

        ui::dialog(frame.egui, "Settings", WIDTH, |ui| {
            ui.spacing_mut().item_spacing = COLUMN_SPACING;
            ui.columns_const(|[left, right]| {
                left.spacing_mut().item_spacing.x = GAP_WITHIN_ROW;
                devices::show(left, frame);
                display::show(left, frame.preferences);

                right.spacing_mut().item_spacing.x = GAP_WITHIN_ROW;
                self.rebinding = keys::show(right, frame);
            });

            ui.spacing_mut().item_spacing.x = GAP_BETWEEN_BUTTONS;
            ui::button_row(ui, |ui| show_buttons(ui, frame.preferences))
        })
    }
}

/// Returns whether the player is done.
fn show_buttons(ui: &mut Ui, preferences: &mut Preferences) -> bool {
    let done = ui::primary_button(ui, "Done");
    let is_done = done.clicked() || ui::take_key(ui, Key::Escape);
    if ui.button("Usual keys").clicked() {
        preferences.keys = Bindings::default();
    }
    is_done
}
