//! The picker lets a player choose what to be, in a game that has roles.

use egui::{Color32, Rect, Ui, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Role;

use crate::art::palette::{DEEP, WATER};
use crate::frame::Frame;
use crate::ui::{self, Brush, Tile, TileLook};

const TILE_HEIGHT: f32 = 62.0;
/// The chosen role's figure walks on the spot, at this pace.
const STRIDES_PER_SECOND: f32 = 4.0;

/// Shows a tile for each role, whose figure wears the colours of `seat`.
pub(super) fn show_picker(ui: &mut Ui, frame: &mut Frame<'_>, roles: &[Role], seat: Seat) {
    let preferred = roles
        .iter()
        .find(|role| role.label.id == frame.preferences.role);
    let Some(chosen) = preferred.or(roles.first()) else {
        return;
    };

    let size = vec2(ui::tile_width(ui, roles.len()), TILE_HEIGHT);
    let mut described = chosen;
    ui.horizontal(|ui| {
        for role in roles {
            let look = TileLook::among_others(role == chosen);
            let caption = &role.label.text;
            let tile = Tile {
                caption,
                size,
                look,
            }
            .show(ui, frame.assets, |brush, place| {
                draw_portrait(brush, place, role, seat, look);
            });
            if tile.hovered() || tile.has_focus() {
                described = role;
            }
            if tile.clicked() {
                frame.preferences.role = role.label.id.clone();
            }
        }
    });
    ui::dim_label(
        ui,
        ui::shortened(ui, &described.blurb, ui.available_width()),
    );
}

fn draw_portrait(brush: &Brush<'_>, place: Rect, role: &Role, seat: Seat, look: TileLook) {
    brush.fill(place, DEEP);
    brush.fill(place.with_min_y(place.bottom() - 9.0), WATER);
    let stride = match look {
        TileLook::Chosen => (brush.seconds() * STRIDES_PER_SECOND) as usize,
        _ => 0,
    };
    let sprite = brush
        .assets
        .art
        .player(seat, Some(&role.label.id))
        .frame(stride);
    brush.sprite(sprite, place.center(), 2.0, Color32::WHITE);
}
