//! This row tells how friends can get into the room that we are in.

use egui::{Id, Ui};
use hordehall_link::{Invite, ServerAddress};

use crate::art::palette::BONE;
use crate::game_screen::RoomContext;
use crate::requests::Request;
use crate::ui;

/// The Invite button says "Copied" for this long.
const COPIED_SECONDS: f64 = 2.0;

/// An invitation says which server we are on, and how friends can reach it.
pub(crate) struct Invitation {
    /// This is a line such as "On this computer".
    pub description: String,
    /// This is `None` while no friend could join.
    pub address: Option<ServerAddress>,
    /// This is set while the server is on this computer, and we have not opened it to the LAN.
    pub port_to_open: Option<u16>,
}

/// Shows one row, with the invite and the buttons that go with it.
pub(super) fn show(ui: &mut Ui, context: &RoomContext<'_>, invitation: &Invitation) {
    let invite = invite_text(invitation, &context.room.code);
    let text = |ui: &mut Ui| show_text(ui, invite.as_deref());
    ui::split_row(ui, text, |ui| show_buttons(ui, context, invitation));
}

pub(super) fn show_buttons(ui: &mut Ui, context: &RoomContext<'_>, invitation: &Invitation) {
    if let Some(invite) = invite_text(invitation, &context.room.code) {
        show_copy_button(ui, &invite);
    }
    if invitation.port_to_open.is_some() {
        show_open_to_lan(ui, context);
    }
}

/// Returns what a friend types to join the room, or `None` while no friend could.
fn invite_text(invitation: &Invitation, room_code: &str) -> Option<String> {
    let invite = Invite {
        address: invitation.address.clone()?,
        room: room_code.parse().ok(),
    };
    Some(invite.to_string())
}

fn show_text(ui: &mut Ui, invite: Option<&str>) {
    if let Some(invite) = invite {
        ui.colored_label(BONE, invite);
    } else {
        ui::dim_label(ui, "Friends can join once you open the game to them");
    }
}

fn show_open_to_lan(ui: &mut Ui, context: &RoomContext<'_>) {
    let button = ui
        .button("Open to LAN")
        .on_hover_text("Anyone on your network can then find it, and ask to join");
    if button.clicked() {
        context.server.requests.push(Request::OpenToLan);
    }
}

fn show_copy_button(ui: &mut Ui, invite: &str) {
    let id = Id::new("copied at");
    let now = ui.input(|input| input.time);
    let copied_at: Option<f64> = ui.data(|data| data.get_temp(id));
    let is_just_copied = copied_at.is_some_and(|at| now - at < COPIED_SECONDS);

    let text = if is_just_copied { "Copied" } else { "Invite" };
    if ui
        .button(text)
        .on_hover_text(format!("Copy {invite}"))
        .clicked()
    {
        ui.ctx().copy_text(invite.into());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}
