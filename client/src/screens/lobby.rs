//! A server's lobby: its rooms, our slots on it, and its leaderboards.

use egui::Ui;
use hordehall_link::Link;
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, RoomSummary};
use hordehall_shared::text::count;

use super::boards::Boards;
use super::slots::SlotList;
use crate::art::palette::{BONE, GOLD};
use crate::ui;
use crate::window::Frame;

const LIST_HEIGHT: f32 = 196.0;

pub(super) struct Lobby {
    page: Page,
    boards: Boards,
    code: String,
    slots: SlotList,
}

#[derive(PartialEq)]
enum Page {
    Rooms,
    Slots,
    Boards,
}

impl Lobby {
    pub(super) fn new(showing_slots: bool) -> Self {
        Self {
            page: if showing_slots { Page::Slots } else { Page::Rooms },
            boards: Boards::default(),
            code: String::new(),
            slots: SlotList::default(),
        }
    }

    /// Returns whether the player wants to leave the server.
    pub(super) fn show(&mut self, frame: &Frame<'_>, link: &Link, whereabouts: &str) -> bool {
        let name = link.state().name.clone();
        ui::panel(frame.egui, "lobby", ui::CENTRE, 500.0, |ui| {
            ui::split_row(ui, |ui| ui::heading(ui, "Lobby"), |ui| ui.label(whereabouts));
            let back = ui.horizontal(|ui| {
                ui::tab(ui, &mut self.page, Page::Rooms, "Rooms");
                if ui::tab(ui, &mut self.page, Page::Slots, "Saved games") {
                    link.send(ClientMessage::ListSlots);
                }
                if ui::tab(ui, &mut self.page, Page::Boards, "Leaderboards") {
                    link.send(ClientMessage::ListBoards);
                }
                ui::from_right(ui, |ui| {
                    let back = ui::cancel(ui, "Back");
                    ui::quiet(ui, format!("You are {name}"));
                    back
                })
            });
            match self.page {
                Page::Rooms => self.rooms(ui, link),
                Page::Slots => drop(self.slots.show(ui, link, LIST_HEIGHT + 25.0, false)),
                Page::Boards => self.boards.show(ui, link, LIST_HEIGHT + 25.0),
            }
            back.inner
        })
    }

    fn rooms(&mut self, ui: &mut Ui, link: &Link) {
        let (rooms, games) = {
            let state = link.state();
            (state.rooms.clone().unwrap_or_default(), state.games.clone())
        };
        ui::list(ui, LIST_HEIGHT, &rooms, "No rooms yet. Start one below.", |ui, room| {
            room_row(ui, link, room)
        });
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label("New room:");
            for game in games.iter().filter(|game| GameKind::from_id(&game.id).is_some()) {
                if ui::primary(ui, &game.text).clicked() {
                    link.send(ClientMessage::CreateRoom { game: game.id.clone() });
                }
            }
            ui::from_right(ui, |ui| {
                let (watch, join) = (ui.button("Watch").clicked(), ui.button("Join").clicked());
                let field = ui::field(ui, &mut self.code, "code", 44.0, 8);
                if watch || join || ui::entered(ui, &field) {
                    link.send(ClientMessage::JoinRoom { code: std::mem::take(&mut self.code), watch });
                }
            });
        });
    }
}

fn room_row(ui: &mut Ui, link: &Link, room: &RoomSummary) {
    let facts = |ui: &mut Ui| {
        ui.colored_label(GOLD, &room.code);
        ui.colored_label(BONE, &room.game.text);
        ui.label(&room.status);
    };
    ui::split_row(ui, facts, |ui| {
        // Join stays on for a full room, as a seat may be kept for us.
        for (text, watch) in [("Watch", true), ("Join", false)] {
            if ui.button(text).clicked() {
                link.send(ClientMessage::JoinRoom { code: room.code.clone(), watch });
            }
        }
    });
    let mut people = match room.players.len() {
        0 => "Nobody is playing just now".into(),
        players => format!("{}: {}", count(players, "player"), room.players.join(", ")),
    };
    if room.free_seats == 0 {
        people += ". No seats for newcomers";
    }
    if room.spectators > 0 {
        people += &format!(". {} watching", room.spectators);
    }
    ui::quiet(ui, people);
}
