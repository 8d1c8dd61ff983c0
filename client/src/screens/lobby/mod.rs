//! The lobby shows a server's rooms, our slots, its leaderboards, and the pages that games add.

mod room_list;
mod rooms_page;

use egui::Ui;
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::ClientMessage;

use super::leaderboards::Leaderboards;
use super::slots::SlotList;
use crate::frame::Frame;
use crate::game_screen::{GameEntry, LobbyPage, ServerContext};
use crate::requests::Request;
use crate::ui::{self, Assets};
use rooms_page::RoomsPage;

const WIDTH: f32 = 590.0;
const PAGE_HEIGHT: f32 = 229.0;
/// A list that fills a page is this tall inside its margins.
const FULL_LIST_HEIGHT: f32 = PAGE_HEIGHT - 8.0;

pub(super) struct Lobby {
    games: &'static [GameEntry],
    page: Page,
    rooms: RoomsPage,
    game_pages: Vec<GamePage>,
    leaderboards: Leaderboards,
    slots: SlotList,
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
            rooms: RoomsPage::default(),
            game_pages,
            leaderboards: Leaderboards::default(),
            slots: SlotList::default(),
        }
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>, server: ServerContext<'_>, description: &str) {
        ui::panel(frame.egui, "lobby", ui::CENTRE, WIDTH, |ui| {
            let title = |ui: &mut Ui| ui::heading(ui, "Lobby");
            ui::split_row(ui, title, |ui| ui.label(description));
            ui.horizontal(|ui| {
                self.show_tabs(ui, server);
                ui::from_right(ui, |ui| show_name_and_back(ui, server));
            });
            self.show_page(ui, frame.assets, server);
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

    fn show_page(&mut self, ui: &mut Ui, assets: &Assets, server: ServerContext<'_>) {
        match self.page {
            Page::Rooms => self.rooms.show(ui, server, self.games, FULL_LIST_HEIGHT),
            Page::OfGame(index) => self.show_game_page(ui, assets, server, index),
            Page::Slots => self.show_slots(ui, server),
            Page::Leaderboards => {
                let boards = server.state.boards.as_deref();
                self.leaderboards.show(ui, boards, FULL_LIST_HEIGHT);
            }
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
        let Some(setup) = page.show(ui, assets, server, PAGE_HEIGHT) else {
            return;
        };
        self.rooms.create_room(server, game.id());
        for message in setup {
            server.send(message);
        }
    }

    /// A room that keeps our seat is a saved game too, until it closes and leaves a slot.
    fn show_slots(&mut self, ui: &mut Ui, server: ServerContext<'_>) {
        let top = ui.cursor().top();
        room_list::show_kept(ui, server);
        let used_height = ui.cursor().top() - top;
        self.slots.show(ui, server, FULL_LIST_HEIGHT - used_height);
    }
}

fn show_name_and_back(ui: &mut Ui, server: ServerContext<'_>) {
    if ui::cancel_button(ui, "Back") {
        server.requests.push(Request::Disconnect);
    }
    let who = format!("You are {}", server.state.name);
    let who = ui::shortened(ui, &who, ui.available_width());
    ui::dim_label(ui, who);
}
