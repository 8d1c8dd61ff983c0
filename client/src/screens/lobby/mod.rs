//! The lobby shows a server's rooms, our slots, its leaderboards, our progress, and the pages that
//! games add.

mod room_list;
mod rooms_page;

use egui::{Rect, Ui, pos2};
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::ClientMessage;

use super::journal::{self, JournalPage};
use super::leaderboards::Leaderboards;
use super::slots::SlotList;
use crate::frame::Frame;
use crate::game_screen::{GameEntry, LobbyPage, ServerContext};
use crate::requests::Request;
use crate::ui::{self, Assets};
use room_list::RoomList;
use rooms_page::RoomsPage;

const HEAD: Rect = Rect::from_min_max(pos2(3.0, 3.0), pos2(637.0, 43.0));
const PAGE: Rect = Rect::from_min_max(pos2(3.0, 45.0), pos2(637.0, 357.0));
const DIMMING: f32 = 0.35;
/// Results come in while the boards are showing, and the server does not say so.
const ASK_AGAIN_SECONDS: f64 = 3.0;

pub(super) struct Lobby {
    games: &'static [GameEntry],
    page: Page,
    rooms: RoomsPage,
    game_pages: Vec<GamePage>,
    leaderboards: Leaderboards,
    journal: JournalPage,
    slots: SlotList,
    /// This is the code of the room that we were last in.
    last_room: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Rooms,
    /// This holds an index into the pages that games have added.
    OfGame(usize),
    Slots,
    Leaderboards,
    Quests,
    Collection,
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
            rooms: RoomsPage::default(),
            game_pages,
            leaderboards: Leaderboards::default(),
            journal: JournalPage::default(),
            slots: SlotList::default(),
            last_room: None,
        }
    }

    pub(super) fn remember_room(&mut self, code: &str) {
        self.last_room = Some(code.into());
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, server: ServerContext<'_>, description: &str) {
        ui::stage(frame.egui, "lobby", DIMMING, |stage| {
            stage.panel("head", HEAD).horizontal_centered(|ui| {
                self.show_tabs(ui, server);
                ui::from_right(ui, |ui| show_name_and_back(ui, server));
            });
            let ui = &mut stage.panel("page", PAGE);
            self.show_page(ui, frame.assets, server, description);
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        ui::tab(ui, &mut self.page, Page::Rooms, "Rooms");
        for (index, GamePage { page, .. }) in self.game_pages.iter().enumerate() {
            if ui::tab(ui, &mut self.page, Page::OfGame(index), page.title()) {
                page.open(server);
            }
        }
        ui::tab(ui, &mut self.page, Page::Slots, "Saved games");
        ui::tab(ui, &mut self.page, Page::Leaderboards, "Leaderboards");
        if !server.state.journals.is_empty() {
            ui::tab(ui, &mut self.page, Page::Quests, "Quests");
            ui::tab(ui, &mut self.page, Page::Collection, "Collection");
        }
    }

    fn show_page(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        description: &str,
    ) {
        let rooms = RoomList {
            assets,
            server,
            games: self.games,
            last_room: self.last_room.as_deref(),
        };
        match self.page {
            Page::Rooms => self.rooms.show(ui, &rooms, description),
            Page::OfGame(index) => self.show_game_page(ui, assets, server, index),
            // A room that keeps our seat is a saved game too, until it closes and leaves a slot.
            Page::Slots => {
                rooms.show_kept(ui);
                let height = ui.available_height() - ui::LIST_MARGINS;
                self.slots.show(ui, assets, server, self.games, height);
            }
            Page::Leaderboards => {
                if ui::is_due(ui, "boards", ASK_AGAIN_SECONDS) {
                    server.send(ClientMessage::ListBoards);
                }
                let height = ui.available_height() - ui::LIST_MARGINS;
                self.leaderboards
                    .show(ui, server.state.boards.as_deref(), height);
            }
            Page::Quests | Page::Collection => match server.state.journals.first() {
                Some(journal) if self.page == Page::Quests => {
                    journal::show_quests(ui, assets, journal);
                }
                Some(journal) => self.journal.show_collection(ui, assets, journal),
                None => self.page = Page::Rooms,
            },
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
        let Some(setup) = page.show(ui, assets, server, ui.available_height()) else {
            return;
        };
        self.rooms.create_room(server, game.id());
        for message in setup {
            server.send(message);
        }
    }
}

fn show_name_and_back(ui: &mut Ui, server: ServerContext<'_>) {
    if ui::cancel_button(ui, "Back") {
        server.requests.push(Request::Disconnect);
    }
    let name = &server.state.name;
    let mut who = format!("You are {name}");
    if !ui::fits(ui.ctx(), &who, ui::BODY, ui.available_width()) {
        who = ui::shortened(ui, name, ui.available_width());
    }
    ui::dim_label(ui, who);
}
