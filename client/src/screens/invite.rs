//! These rows tell how friends get into this room, and let its owner decide who may.

use egui::{Button, Id, Ui};
use hordehall_link::{Invite, ServerAddress};
use hordehall_shared::protocol::{Access, ClientMessage};

use crate::art::palette::BONE;
use crate::game_screen::RoomContext;
use crate::requests::Request;
use crate::ui;

/// The Copy button says "Copied" for this long.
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
    let invite = invitation.address.clone().map(|address| {
        let room = context.room.code.parse().ok();
        Invite { address, room }.to_string()
    });

    let text = |ui: &mut Ui| match &invite {
        Some(invite) => {
            ui::dim_label(ui, "Invite");
            ui.colored_label(BONE, invite);
        }
        None => {
            ui::dim_label(ui, "Friends can join once you open the game to them");
        }
    };
    ui::split_row(ui, text, |ui| {
        if invitation.port_to_open.is_some() {
            let button = ui
                .button("Open to LAN")
                .on_hover_text("Anyone on your network can then find and join it");
            if button.clicked() {
                context.server.requests.push(Request::OpenToLan);
            }
        }
        if let Some(invite) = &invite {
            show_copy_button(ui, invite);
        }
    });
}

fn show_copy_button(ui: &mut Ui, invite: &str) {
    let id = Id::new("copied at");
    let now = ui.input(|input| input.time);
    let copied_at: Option<f64> = ui.data(|data| data.get_temp(id));
    let is_just_copied = copied_at.is_some_and(|at| now - at < COPIED_SECONDS);

    let text = if is_just_copied { "Copied" } else { "Copy" };
    if ui.button(text).clicked() {
        ui.ctx().copy_text(invite.into());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}

/// Shows the owner's switches, and the list of those whom they can kick.
pub(super) fn show_access(ui: &mut Ui, context: &RoomContext<'_>) {
    if !context.is_owner() {
        return;
    }

    let access = context.room.access;
    let private = Button::new("Private").selected(access.private);
    if ui.add(private).clicked() {
        context.send(ClientMessage::SetAccess(Access {
            private: !access.private,
            ..access
        }));
    }
    let no_spectators = Button::new("No spectators").selected(access.no_spectators);
    if ui.add(no_spectators).clicked() {
        context.send(ClientMessage::SetAccess(Access {
            no_spectators: !access.no_spectators,
            ..access
        }));
    }

    let mut others = context.people();
    others.retain(|&name| name != context.server.state.name);
    let kick = ui.add_enabled(!others.is_empty(), Button::new("Kick"));
    if let Some(index) = ui::drop_down(&kick, &others, None) {
        let name = others[index].into();
        context.send(ClientMessage::Kick { name });
    }
}
