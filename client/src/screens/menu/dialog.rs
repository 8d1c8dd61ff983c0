//! These are the dialogs that the menu opens.

use hordehall_shared::protocol::ClientMessage;

use crate::frame::Frame;
use crate::game_screen::RoomContext;
use crate::screens::access;
use crate::screens::invite::{self, Invitation};
use crate::screens::settings::SettingsDialog;
use crate::screens::slots::{SaveForm, SlotList};
use crate::ui;

const LOAD_WIDTH: f32 = 480.0;
const LOAD_LIST_HEIGHT: f32 = 190.0;
const INVITE_WIDTH: f32 = 560.0;
const STILL_COUNTS: &str = "This game is ranked, and still counts for your rating if you leave it.";

pub(super) enum Dialog {
    Save(SaveForm),
    Load(SlotList),
    Settings(SettingsDialog),
    Invite,
    ConfirmLeave,
}

impl Dialog {
    /// Shows the dialog, and returns whether it has been closed.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        invitation: &Invitation,
    ) -> bool {
        match self {
            Self::Save(form) => form.show(frame.egui, context.server),
            Self::Load(list) => show_load(frame.egui, context, list),
            Self::Settings(settings) => settings.show(frame),
            Self::Invite => show_invite(frame.egui, context, invitation),
            Self::ConfirmLeave => show_confirm_leave(frame.egui, context),
        }
    }
}

/// Returns whether it has been closed.
fn show_load(egui: &egui::Context, context: &RoomContext<'_>, list: &mut SlotList) -> bool {
    ui::dialog(egui, "Saved games", LOAD_WIDTH, |ui| {
        let is_loading = list.show(ui, context.server, LOAD_LIST_HEIGHT);
        let went_back = ui::button_row(ui, |ui| {
            let went_back = ui::cancel_button(ui, "Back");
            if context.is_playing_ranked() {
                ui::dim_label(ui, STILL_COUNTS);
            }
            went_back
        });
        is_loading || went_back
    })
}

/// Returns whether it has been closed.
fn show_invite(egui: &egui::Context, context: &RoomContext<'_>, invitation: &Invitation) -> bool {
    ui::dialog(egui, "Invite friends", INVITE_WIDTH, |ui| {
        ui.label(&invitation.description);
        invite::show(ui, context, invitation);

        // Esc is taken before the Kick list is drawn, which closes on the very same key.
        let escaped = ui::take_escape(ui);
        let last_row = ui.horizontal(|ui| {
            access::show(ui, context);
            ui::from_right(ui, |ui| ui.button("Back").clicked())
        });
        let went_back = last_row.inner;
        went_back || escaped
    })
}

/// Returns whether it has been answered.
fn show_confirm_leave(egui: &egui::Context, context: &RoomContext<'_>) -> bool {
    let question = if context.is_playing_ranked() {
        STILL_COUNTS
    } else {
        "You are the only player here. When the room closes, you get the game as an autosave."
    };
    let Some(agreed) = ui::confirm(egui, "Leave the game?", question, "Leave") else {
        return false;
    };
    if agreed {
        context.send(ClientMessage::LeaveRoom);
    }
    true
}
