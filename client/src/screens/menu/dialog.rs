//! These are the dialogs that the menu opens.

use hordehall_shared::protocol::ClientMessage;

use crate::frame::Frame;
use crate::game_screen::{GameEntry, RoomContext};
use crate::screens::game_tiles;
use crate::screens::invite::{Invitation, InviteDialog};
use crate::screens::settings::SettingsDialog;
use crate::screens::slots::{SaveForm, SlotList};
use crate::ui;

const LOAD_WIDTH: f32 = 560.0;
const LOAD_LIST_HEIGHT: f32 = 240.0;
const GAMES_WIDTH: f32 = 480.0;
const GAME_TILE_HEIGHT: f32 = 84.0;
const STILL_COUNTS: &str = "This game is ranked, and still counts for your rating if you leave it.";

pub(super) enum Dialog {
    Save(SaveForm),
    Load(SlotList),
    Settings(SettingsDialog),
    Invite(InviteDialog),
    Games,
    ConfirmRestart,
    ConfirmLeave,
}

impl Dialog {
    /// Shows the dialog, and returns whether it has been closed.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        games: &[GameEntry],
        invitation: &Invitation,
    ) -> bool {
        match self {
            Self::Save(form) => form.show(frame, context.server, games),
            Self::Load(list) => show_load(frame, context, games, list),
            Self::Settings(settings) => settings.show(frame, games),
            Self::Invite(invite) => invite.show(frame.egui, context, invitation),
            Self::Games => show_games(frame, context, games),
            Self::ConfirmRestart => show_confirm_restart(frame.egui, context),
            Self::ConfirmLeave => show_confirm_leave(frame.egui, context),
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Load(_) | Self::Settings(_))
    }
}

/// Returns whether it has been closed.
fn show_games(frame: &Frame<'_>, context: &RoomContext<'_>, games: &[GameEntry]) -> bool {
    let title = if context.is_owner() {
        "Change game"
    } else {
        "Suggest a game"
    };
    let note = if !context.is_owner() {
        "The room's owner sees what you would like to play next."
    } else if context.is_playing_ranked() {
        "Everyone comes along, and this game waits in the room. It is ranked, so if it is never taken up again it counts as if you had left it."
    } else {
        "Everyone comes along. This game is saved, and waits in the room."
    };
    ui::dialog(frame.egui, title, GAMES_WIDTH, |ui| {
        let is_picked =
            game_tiles::show_to_party(ui, frame.assets, context, games, GAME_TILE_HEIGHT);
        ui::dim_label(ui, note);
        ui::button_row(ui, |ui| ui::cancel_button(ui, "Back")) || is_picked
    })
}

/// Returns whether it has been answered.
fn show_confirm_restart(egui: &egui::Context, context: &RoomContext<'_>) -> bool {
    let question = if context.is_playing_ranked() {
        STILL_COUNTS
    } else {
        "A new game begins for everyone. This one is kept as an autosave."
    };
    let answer = ui::confirm(egui, "Restart?", question, "Restart");
    if answer == Some(true) {
        context.send(ClientMessage::Restart);
    }
    answer.is_some()
}

/// Returns whether it has been closed.
fn show_load(
    frame: &Frame<'_>,
    context: &RoomContext<'_>,
    games: &[GameEntry],
    list: &mut SlotList,
) -> bool {
    ui::dialog(frame.egui, "Saved games", LOAD_WIDTH, |ui| {
        let is_loading = list.show(ui, frame.assets, context.server, games, LOAD_LIST_HEIGHT);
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
