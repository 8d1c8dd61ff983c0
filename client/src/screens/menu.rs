//! The menu during a game: resume, save, load, settings and leave. It also shows whenever the room is paused.

use egui::{Align2, Ui, vec2};
use hordehall_shared::protocol::{ClientMessage, Phase};

use super::settings::SettingsDialog;
use super::slots::{SaveForm, SlotList};
use super::{Stay, invite, seats};
use crate::controls::Control;
use crate::ui;
use crate::window::Frame;

#[derive(Default)]
pub(super) struct Menu {
    opened: bool,
    dialog: Option<Dialog>,
    was_paused: bool,
    has_left: bool,
}

enum Dialog {
    Save(SaveForm),
    Load(SlotList),
    Settings(SettingsDialog),
    Invite,
    Leave,
}

impl Menu {
    /// Returns whether it is showing. `had_keys` says that this frame's keys went to the game.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>, stay: &Stay<'_>, had_keys: bool) -> bool {
        let paused = stay.room.phase == Phase::Paused;
        if std::mem::replace(&mut self.was_paused, paused) && !paused {
            self.opened = false;
        }
        let wants_to_save = frame.pressed(Control::Save)
            && !frame.egui.text_edit_focused()
            && stay.seat.is_some()
            && self.dialog.is_none();
        let wants_menu = frame.pressed_menu();
        if wants_to_save || had_keys && wants_menu {
            self.open(stay);
        }
        if wants_to_save {
            self.dialog = Some(Dialog::Save(SaveForm::new(stay.link)));
        }

        if self.dialog.is_some() {
            self.show_dialog(frame, stay);
        } else if (self.opened || paused) && stay.room.countdown.is_none() {
            // At the side, so that players can see where they will be when play goes on.
            let side = (Align2::RIGHT_CENTER, vec2(-10.0, 14.0));
            ui::panel(frame.egui, "menu", side, 230.0, |ui| {
                self.choices(ui, frame, stay);
            });
        }
        self.opened || paused || self.dialog.is_some()
    }

    /// Alone, the game waits for us. With others it goes on, unless the owner pauses it.
    pub(super) fn open(&mut self, stay: &Stay<'_>) {
        self.opened = true;
        if stay.is_owner() && stay.room.players() == 1 {
            stay.link.send(ClientMessage::Pause);
        }
    }

    fn choices(&mut self, ui: &mut Ui, frame: &Frame<'_>, stay: &Stay<'_>) {
        let paused = stay.room.phase == Phase::Paused;
        // Asked before the list is drawn, as its popup closes on the very same key.
        let escaped = ui::escaped(ui);
        let title = |ui: &mut Ui| ui::heading(ui, if paused { "Paused" } else { "Menu" });
        ui::split_row(ui, title, |ui| ui.label(format!("Room {}", stay.room.code)));
        seats::show(
            ui,
            frame.look,
            stay,
            ui::list_height(stay.room.seats.len(), 3),
        );
        if stay.room.stalled {
            ui::quiet(
                ui,
                "The hall's database is away, so moves cannot be saved. Play goes on when it is back.",
            );
        } else if stay.room.recovered {
            ui::quiet(ui, "The server is back. Resume when everyone is here.");
        }
        ui::stack(ui, |ui| {
            if stay.room.stalled {
                ui.label("Waiting for the database...");
            } else if paused && !stay.may_resume() {
                ui.label(stay.waiting_for_owner("resume"));
            } else if ui::proceed(ui, if paused { "Resume" } else { "Back to the game" }) || escaped
            {
                self.opened = false;
                // Also when our own pause is still on its way to the server.
                if stay.may_resume() {
                    stay.link.send(ClientMessage::Start);
                }
            }
            if !paused
                && stay.is_owner()
                && stay.room.owner_may_pause
                && ui.button("Pause for everyone").clicked()
            {
                stay.link.send(ClientMessage::Pause);
            }
            if stay.can_take_seat() && ui.button("Take a place").clicked() {
                self.opened = false;
                stay.link.send(ClientMessage::TakeSeat);
            }
            if stay.seat.is_some() {
                ui.columns_const(|[left, right]| {
                    if ui::stack(left, |ui| ui.button("Save").clicked()) {
                        self.dialog = Some(Dialog::Save(SaveForm::new(stay.link)));
                    }
                    if ui::stack(right, |ui| ui.button("Load").clicked()) {
                        stay.link.send(ClientMessage::ListSlots);
                        self.dialog = Some(Dialog::Load(SlotList::default()));
                    }
                });
            }
            let [settings, invite, leave] = ui.columns_const(|[left, middle, right]| {
                [(left, "Settings"), (middle, "Invite"), (right, "Leave")]
                    .map(|(ui, text)| ui::stack(ui, |ui| ui.button(text).clicked()))
            });
            if settings {
                self.dialog = Some(Dialog::Settings(SettingsDialog::default()));
            }
            if invite {
                self.dialog = Some(Dialog::Invite);
            }
            if leave {
                if stay.seat.is_some() && stay.room.players() == 1 {
                    self.dialog = Some(Dialog::Leave);
                } else {
                    self.leave(stay);
                }
            }
        });
    }

    fn show_dialog(&mut self, frame: &mut Frame<'_>, stay: &Stay<'_>) {
        let done = match &mut self.dialog {
            None => false,
            Some(Dialog::Save(form)) => form.show(frame.egui, stay.link),
            Some(Dialog::Load(list)) => ui::dialog(frame.egui, "Saved games", 480.0, |ui| {
                list.show(ui, stay.link, 190.0, true)
                    | ui::button_row(ui, |ui| ui::cancel(ui, "Back"))
            }),
            Some(Dialog::Settings(settings)) => settings.show(frame),
            Some(Dialog::Invite) => ui::dialog(frame.egui, "Invite friends", 440.0, |ui| {
                ui.label(&stay.invitation.whereabouts.text);
                invite::show(ui, stay);
                let back = |ui: &mut Ui| ui::from_right(ui, |ui| ui.button("Back").clicked());
                let escaped = ui::escaped(ui);
                ui.horizontal(|ui| {
                    invite::access(ui, stay);
                    back(ui)
                })
                .inner
                    || escaped
            }),
            Some(Dialog::Leave) => {
                let question = "You are the only player here. When the room closes, you get the game as an autosave.";
                let answer = ui::confirm(frame.egui, "Leave the game?", question, "Leave");
                if answer == Some(true) {
                    self.leave(stay);
                }
                answer.is_some()
            }
        };
        if done {
            self.dialog = None;
        }
    }

    /// Whether one of its dialogs is open.
    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn leave(&mut self, stay: &Stay<'_>) {
        stay.link.send(ClientMessage::LeaveRoom);
        self.has_left = true;
    }

    /// Whether the player has chosen to leave, as against being moved or thrown out.
    pub(super) fn has_left(&self) -> bool {
        self.has_left
    }

    /// The game is over, so whatever was open no longer applies.
    pub(super) fn close(&mut self) {
        self.opened = false;
        self.dialog = None;
    }

    pub(super) fn saved(&mut self) {
        if matches!(self.dialog, Some(Dialog::Save(_))) {
            // Straight back into a game that has not waited.
            self.close();
        }
    }

    /// Returns whether the save form will deal with the refusal itself.
    pub(super) fn save_refused(&mut self, slot_exists: bool) -> bool {
        match &mut self.dialog {
            Some(Dialog::Save(form)) => form.refused(slot_exists),
            _ => false,
        }
    }
}
