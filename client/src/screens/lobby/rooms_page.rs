//! The lobby's first page lists the rooms, opens a new one, and joins one by its code.

use egui::{Button, Ui};
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::text::count;

use super::room_list::RoomList;
use crate::art::palette::GOLD;
use crate::game_screen::ServerContext;
use crate::join_plan::entering;
use crate::screens::game_tiles;
use crate::ui;

const GAME_TILE_HEIGHT: f32 = 92.0;
const CODE_WIDTH: f32 = 56.0;
/// This leaves room for stray spaces.
const MAX_CODE_CHARS: usize = RoomCode::MAX_LETTERS + 2;

#[derive(Default)]
pub(super) struct RoomsPage {
    typed_code: String,
    new_rooms_are_private: bool,
}

impl RoomsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, rooms: &RoomList<'_>, description: &str) {
        let server = rooms.server;
        ui::split_row(
            ui,
            |ui| ui.colored_label(GOLD, "Start a room"),
            |ui| {
                self.new_rooms_are_private ^= ui::switch(ui, "Private", self.new_rooms_are_private);
                ui::dim_label(ui, description);
            },
        );
        let clicked = game_tiles::show(
            ui,
            rooms.assets,
            server.state,
            rooms.games,
            GAME_TILE_HEIGHT,
            |_, _, _| {},
        );
        if let Some(game) = clicked {
            self.create_room(server, game.kind.id());
        }

        ui.add_space(2.0);
        ui::split_row(
            ui,
            |ui| {
                ui.colored_label(GOLD, "Join a room");
                show_pages(ui, server);
            },
            |ui| self.show_join_by_code(ui, server),
        );
        rooms.show_all(ui, ui.available_height() - ui::LIST_MARGINS);
    }

    /// Asks for a new room, which is private if this page's switch says so.
    pub(super) fn create_room(&self, server: ServerContext<'_>, game: &str) {
        let game = game.into();
        if self.new_rooms_are_private {
            server.send(ClientMessage::CreatePrivateRoom { game });
        } else {
            server.send(ClientMessage::CreateRoom { game });
        }
    }

    fn show_join_by_code(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        let watch = ui.button("Watch").clicked();
        let join = ui.button("Join").clicked();
        let field = ui::text_field(ui, &mut self.typed_code, "code", CODE_WIDTH, MAX_CODE_CHARS);

        let wants_to_enter = watch || join || ui::submitted(ui, &field);
        if wants_to_enter {
            let code = std::mem::take(&mut self.typed_code);
            server.send(entering(code, watch));
        }
    }
}

fn show_pages(ui: &mut Ui, server: ServerContext<'_>) {
    let Some(pages) = &server.state.room_pages else {
        return;
    };
    for (label, start) in [("Previous", &pages.previous), ("Next", &pages.next)] {
        let button = ui.add_enabled(start.is_some(), Button::new(label));
        if let Some(code) = start.clone().filter(|_| button.clicked()) {
            server.send(ClientMessage::ListRoomsFrom { code });
        }
    }
    ui::dim_label(ui, count(pages.rooms as usize, "room"));
}
