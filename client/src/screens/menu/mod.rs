//! The menu during a game leads to another game, saving, loading, the settings and the way out.
//!
//! It also shows whenever the room is paused.

mod dialog;

use egui::{Align2, Popup, Ui, vec2};
use hordehall_shared::protocol::{ClientMessage, Phase, Refusal, RoomView};

use super::invite::{Invitation, InviteDialog};
use super::seats;
use super::settings::SettingsDialog;
use super::slots::{SaveForm, SlotList};
use crate::frame::Frame;
use crate::game_screen::{GameEntry, RoomContext};
use crate::profile::Control;
use crate::requests::{LookBack, Request};
use crate::ui::{self, Anchor};
use dialog::Dialog;

/// The menu is in a corner, so that players can read their cards and see where they will be.
const ANCHOR: Anchor = Anchor::new(Align2::RIGHT_TOP, vec2(-4.0, 4.0));
const WIDTH: f32 = 214.0;
const SEATS_SHOWN: usize = 3;

#[derive(Default)]
pub(super) struct Menu {
    /// In a paused room the menu shows even if the player has not asked for it.
    is_requested: bool,
    dialog: Option<Dialog>,
    was_paused: bool,
}

impl Menu {
    /// Opens the menu on its keys, shows it if it is open, and returns whether it is.
    ///
    /// `game_had_keys` says that this frame's keys went to the game.
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        invitation: &Invitation,
        game_had_keys: bool,
    ) -> bool {
        let is_paused = context.room.phase == Phase::Paused;
        let has_resumed = self.was_paused && !is_paused;
        if has_resumed {
            self.is_requested = false;
        }
        self.was_paused = is_paused;

        if self.wants_to_save(frame, context) {
            self.open(context);
            self.dialog = Some(Dialog::Save(SaveForm::new()));
        } else if game_had_keys && frame.pressed_menu() {
            // A list in a match, such as the camp's gifts, does not get this key by itself.
            if Popup::is_any_open(frame.egui) {
                Popup::close_all(frame.egui);
            } else {
                self.open(context);
            }
        }

        let is_wanted = self.is_requested || is_paused;
        if is_wanted && self.dialog.is_none() && context.room.countdown.is_none() {
            ui::panel(frame.egui, "menu", ANCHOR, WIDTH, |ui| {
                self.show_panel(ui, frame, context);
                if let Some(connection) = invitation.connection(context.server.state) {
                    ui::dim_label(ui, connection);
                }
            });
        }
        self.is_requested || is_paused || self.dialog.is_some()
    }

    /// Shows the dialog that the menu has opened, if any. It stays when its game ends, as the player
    /// may be typing in it.
    pub(super) fn show_dialog(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        games: &[GameEntry],
        invitation: &Invitation,
    ) {
        if let Some(dialog) = &mut self.dialog
            && dialog.show(frame, context, games, invitation)
        {
            self.dialog = None;
        }
    }

    /// Opens the menu. Alone, the game waits for us. With others it goes on, unless it is paused.
    pub(super) fn open(&mut self, context: &RoomContext<'_>) {
        self.is_requested = true;
        if context.is_playing_alone() {
            context.send(ClientMessage::Pause);
        }
    }

    /// Closes what no longer applies once a game is over.
    pub(super) fn close(&mut self) {
        self.is_requested = false;
        self.dialog.take_if(|dialog| !dialog.takes_text());
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Closes the save form and the menu once the slot is written, as the game may be going on.
    pub(super) fn handle_saved(&mut self) {
        if matches!(self.dialog, Some(Dialog::Save(_))) {
            self.is_requested = false;
            self.dialog = None;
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
        frame.was_pressed(Control::SAVE)
            && !frame.egui.text_edit_focused()
            && context.seat.is_some()
            && self.dialog.is_none()
    }

    fn show_panel(&mut self, ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>) {
        let room = context.room;
        // Esc is taken before the seats are drawn, as their drop-down closes on the very same key.
        let escaped = ui::take_escape(ui);

        show_header(ui, room);
        let seats_height = ui::list_height(room.seats.len(), SEATS_SHOWN);
        seats::show(ui, frame.assets, context, seats_height);
        show_server_status(ui, room);

        ui::full_width(ui, |ui| {
            self.show_resume(ui, context, escaped);
            self.show_pause(ui, context);
            self.show_take_seat(ui, context);
            if context.seat.is_some() {
                self.show_game_changes(ui, context);
                self.show_save_and_load(ui);
            } else {
                self.show_looking_back(ui, frame, context);
            }
            self.show_settings_invite_and_leave(ui, context);
        });
    }

    fn show_resume(&mut self, ui: &mut Ui, context: &RoomContext<'_>, escaped: bool) {
        let is_paused = context.room.phase == Phase::Paused;
        if context.room.stalled {
            ui.label("Waiting for the database...");
            return;
        }
        if is_paused && !may_resume(context) {
            ui.add(egui::Label::new(context.waiting_for_owner("resume")).truncate());
            return;
        }

        let text = if is_paused {
            "Resume"
        } else {
            "Back to the game"
        };
        if ui::default_button(ui, text) || escaped {
            self.is_requested = false;
            // This is sent even if the room is not paused, as our own pause may be on its way.
            if may_resume(context) {
                context.send(ClientMessage::Start);
            }
        }
    }

    fn show_looking_back(&mut self, ui: &mut Ui, frame: &Frame<'_>, context: &RoomContext<'_>) {
        for (text, control, how) in [
            ("Pause for me", Control::PAUSE, LookBack::Pause),
            ("Rewind", Control::REWIND, LookBack::Rewind),
        ] {
            if ui.button(frame.label(text, control)).clicked() {
                self.is_requested = false;
                context.server.requests.push(Request::LookBack(how));
            }
        }
    }

    fn show_take_seat(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        if context.may_ask_to_join() && ui.button("Join game").clicked() {
            self.is_requested = false;
            context.join_game();
        }
    }

    fn show_pause(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        if context.room.phase == Phase::Paused || context.seat.is_none() {
            return;
        }
        let may_pause = context.is_owner() && context.room.owner_may_pause;
        let text = if may_pause {
            "Pause for everyone"
        } else {
            "Ask for a pause"
        };
        if ui.button(text).clicked() {
            self.is_requested = false;
            context.send(ClientMessage::AskPause);
        }
    }

    fn show_game_changes(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        if !context.is_owner() {
            if ui.button("Suggest a game").clicked() {
                self.dialog = Some(Dialog::Games);
            }
            return;
        }
        ui.columns_const(|[left, right]| {
            if ui::wide_button(left, "Change game") {
                self.dialog = Some(Dialog::Games);
            }
            if ui::wide_button(right, "Restart") {
                self.dialog = Some(Dialog::ConfirmRestart);
            }
        });
    }

    fn show_save_and_load(&mut self, ui: &mut Ui) {
        ui.columns_const(|[left, right]| {
            if ui::wide_button(left, "Save") {
                self.dialog = Some(Dialog::Save(SaveForm::new()));
            }
            if ui::wide_button(right, "Load") {
                self.dialog = Some(Dialog::Load(SlotList::in_game()));
            }
        });
    }

    fn show_settings_invite_and_leave(&mut self, ui: &mut Ui, context: &RoomContext<'_>) {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns_const(|[left, middle, right]| {
            if ui::wide_button(left, "Settings") {
                self.dialog = Some(Dialog::Settings(SettingsDialog::default()));
            }
            if ui::wide_button(middle, "Invite") {
                self.dialog = Some(Dialog::Invite(InviteDialog::default()));
            }
            if ui::wide_button(right, "Leave") {
                let is_only_player = context.seat.is_some() && context.room.players() == 1;
                if is_only_player || context.is_playing_ranked() {
                    self.dialog = Some(Dialog::ConfirmLeave);
                } else {
                    context.send(ClientMessage::LeaveRoom);
                }
            }
        });
    }
}

fn show_header(ui: &mut Ui, room: &RoomView) {
    let title = if room.phase == Phase::Paused {
        "Paused"
    } else {
        "Menu"
    };
    let code = format!("Room {}", room.code);
    ui::split_row(ui, |ui| ui::heading(ui, title), |ui| ui.label(code));
}

/// Says why the room is paused, if it was the server that paused it.
fn show_server_status(ui: &mut Ui, room: &RoomView) {
    if room.stalled {
        ui::dim_label(
            ui,
            "The hall's database is away, so moves cannot be saved. Play goes on when it is back.",
        );
    } else if room.recovered {
        ui::dim_label(ui, "The server is back. Resume when everyone is here.");
    }
}

fn may_resume(context: &RoomContext<'_>) -> bool {
    let any_player_may = !context.room.owner_may_pause || context.room.recovered;
    context.is_owner() || (context.seat.is_some() && any_player_may)
}
