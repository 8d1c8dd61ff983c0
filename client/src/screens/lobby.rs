//! The lobby shows a server's rooms, our slots, its leaderboards, and the pages that games add.

use egui::{Button, Ui};
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, RoomSummary};
use hordehall_shared::text::count;

use super::leaderboards::Leaderboards;
use super::slots::SlotList;
use crate::art::palette::{BONE, GOLD};
use crate::frame::Frame;
use crate::game_screen::{GameEntry, LobbyPage, ServerContext};
use crate::requests::Request;
use crate::ui::{self, Assets};

const WIDTH: f32 = 590.0;
const PAGE_HEIGHT: f32 = 229.0;
/// A list that fills a page is this tall inside its margins.
const FULL_LIST_HEIGHT: f32 = PAGE_HEIGHT - 8.0;
/// The list of rooms leaves space for a row of buttons.
const ROOM_LIST_HEIGHT: f32 = FULL_LIST_HEIGHT - 25.0;
/// A room has two lines, and this includes the gap under them.
const ROOM_ROW_HEIGHT: f32 = 46.0;
const KEPT_ROOMS_SHOWN: usize = 2;
const MAX_CODE_CHARS: usize = 8;

pub(super) struct Lobby {
    games: &'static [GameEntry],
    page: Page,
    game_pages: Vec<GamePage>,
    leaderboards: Leaderboards,
    slots: SlotList,
    typed_code: String,
    new_rooms_are_private: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Rooms,
    /// This holds an index into the pages that games have added.
    OfGame(usize),
    Slots,
    Leaderboards,
}

struct GamePage {
    game: GameKind,
    page: Box<dyn LobbyPage>,
}

impl Lobby {
    pub(super) fn new(games: &'static [GameEntry], page: Page) -> Self {
        let mut game_pages = Vec::new();
        for game in games {
            if let Some(new_page) = game.new_lobby_page {
                game_pages.push(GamePage {
                    game: game.kind,
                    page: new_page(),
                });
            }
        }
        Self {
            games,
            page,
            game_pages,
            leaderboards: Leaderboards::default(),
            slots: SlotList::default(),
            typed_code: String::new(),
            new_rooms_are_private: false,
        }
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, server: ServerContext<'_>, description: &str) {
        ui::panel(frame.egui, "lobby", ui::CENTRE, WIDTH, |ui| {
            ui::split_row(
                ui,
                |ui| ui::heading(ui, "Lobby"),
                |ui| ui.label(description),
            );
            ui.horizontal(|ui| {
                self.show_tabs(ui, server);
                ui::from_right(ui, |ui| show_way_back(ui, server));
            });
            match self.page {
                Page::Rooms => self.show_rooms(ui, server),
                Page::OfGame(index) => self.show_game_page(ui, frame.assets, server, index),
                Page::Slots => self.show_slots(ui, server),
                Page::Leaderboards => {
                    let boards = server.state.boards.as_deref();
                    self.leaderboards.show(ui, boards, FULL_LIST_HEIGHT);
                }
            }
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        ui::tab(ui, &mut self.page, Page::Rooms, "Rooms");
        for (index, GamePage { page, .. }) in self.game_pages.iter().enumerate() {
            if ui::tab(ui, &mut self.page, Page::OfGame(index), page.title()) {
                page.open(server);
            }
        }
        if ui::tab(ui, &mut self.page, Page::Slots, "Saved games") {
            server.send(ClientMessage::ListSlots);
        }
        if ui::tab(ui, &mut self.page, Page::Leaderboards, "Leaderboards") {
            server.send(ClientMessage::ListBoards);
        }
    }

    fn show_game_page(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        index: usize,
    ) {
        let GamePage { game, page } = &mut self.game_pages[index];
        let game = *game;
        if let Some(setup) = page.show(ui, assets, server, PAGE_HEIGHT) {
            self.create_room(server, game.id());
            for message in setup {
                server.send(message);
            }
        }
    }

    fn create_room(&self, server: ServerContext<'_>, game: &str) {
        let game = game.into();
        if self.new_rooms_are_private {
            server.send(ClientMessage::CreatePrivateRoom { game });
        } else {
            server.send(ClientMessage::CreateRoom { game });
        }
    }

    /// A room that keeps our seat is a saved game too, until it closes and leaves a slot.
    fn show_slots(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        let mut kept = listed_rooms(server);
        kept.retain(|room| room.kept_for_you);

        let top = ui.cursor().top();
        if !kept.is_empty() {
            let height = kept.len().min(KEPT_ROOMS_SHOWN) as f32 * ROOM_ROW_HEIGHT - 4.0;
            ui::list(ui, height, &kept, "kept", |ui, room| {
                show_room(ui, server, room);
            });
        }
        let used_height = ui.cursor().top() - top;
        self.slots.show(ui, server, FULL_LIST_HEIGHT - used_height);
    }

    fn show_rooms(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        let mut rooms = listed_rooms(server);
        rooms.sort_by_key(|room| !room.kept_for_you);
        let empty = "No rooms yet. Start one below.";
        ui::list(ui, ROOM_LIST_HEIGHT, &rooms, empty, |ui, room| {
            show_room(ui, server, room);
        });

        ui.add_space(2.0);
        ui.horizontal(|ui| {
            self.show_new_room(ui, server);
            ui::from_right(ui, |ui| self.show_join_by_code(ui, server));
        });
    }

    fn show_new_room(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        ui.label("New room:");
        for game in &server.state.games {
            let is_known = GameEntry::find(self.games, &game.id).is_some();
            if is_known && ui::primary_button(ui, &game.text).clicked() {
                self.create_room(server, &game.id);
            }
        }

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
        let field = ui::text_field(ui, &mut self.typed_code, "code", 44.0, MAX_CODE_CHARS);
        if watch || join || ui::submitted(ui, &field) {
            let code = std::mem::take(&mut self.typed_code);
            server.send(ClientMessage::JoinRoom { code, watch });
        }
    }
}

fn listed_rooms(server: ServerContext<'_>) -> Vec<&RoomSummary> {
    server.state.rooms.iter().flatten().collect()
}

fn show_way_back(ui: &mut Ui, server: ServerContext<'_>) {
    if ui::cancel_button(ui, "Back") {
        server.requests.push(Request::Disconnect);
    }
    let who = format!("You are {}", server.state.name);
    ui::dim_label(ui, ui::shortened(ui, &who, ui.available_width()));
}

fn show_room(ui: &mut Ui, server: ServerContext<'_>, room: &RoomSummary) {
    let facts = |ui: &mut Ui| {
        ui.colored_label(GOLD, &room.code);
        ui.colored_label(BONE, &room.game.text);
        ui.label(&room.status);
    };
    ui::split_row(ui, facts, |ui| {
        let may_watch = !room.access.no_spectators;
        let watch = ui.add_enabled(may_watch, Button::new("Watch")).clicked();
        // Join stays on for a full room, as a seat may be kept for us.
        let join_text = if room.kept_for_you { "Rejoin" } else { "Join" };
        let join = ui.button(join_text).clicked();
        if watch || join {
            let code = room.code.clone();
            server.send(ClientMessage::JoinRoom { code, watch });
        }
    });
    ui::dim_label(ui, describe_people(room));
}

fn describe_people(room: &RoomSummary) -> String {
    let mut text = match room.players.len() {
        0 => "Nobody is playing just now".into(),
        players => format!("{}: {}", count(players, "player"), room.players.join(", ")),
    };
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
