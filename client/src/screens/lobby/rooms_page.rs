//! The lobby's first page lists the rooms, opens a new one, and joins one by its code.

use egui::{Button, Ui};
use hordehall_shared::protocol::ClientMessage;

use super::room_list;
use crate::game_screen::{GameEntry, ServerContext};
use crate::ui;

const BUTTON_ROW_HEIGHT: f32 = 25.0;
const CODE_WIDTH: f32 = 44.0;
const MAX_CODE_CHARS: usize = 8;

#[derive(Default)]
pub(super) struct RoomsPage {
    typed_code: String,
    new_rooms_are_private: bool,
}

impl RoomsPage {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        server: ServerContext<'_>,
        games: &[GameEntry],
        height: f32,
    ) {
        room_list::show_all(ui, server, height - BUTTON_ROW_HEIGHT);

        ui.add_space(2.0);
        ui.horizontal(|ui| {
            self.show_new_room(ui, server, games);
            self.show_private_switch(ui);
            ui::from_right(ui, |ui| self.show_join_by_code(ui, server));
        });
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

    /// Shows a button for each game that both the server and we know.
    fn show_new_room(&self, ui: &mut Ui, server: ServerContext<'_>, games: &[GameEntry]) {
        ui.label("New room:");
        for game in &server.state.games {
            if GameEntry::find(games, &game.id).is_none() {
                continue;
            }
            if ui::primary_button(ui, &game.text).clicked() {
                self.create_room(server, &game.id);
            }
        }
    }

    fn show_private_switch(&mut self, ui: &mut Ui) {
        let is_private = self.new_rooms_are_private;
        let text = if is_private {
            "Private: on"
        } else {
            "Private: off"
        };
        let switch = ui
            .add(Button::new(text).selected(is_private))
            .on_hover_text("It is not listed. Friends need its code or invite");
        if switch.clicked() {
            self.new_rooms_are_private = !is_private;
        }
    }

    fn show_join_by_code(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        let watch = ui.button("Watch").clicked();
        let join = ui.button("Join").clicked();
        let field = ui::text_field(ui, &mut self.typed_code, "code", CODE_WIDTH, MAX_CODE_CHARS);

        let wants_to_enter = watch || join || ui::submitted(ui, &field);
        if wants_to_enter {
            let code = std::mem::take(&mut self.typed_code);
            server.send(ClientMessage::JoinRoom { code, watch });
        }
    }
}
