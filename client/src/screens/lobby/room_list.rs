//! These lists describe a server's rooms, each with the buttons that lead into it.

use egui::{Button, Sense, Ui, Vec2, vec2};
use hordehall_shared::protocol::RoomSummary;
use hordehall_shared::text::count;

use crate::art::palette::{BONE, GOLD};
use crate::game_screen::{GameEntry, ServerContext};
use crate::join_plan::entering;
use crate::ui::{self, Assets, Brush};

const COVER_SIZE: Vec2 = vec2(80.0, 42.0);
/// A row is this tall with its margins.
const ROW_HEIGHT: f32 = COVER_SIZE.y + 4.0;

pub(super) struct RoomList<'a> {
    pub assets: &'a Assets,
    pub server: ServerContext<'a>,
    pub games: &'a [GameEntry],
    pub last_room: Option<&'a str>,
}

impl RoomList<'_> {
    /// Lists the page's rooms, beginning with those that keep a seat for us.
    pub(super) fn show_all(&self, ui: &mut Ui, height: f32) {
        let mut rooms: Vec<&RoomSummary> = self.server.state.rooms.iter().flatten().collect();
        let to_rejoin = self.room_to_rejoin();
        rooms.sort_by_key(|&room| (Some(room) != to_rejoin, !room.kept_for_you));

        let empty = "No room is open. Pick a game above to start one.";
        ui::list(ui, height, &rooms, empty, |ui, room| {
            self.show_room(ui, room);
        });
    }

    /// Shows the room to go back to, and takes no space if there is none.
    pub(super) fn show_kept(&self, ui: &mut Ui) {
        if let Some(room) = self.room_to_rejoin() {
            // The text for an empty list never shows here, but it is also the list's id.
            ui::list(ui, ROW_HEIGHT, &[room], "kept", |ui, room| {
                self.show_room(ui, room);
            });
        }
    }

    /// Several rooms may keep a seat for us, but only the latest is the one to go back to.
    fn room_to_rejoin(&self) -> Option<&RoomSummary> {
        let rooms = self.server.state.rooms.iter().flatten();
        let kept = rooms.filter(|room| room.kept_for_you);
        kept.max_by_key(|room| {
            (
                Some(room.code.as_str()) == self.last_room,
                room.players.len(),
            )
        })
    }

    fn show_room(&self, ui: &mut Ui, room: &RoomSummary) {
        ui.horizontal(|ui| {
            let (cover, _) = ui.allocate_exact_size(COVER_SIZE, Sense::hover());
            if let Some(game) = GameEntry::find(self.games, &room.game.id)
                && ui.is_rect_visible(cover)
            {
                (game.draw_cover)(&Brush::new(self.assets, ui.painter()).within(cover), cover);
            }
            let facts = |ui: &mut Ui| {
                ui.colored_label(GOLD, &room.code);
                ui.colored_label(BONE, &room.game.text);
                ui.label(&room.status);
            };
            ui.vertical(|ui| {
                ui::split_row(ui, facts, |ui| self.show_buttons(ui, room));
                ui::dim_label(
                    ui,
                    ui::shortened(ui, &describe_people(room), ui.available_width()),
                );
            });
        });
    }

    fn show_buttons(&self, ui: &mut Ui, room: &RoomSummary) {
        let code = room.code.clone();
        let may_watch = !room.access.no_spectators;
        let watches = ui.add_enabled(may_watch, Button::new("Watch")).clicked();
        let join = if self.room_to_rejoin() == Some(room) {
            ui::primary_button(ui, "Rejoin")
        } else {
            ui.button("Join")
        };

        if watches || join.clicked() {
            self.server.send(entering(code, watches));
        }
    }
}

fn describe_people(room: &RoomSummary) -> String {
    let mut text = describe_players(&room.players);
    if room.kept_for_you {
        text += ". Your seat is kept";
    } else if room.free_seats == 0 {
        text += ". No seat is free, but latecomers can join";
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
