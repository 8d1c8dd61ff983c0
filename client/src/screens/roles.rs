//! The picker lets a player choose what to be, in a game that has roles.

use egui::{Button, Color32, Ui, Vec2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Role;

use crate::frame::Frame;
use crate::ui::{self, Assets};

const BUTTON_HEIGHT: f32 = 26.0;
/// A figure's centre is this far from the middle of its button's left edge.
const FIGURE_OFFSET: Vec2 = vec2(13.0, 0.0);
/// The chosen role's figure walks on the spot, at this pace.
const STRIDES_PER_SECOND: f64 = 4.0;

/// Shows a button for each role, whose figure wears the colours of `seat`.
pub(super) fn show_picker(ui: &mut Ui, frame: &mut Frame<'_>, roles: &[Role], seat: Seat) {
    let preferred = roles
        .iter()
        .find(|role| role.label.id == frame.preferences.role);
    let Some(chosen) = preferred.or(roles.first()) else {
        return;
    };

    ui.columns(roles.len(), |columns| {
        for (ui, role) in columns.iter_mut().zip(roles) {
            let is_chosen = role == chosen;
            if role_button(ui, frame.assets, role, seat, is_chosen) {
                frame.preferences.role = role.label.id.clone();
            }
        }
    });
    // The blurb has a column of its own, or a parent column would stretch its lines.
    ui.vertical(|ui| ui::dim_label(ui, &chosen.blurb));
}

/// Returns whether it was clicked.
fn role_button(ui: &mut Ui, assets: &Assets, role: &Role, seat: Seat, is_chosen: bool) -> bool {
    ui.spacing_mut().button_padding.x = 5.0;
    let button = Button::new("")
        .right_text(role.label.text.as_str())
        .selected(is_chosen);
    let button = ui.add_sized([ui.available_width(), BUTTON_HEIGHT], button);

    let stride = if is_chosen {
        let seconds = ui.input(|input| input.time);
        (seconds * STRIDES_PER_SECOND) as usize
    } else {
        0
    };
    let sprite = assets.art.player(seat, Some(&role.label.id)).frame(stride);
    let centre = button.rect.left_center() + FIGURE_OFFSET;
    assets.paint(ui.painter(), sprite, centre, 1.0, Color32::WHITE);
    button.clicked()
}
