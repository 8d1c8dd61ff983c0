//! This list shows the games that have been found on the local network.
//!
//! The network is searched only while it is showing.

use egui::Ui;
use hordehall_link::{LanServer, ServerAddress};

use crate::art::palette::BONE;
use crate::ui;

const SERVERS_SHOWN: usize = 4;

pub(super) enum LanAnswer {
    Join(ServerAddress),
    Back,
}

/// Shows the list. It returns `None` until it is answered.
pub(super) fn show(ui: &mut Ui, servers: &[LanServer]) -> Option<LanAnswer> {
    ui.label("Games on your network");

    let mut chosen = None;
    let height = ui::list_height(SERVERS_SHOWN, SERVERS_SHOWN);
    ui::list(ui, height, servers, "Looking...", |ui, server| {
        let facts = |ui: &mut Ui| {
            ui.colored_label(BONE, &server.name);
            ui::dim_label(ui, server.address.to_string());
        };
        let join = ui::split_row(ui, facts, |ui| ui.button("Join").clicked());
        if join {
            chosen = Some(server.address.clone());
        }
    });

    let hint = |ui: &mut Ui| ui::dim_label(ui, "Its host must have pressed Open to LAN.");
    let back = ui::split_row(ui, hint, |ui| ui::cancel_button(ui, "Back"));
    match chosen {
        Some(address) => Some(LanAnswer::Join(address)),
        None => back.then_some(LanAnswer::Back),
    }
}
