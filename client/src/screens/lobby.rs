//! A server's lobby: its rooms, our slots on it, and its leaderboards.

use egui::Ui;
use hordehall_link::Link;
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, RoomSummary};
use hordehall_shared::text::count;

use super::boards::Boards;
use super::slots::SlotList;
use crate::art::palette::{BONE, GOLD};
use crate::chess::levels::Ladder;
use crate::ui;
use crate::window::Frame;

const LIST_HEIGHT: f32 = 196.0;

pub(super) struct Lobby {
    page: Page,
    boards: Boards,
    ladder: Ladder,
    code: String,
    /// Whether new rooms are.
    private: bool,
    slots: SlotList,
}

#[derive(PartialEq)]
enum Page {
    Rooms,
    Maps,
    Ladder,
    Slots,
    Boards,
}

impl Lobby {
    pub(super) fn new(showing_slots: bool) -> Self {
        Self {
            page: if showing_slots {
                Page::Slots
            } else {
                Page::Rooms
            },
            boards: Boards::default(),
            ladder: Ladder::default(),
            code: String::new(),
            private: false,
            slots: SlotList::default(),
        }
    }

    /// Returns whether the player wants to leave the server.
    pub(super) fn show(&mut self, frame: &Frame<'_>, link: &Link, whereabouts: &str) -> bool {
        let name = link.state().name.clone();
        ui::panel(frame.egui, "lobby", ui::CENTRE, 590.0, |ui| {
            ui::split_row(
                ui,
                |ui| ui::heading(ui, "Lobby"),
                |ui| ui.label(whereabouts),
            );
            let back = ui.horizontal(|ui| {
                ui::tab(ui, &mut self.page, Page::Rooms, "Rooms");
                ui::tab(ui, &mut self.page, Page::Maps, "Maps");
                if ui::tab(ui, &mut self.page, Page::Ladder, "Chess levels") {
                    link.send(ClientMessage::ListRecords);
                }
                if ui::tab(ui, &mut self.page, Page::Slots, "Saved games") {
                    link.send(ClientMessage::ListSlots);
                }
                if ui::tab(ui, &mut self.page, Page::Boards, "Leaderboards") {
                    link.send(ClientMessage::ListBoards);
                }
                ui::from_right(ui, |ui| {
                    let back = ui::cancel(ui, "Back");
                    ui::quiet(
                        ui,
                        ui::shortened(ui, &format!("You are {name}"), ui.available_width()),
                    );
                    back
                })
            });
            match self.page {
                Page::Rooms => self.rooms(ui, link),
                Page::Maps => self.maps(ui, link),
                Page::Ladder => {
                    if let Some(requests) =
                        self.ladder.show(ui, frame.look, link, LIST_HEIGHT + 33.0)
                    {
                        self.create(link, GameKind::Chess.id().into());
                        for request in requests {
                            link.send(request);
                        }
                    }
                }
                Page::Slots => self.slots(ui, link),
                Page::Boards => self.boards.show(ui, link, LIST_HEIGHT + 25.0),
            }
            back.inner
        })
    }

    fn maps(&mut self, ui: &mut Ui, link: &Link) {
        if let Some(choice) = super::maps::gallery(ui, link, LIST_HEIGHT + 7.0) {
            self.create(link, GameKind::Survivor.id().into());
            link.send(ClientMessage::Choose {
                option: "map".into(),
                choice,
            });
        }
        ui::quiet(
            ui,
            "Pick one to open a room for it. The host adds more to the server's maps folder.",
        );
    }

    fn create(&self, link: &Link, game: String) {
        link.send(if self.private {
            ClientMessage::CreatePrivateRoom { game }
        } else {
            ClientMessage::CreateRoom { game }
        });
    }

    /// A room that keeps our seat is a saved game too, until it closes and leaves a slot.
    fn slots(&mut self, ui: &mut Ui, link: &Link) {
        let kept: Vec<RoomSummary> = link
            .state()
            .rooms
            .iter()
            .flatten()
            .filter(|room| room.kept_for_you)
            .cloned()
            .collect();
        let top = ui.cursor().top();
        if !kept.is_empty() {
            ui::list(
                ui,
                kept.len().min(2) as f32 * 46.0 - 4.0,
                &kept,
                "kept",
                |ui, room| room_row(ui, link, room),
            );
        }
        self.slots.show(
            ui,
            link,
            LIST_HEIGHT + 25.0 - (ui.cursor().top() - top),
            false,
        );
    }

    fn rooms(&mut self, ui: &mut Ui, link: &Link) {
        let (mut rooms, games) = {
            let state = link.state();
            (state.rooms.clone().unwrap_or_default(), state.games.clone())
        };
        rooms.sort_by_key(|room| !room.kept_for_you);
        ui::list(
            ui,
            LIST_HEIGHT,
            &rooms,
            "No rooms yet. Start one below.",
            |ui, room| room_row(ui, link, room),
        );
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label("New room:");
            for game in games
                .iter()
                .filter(|game| GameKind::from_id(&game.id).is_some())
            {
                if ui::primary(ui, &game.text).clicked() {
                    self.create(link, game.id.clone());
                }
            }
            let private = ui.add(
                egui::Button::new(if self.private {
                    "Private: on"
                } else {
                    "Private: off"
                })
                .selected(self.private),
            );
            self.private ^= private
                .on_hover_text("It is not listed. Friends need its code or invite")
                .clicked();
            ui::from_right(ui, |ui| {
                let watch = ui.button("Watch").clicked();
                let join = ui.button("Join").clicked();
                let field = ui::field(ui, &mut self.code, "code", 44.0, 8);
                if watch || join || ui::entered(ui, &field) {
                    link.send(ClientMessage::JoinRoom {
                        code: std::mem::take(&mut self.code),
                        watch,
                    });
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
        for (text, watch) in [
            ("Watch", true),
            (if room.kept_for_you { "Rejoin" } else { "Join" }, false),
        ] {
            if ui
                .add_enabled(
                    !(watch && room.access.no_spectators),
                    egui::Button::new(text),
                )
                .clicked()
            {
                link.send(ClientMessage::JoinRoom {
                    code: room.code.clone(),
                    watch,
                });
            }
        }
    });
    let mut people = match room.players.len() {
        0 => "Nobody is playing just now".into(),
        players => format!("{}: {}", count(players, "player"), room.players.join(", ")),
    };
    if room.kept_for_you {
        people += ". Your place is kept";
    } else if room.free_seats == 0 {
        people += ". No seats for newcomers";
    }
    if room.spectators > 0 {
        people += &format!(". {} watching", room.spectators);
    }
    ui::quiet(ui, people);
}
