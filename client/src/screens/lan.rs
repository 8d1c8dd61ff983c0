//! Find LAN games. The network is searched only while this is showing.

use egui::Ui;
use hordehall_link::{Found, LanSearch, ServerAddress};

use crate::art::palette::BONE;
use crate::ui;

/// `Some(None)` for Back.
pub(super) fn show(ui: &mut Ui, search: &mut LanSearch) -> Option<Option<ServerAddress>> {
    let mut chosen = None;
    ui.label("Games on your network");
    ui::list(
        ui,
        ui::list_height(4, 4),
        &search.found(),
        "Looking...",
        |ui, Found { name, address }| {
            let facts = |ui: &mut Ui| {
                drop((
                    ui.colored_label(BONE, name),
                    ui::quiet(ui, address.to_string()),
                ));
            };
            if ui::split_row(ui, facts, |ui| ui.button("Join").clicked()) {
                chosen = Some(Some(address.clone()));
            }
        },
    );
    let back = ui::split_row(
        ui,
        |ui| drop(ui::quiet(ui, "Its host must have pressed Open to LAN.")),
        |ui| ui::cancel(ui, "Back"),
    );
    chosen.or(back.then_some(None))
}
