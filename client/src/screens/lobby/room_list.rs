//! These lists describe a server's rooms, each with the buttons that lead into it.

use egui::{Button, Ui};
use hordehall_shared::protocol::{ClientMessage, RoomSummary};
use hordehall_shared::text::count;

use crate::art::palette::{BONE, GOLD};
use crate::game_screen::ServerContext;
use crate::ui;

/// A room has two lines, and this includes the gap under them.
const ROW_HEIGHT: f32 = 46.0;
const ROW_GAP: f32 = 4.0;
const KEPT_ROOMS_SHOWN: usize = 2;

/// Lists every room, beginning with those that keep a seat for us.
pub(super) fn show_all(ui: &mut Ui, server: ServerContext<'_>, height: f32) {
    let mut rooms = listed_rooms(server);
    rooms.sort_by_key(|room| !room.kept_for_you);

    let empty = "No rooms yet. Start one below.";
    ui::list(ui, height, &rooms, empty, |ui, room| {
        show_room(ui, server, room);
    });
}

/// Lists the rooms that keep a seat for us, and takes no space if there are none.
pub(super) fn show_kept(ui: &mut Ui, server: ServerContext<'_>) {
    let mut rooms = listed_rooms(server);
    rooms.retain(|room| room.kept_for_you);
    if rooms.is_empty() {
        return;
    }

    let rows = rooms.len().min(KEPT_ROOMS_SHOWN);
    let height = rows as f32 * ROW_HEIGHT - ROW_GAP;
    // The text for an empty list never shows here, but it is also the list's id.
    ui::list(ui, height, &rooms, "kept", |ui, room| {
        show_room(ui, server, room);
    });
}

fn listed_rooms(server: ServerContext<'_>) -> Vec<&RoomSummary> {
    server.state.rooms.iter().flatten().collect()
}

fn show_room(ui: &mut Ui, server: ServerContext<'_>, room: &RoomSummary) {
    let facts = |ui: &mut Ui| {
        ui.colored_label(GOLD, &room.code);
        ui.colored_label(BONE, &room.game.text);
        ui.label(&room.status);
    };
    ui::split_row(ui, facts, |ui| show_buttons(ui, server, room));
    ui::dim_label(ui, describe_people(room));
}

fn show_buttons(ui: &mut Ui, server: ServerContext<'_>, room: &RoomSummary) {
    let may_watch = !room.access.no_spectators;
    let watch = ui.add_enabled(may_watch, Button::new("Watch")).clicked();

    // Join stays on for a full room, as a seat may be kept for us.
    let join_text = if room.kept_for_you { "Rejoin" } else { "Join" };
    let join = ui.button(join_text).clicked();

    if watch || join {
        let code = room.code.clone();
        server.send(ClientMessage::JoinRoom { code, watch });
    }
}

fn describe_people(room: &RoomSummary) -> String {
    let mut text = describe_players(&room.players);
    if room.kept_for_you {
        text += ". Your place is kept";
    } else if room.free_seats == 0 {
        text += ". No seats for newcomers";
    }
    if room.spectators > 0 {
        text += &format!(". {} watching", room.spectators);
    }
    text
}

fn describe_players(names: &[String]) -> String {
    if names.is_empty() {
        return "Nobody is playing just now".into();
    }
    let players = count(names.len(), "player");
    format!("{players}: {}", names.join(", "))
}
