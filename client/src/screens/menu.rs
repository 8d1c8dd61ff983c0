//! The menu during a game leads to saving, loading, the settings and the way out.
//!
//! It also shows whenever the room is paused.

use egui::{Align2, Ui, vec2};
use hordehall_shared::protocol::{ClientMessage, Phase, Refusal};

use super::invite::{self, Invitation};
use super::seats;
use super::settings::SettingsDialog;
use super::slots::{SaveForm, SlotList};
use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::profile::Control;
use crate::ui::{self, Anchor};

/// The menu is at the side, so that players can see where they will be when play goes on.
const PLACE: Anchor = Anchor::new(Align2::RIGHT_CENTER, vec2(-10.0, 14.0));
const WIDTH: f32 = 230.0;
const SEATS_SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Menu {
    /// This says that the player has asked for it. In a paused room it shows without that.
    is_opened: bool,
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
    /// Opens the menu on its keys, shows it if it is open, and returns whether it is.
    ///
    /// `game_had_keys` says that this frame's keys went to the game.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        invitation: &Invitation,
        game_had_keys: bool,
    ) -> bool {
        let is_paused = context.room.phase == Phase::Paused;
        if self.was_paused && !is_paused {
            self.is_opened = false;
        }
        self.was_paused = is_paused;

        if self.wants_to_save(frame, context) {
            self.open(context);
            self.dialog = Some(Dialog::Save(SaveForm::new(context.server)));
        } else if game_had_keys && frame.pressed_menu() {
            self.open(context);
        }

        if self.dialog.is_some() {
            self.show_dialog(frame, context, invitation);
        } else if (self.is_opened || is_paused) && context.room.countdown.is_none() {
            ui::panel(frame.egui, "menu", PLACE, WIDTH, |ui| {
                self.show_panel(ui, frame, context);
            });
        }
        self.is_opened || is_paused || self.dialog.is_some()
    }

    /// Opens the menu. Alone, the game waits for us. With others it goes on, unless it is paused.
    pub(super) fn open(&mut self, context: &RoomContext<'_>) {
        self.is_opened = true;
        if context.is_owner() && context.room.players() == 1 {
            context.send(ClientMessage::Pause);
        }
    }

    pub(super) fn close(&mut self) {
        self.is_opened = false;
        self.dialog = None;
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn leave_room(&mut self, context: &RoomContext<'_>) {
        context.send(ClientMessage::LeaveRoom);
        self.has_left = true;
    }

    /// Returns whether the player has chosen to leave, as against being moved or thrown out.
    pub(super) fn has_left(&self) -> bool {
        self.has_left
    }

    /// Closes the save form once the slot is written, straight back into a game that has not waited.
    pub(super) fn handle_saved(&mut self) {
        if matches!(self.dialog, Some(Dialog::Save(_))) {
            self.close();
        }
    }

    /// Returns whether the save form deals with this refusal, so that it need not be shown.
    pub(super) fn handle_refusal(&mut self, refusal: &Refusal) -> bool {
        match &mut self.dialog {
            Some(Dialog::Save(form)) => form.handle_refusal(refusal),
            _ => false,
        }
    }

    fn wants_to_save(&self, frame: &Frame<'_>, context: &RoomContext<'_>) -> bool {
        frame.pressed(Control::Save)
            && !frame.egui.text_edit_focused()
            && context.seat.is_some()
            && self.dialog.is_none()
    }

    fn show_panel(&mut self, ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>) {
        let room = context.room;
        // Esc is taken before the seats are drawn, as their drop-down closes on the very same key.
        let escaped = ui::take_escape(ui);

        let title = if room.phase == Phase::Paused {
            "Paused"
        } else {
            "Menu"
        };
        let code = format!("Room {}", room.code);
        ui::split_row(ui, |ui| ui::heading(ui, title), |ui| ui.label(code));

        let seats_height = ui::list_height(room.seats.len(), SEATS_SHOWN);
        seats::show(ui, frame.assets, context, seats_height);
        if room.stalled {
            ui::dim_label(
                ui,
                "The hall's database is away, so moves cannot be saved. Play goes on when it is back.",
            );
        } else if room.recovered {
            ui::dim_label(ui, "The server is back. Resume when everyone is here.");
        }

        ui::full_width(ui, |ui| {
            self.show_resume(ui, context, escaped);
            self.show_pause_and_seat(ui, context);
            if context.seat.is_some() {
                self.show_save_and_load(ui, context);
            }
            self.show_last_row(ui, context);
        });
    }

    fn show_resume(&mut self, ui: &mut Ui, context: &RoomContext<'_>, escaped: bool) {
        let is_paused = context.room.phase == Phase::Paused;
        if context.room.stalled {
            ui.label("Waiting for the database...");
            return;
        }
        if is_paused && !may_resume(context) {
            ui.label(context.waiting_for_owner("resume"));
            return;
        }

        let text = if is_paused {
            "Resume"
        } else {
            "Back to the game"
        };
        if ui::default_button(ui, text) || escaped {
            self.is_opened = false;
            // This is sent even if the room is not paused, as our own pause may be on its way.
            if may_resume(context) {
                context.send(ClientMessage::Start);
            }
        }
    }

    fn show_pause_and_seat(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        let room = context.room;
        let may_pause = room.phase != Phase::Paused && context.is_owner() && room.owner_may_pause;
        if may_pause && ui.button("Pause for everyone").clicked() {
            context.send(ClientMessage::Pause);
        }
        if context.can_take_seat() && ui.button("Take a place").clicked() {
            self.is_opened = false;
            context.send(ClientMessage::TakeSeat);
        }
    }

    fn show_save_and_load(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        ui.columns_const(|[left, right]| {
            if ui::wide_button(left, "Save") {
                self.dialog = Some(Dialog::Save(SaveForm::new(context.server)));
            }
            if ui::wide_button(right, "Load") {
                context.send(ClientMessage::ListSlots);
                self.dialog = Some(Dialog::Load(SlotList::in_game()));
            }
        });
    }

    fn show_last_row(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        ui.columns_const(|[left, middle, right]| {
            if ui::wide_button(left, "Settings") {
                self.dialog = Some(Dialog::Settings(SettingsDialog::default()));
            }
            if ui::wide_button(middle, "Invite") {
                self.dialog = Some(Dialog::Invite);
            }
            if ui::wide_button(right, "Leave") {
                let is_only_player = context.seat.is_some() && context.room.players() == 1;
                if is_only_player {
                    self.dialog = Some(Dialog::Leave);
                } else {
                    self.leave_room(context);
                }
            }
        });
    }

    fn show_dialog(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        invitation: &Invitation,
    ) {
        let is_done = match &mut self.dialog {
            None => return,
            Some(Dialog::Save(form)) => form.show(frame.egui, context.server),
            Some(Dialog::Load(list)) => show_load_dialog(frame.egui, context, list),
            Some(Dialog::Settings(settings)) => settings.show(frame),
            Some(Dialog::Invite) => show_invite_dialog(frame.egui, context, invitation),
            Some(Dialog::Leave) => self.show_leave_dialog(frame.egui, context),
        };
        if is_done {
            self.dialog = None;
        }
    }

    /// Returns whether it has been answered.
    fn show_leave_dialog(&mut self, egui: &egui::Context, context: &RoomContext<'_>) -> bool {
        let question =
            "You are the only player here. When the room closes, you get the game as an autosave.";
        let answer = ui::confirm(egui, "Leave the game?", question, "Leave");
        if answer == Some(true) {
            self.leave_room(context);
        }
        answer.is_some()
    }
}

fn may_resume(context: &RoomContext<'_>) -> bool {
    let any_player_may = !context.room.owner_may_pause || context.room.recovered;
    context.is_owner() || (context.seat.is_some() && any_player_may)
}

/// Returns whether it has been closed.
fn show_load_dialog(egui: &egui::Context, context: &RoomContext<'_>, list: &mut SlotList) -> bool {
    ui::dialog(egui, "Saved games", 480.0, |ui| {
        let is_loading = list.show(ui, context.server, 190.0);
        let went_back = ui::button_row(ui, |ui| ui::cancel_button(ui, "Back"));
        is_loading || went_back
    })
}

/// Returns whether it has been closed.
fn show_invite_dialog(
    egui: &egui::Context,
    context: &RoomContext<'_>,
    invitation: &Invitation,
) -> bool {
    ui::dialog(egui, "Invite friends", 440.0, |ui| {
        ui.label(&invitation.description);
        invite::show(ui, context, invitation);

        // Esc is taken before the Kick list is drawn, which closes on the very same key.
        let escaped = ui::take_escape(ui);
        let went_back = ui.horizontal(|ui| {
            invite::show_access(ui, context);
            ui::from_right(ui, |ui| ui.button("Back").clicked())
        });
        went_back.inner || escaped
    })
}
